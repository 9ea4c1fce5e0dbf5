//! Reading a report back, without holding it in memory. It may have been reformatted since it was written.

use crate::error::Problem;
use crate::read::{self, Field, Flaw, Record, Row, Written};
use crate::{Entry, Error, Source, Summary, Text};

/// Reads no further than the summary, which is at the start.
pub fn summary(report: Source) -> Result<Summary, Error> {
    read::member(report, "summary")
}

pub fn entry(report: Source, invoice_id: &str) -> Result<Option<Entry>, Error> {
    let name = report.name.clone();
    let mut found: Option<String> = None;
    read::list(
        report,
        |batch: read::Batch<Line>| {
            batch.iter().find(|(line, _)| line.0 == invoice_id).map(|(_, written)| Written::to_json(*written))
        },
        |written| {
            found = found.take().or(written);
            Ok(())
        },
    )?;
    let entry = found.map(|written| serde_json::from_str(&written)).transpose();
    entry.map_err(|error| Problem::new(format!("the invoice's entry is damaged: {error}")).in_file(&name))
}

/// The id of an entry.
struct Line(Text);

impl Record for Line {
    const LIST: &str = "ledger";
    const NEEDED: &[Field] = &[Field::InvoiceId];
    const OPTIONAL: &[Field] = &[];
    /// An entry can have a finding for every receipt in the batch.
    const MAX_BYTES: usize = 1 << 30;

    fn from_row(row: &Row) -> Result<Self, Flaw> {
        Ok(Self(row.id(Field::InvoiceId)?.ok_or_else(|| Flaw::missing(Field::InvoiceId))?.into()))
    }
}
