//! CSV, as spreadsheets and databases save it.

use csv::StringRecord;

use super::rows::{Rows, is_blank, parser, place};
use super::window::Window;
use super::{Batch, Field, Keep, Record, Row, Written};
use crate::error::{Place, Problem};
use crate::{Amount, names};

const SEPARATORS: [u8; 4] = *b",;\t|";
const MAX_ROWS_ABOVE_HEADER: usize = 50;
const BATCH_ROWS: usize = 2048;

pub fn read<R: Record, T>(
    window: Window,
    digest: &impl Fn(Batch<R>) -> T,
    mut keep: impl Keep<T>,
) -> Result<(), Problem> {
    let header = Header::find::<R>(window.rest())?;
    let mut rows = Rows::new(header.separator, window);
    rows.skip(header.rows_above + 1)?;
    let mut batch = vec![StringRecord::new(); BATCH_ROWS];
    let mut records = 0;
    loop {
        let filled = rows.fill(&mut batch, &header.names)?;
        let parsed = batch.iter().take(filled).map(|cells| {
            records += 1;
            header.record(cells, records)
        });
        keep(digest(parsed.collect::<Result<_, Problem>>()?))?;
        if filled < BATCH_ROWS {
            return Ok(());
        }
    }
}

struct Header {
    separator: u8,
    rows_above: usize,
    names: StringRecord,
    columns: Vec<(Field, usize)>,
}

impl Header {
    /// The row near the top that names the most needed fields, with whichever separator.
    fn find<R: Record>(text: &str) -> Result<Self, Problem> {
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            let rows = parser(separator, text.as_bytes()).into_records().take(MAX_ROWS_ABOVE_HEADER + 1);
            rows.flatten().enumerate().map(move |(rows_above, names)| Self::new::<R>(separator, rows_above, names))
        });
        let missing = |header: &Self| -> Vec<&str> {
            R::NEEDED.iter().filter(|&&field| header.count(field) == 0).map(|field| field.as_str()).collect()
        };
        let best = candidates.min_by_key(|header| (missing(header).len(), std::cmp::Reverse(header.columns.len())));
        let header = best.ok_or_else(|| Problem::new("this is neither JSON nor CSV"))?;
        if !missing(&header).is_empty() {
            let names = missing(&header).join(" or ");
            return Err(Problem::new(format!("this is not JSON, and as CSV it has no column named {names}")));
        }
        match header.columns.iter().find(|(field, _)| header.count(*field) > 1) {
            Some((field, _)) => Err(Problem::new(format!("two columns are named {field}"))),
            None => Ok(header),
        }
    }

    fn new<R: Record>(separator: u8, rows_above: usize, names: StringRecord) -> Self {
        // `Invoice ID` and `invoiceId` are both `invoice_id`.
        let letters = |name: &str| name.replace(|c: char| c.is_whitespace() || "_-\"".contains(c), "").to_lowercase();
        let fields: Vec<(Field, String)> =
            R::NEEDED.iter().chain(R::OPTIONAL).map(|&field| (field, letters(field.as_str()))).collect();
        let columns = names.iter().map(letters).enumerate().filter_map(|(column, name)| {
            fields.iter().find(|(_, letters)| *letters == name).map(|(field, _)| (*field, column))
        });
        Self { separator, rows_above, columns: columns.collect(), names }
    }

    fn count(&self, field: Field) -> usize {
        self.columns.iter().filter(|column| column.0 == field).count()
    }

    fn record<'a, R: Record>(&'a self, cells: &'a StringRecord, number: usize) -> Result<(R, Written<'a>), Problem> {
        let values = self.columns.iter().filter_map(|&(field, column)| Some((field, content(cells.get(column)?))));
        let row = Row::of_cells(values);
        let refuse = |message: String| Place { record: Some(number), id: row.name(), ..place(cells) }.has(message);
        if cells.len() > self.names.len() && !cells.iter().skip(self.names.len()).all(is_blank) {
            return Err(refuse(format!(
                "the row has {} cells, but the header has {}. A value with {:?} in it needs quotes around it",
                cells.len(),
                self.names.len(),
                char::from(self.separator),
            )));
        }
        if is_total(cells, &row) {
            return Err(refuse("this row is a total, not a record. Delete it".to_owned()));
        }
        let record = R::from_row(&row).map_err(|flaw| refuse(flaw.0))?;
        Ok((record, Written::Cells { header: &self.names, cells }))
    }
}

/// A label and then sums, with no invoice of its own. A buyer may be called Total, too.
fn is_total(cells: &StringRecord, row: &Row) -> bool {
    let is_label = |cell: &str| {
        let label = names::trim(cell).trim_end_matches(':');
        ["total", "totals", "subtotal", "grand total"].iter().any(|total| total.eq_ignore_ascii_case(label))
    };
    let mut filled = cells.iter().filter(|cell| !is_blank(cell));
    filled.next().is_some_and(is_label)
        && filled.all(|cell| cell.parse::<Amount>().is_ok())
        && row.text(Field::InvoiceId).is_ok_and(|id| id.is_none_or(|id| is_label(&id)))
}

/// A cell without its padding, a database's word for null, or the `="…"` that keeps a spreadsheet off leading zeros.
fn content(cell: &str) -> &str {
    match names::trim(cell) {
        "NULL" | "null" | "\\N" => "",
        cell => {
            // After ", " the parser takes quotes for part of the value.
            let inside = cell.strip_prefix("=\"").or_else(|| cell.strip_prefix('"'));
            inside.and_then(|inside| inside.strip_suffix('"')).unwrap_or(cell)
        }
    }
}
