//! Reads CSV, as spreadsheets and databases save it.

use csv::StringRecord;
use settlemate_tables::{Limits, Position, Row as TableRow, RowError, Rows, visit_top_rows};

use super::record::{Batch, MAX_RECORD_BYTES, Merge, RawRecord, Record};
use super::row::{Field, Row};
use super::window::Window;
use crate::error::{Location, Problem};
use crate::{Amount, normalise};

const LIMITS: Limits = Limits { rows: u64::MAX, row_bytes: MAX_RECORD_BYTES, cell_chars: usize::MAX };
/// No row is started this near the end of what is in memory, since the parser may look so far ahead.
const MARGIN: usize = 2 * MAX_RECORD_BYTES;
const BATCH_ROWS: usize = 2048;

pub fn read<R: Record, T>(
    mut window: Window,
    process: &impl Fn(Batch<R>) -> T,
    mut merge: impl Merge<T>,
) -> Result<(), Problem> {
    window.fill(2 * MARGIN)?;
    let header = Header::find::<R>(window.rest())?;
    let (mut start, mut records) = (header.end, 0);
    start.line += window.line_at(0) as u64 - 1;
    let mut batch: Vec<(u64, StringRecord)> = vec![(0, StringRecord::new()); BATCH_ROWS];
    loop {
        let text = window.rest();
        let last_start = text.len().saturating_sub(if window.is_at_end() { 0 } else { MARGIN });
        let mut rows = Rows::new(text, header.separator, start, LIMITS);
        while let filled @ 1.. = header.fill(&mut batch, &mut rows, last_start)? {
            let parsed = batch.iter().take(filled).map(|(line, cells)| {
                records += 1;
                header.record(cells, Location { record: Some(records), ..Location::on_line(*line as usize) })
            });
            merge(process(parsed.collect::<Result<_, Problem>>()?))?;
        }
        if window.is_at_end() {
            return Ok(());
        }
        let Position { byte, line } = rows.position();
        start = Position { byte: 0, line };
        window.advance(byte);
        window.fill(2 * MARGIN)?;
    }
}

fn problem(RowError { line, fault }: RowError) -> Problem {
    Location::on_line(line as usize).problem(fault.to_string().trim_end_matches('.'))
}

fn is_blank(cell: &str) -> bool {
    normalise::non_blank(cell).is_none()
}

struct Header {
    separator: u8,
    /// Where the next row starts.
    end: Position,
    names: StringRecord,
    columns: Vec<(Field, usize)>,
}

impl Header {
    /// The row near the top that names the most needed fields, with whichever separator.
    fn find<R: Record>(text: &str) -> Result<Self, Problem> {
        let mut candidates: Vec<Self> = Vec::new();
        let fault = visit_top_rows(text, LIMITS, |row| candidates.push(Self::new::<R>(row)));
        let missing = |header: &Self| -> Vec<&str> {
            R::NEEDED.iter().filter(|&&field| header.count(field) == 0).map(|field| field.as_str()).collect()
        };
        let best = candidates
            .into_iter()
            .min_by_key(|header| (missing(header).len(), std::cmp::Reverse(header.columns.len())));
        let header = best.ok_or_else(|| fault.map_or_else(|| Problem::new("this is neither JSON nor CSV"), problem))?;
        if !missing(&header).is_empty() {
            let names = missing(&header).join(" or ");
            return Err(Problem::new(format!("this is not JSON, and as CSV it has no column named {names}")));
        }
        match header.columns.iter().find(|(field, _)| header.count(*field) > 1) {
            Some((field, _)) => Err(Problem::new(format!("two columns are named {field}"))),
            None => Ok(header),
        }
    }

    fn new<R: Record>(row: &TableRow) -> Self {
        let names = row.record.clone();
        // `Invoice ID` and `invoiceId` are both `invoice_id`.
        let letters = |name: &str| name.replace(|c: char| c.is_whitespace() || "_-\"".contains(c), "").to_lowercase();
        let fields: Vec<(Field, String)> =
            R::NEEDED.iter().chain(R::OPTIONAL).map(|&field| (field, letters(field.as_str()))).collect();
        let columns = names.iter().map(letters).enumerate().filter_map(|(column, name)| {
            fields.iter().find(|(_, letters)| *letters == name).map(|(field, _)| (*field, column))
        });
        Self { separator: row.separator, end: row.end, columns: columns.collect(), names }
    }

    /// Reads rows into `batch`, each with its line, and returns how many. Skips empty rows and repeated headers.
    fn fill(&self, batch: &mut [(u64, StringRecord)], rows: &mut Rows, last_start: usize) -> Result<usize, Problem> {
        let mut filled = 0;
        while let Some((line, cells)) = batch.get_mut(filled)
            && rows.position().byte < last_start
            && let Some(row) = rows.next_row().map_err(problem)?
        {
            if !row.record.iter().all(is_blank) && *row.record != self.names {
                *line = row.line;
                rows.swap_record(cells);
                filled += 1;
            }
        }
        Ok(filled)
    }

    fn count(&self, field: Field) -> usize {
        self.columns.iter().filter(|column| column.0 == field).count()
    }

    fn record<'a, R: Record>(
        &'a self,
        cells: &'a StringRecord,
        location: Location,
    ) -> Result<(R, RawRecord<'a>), Problem> {
        let values = self.columns.iter().filter_map(|&(field, column)| Some((field, content(cells.get(column)?))));
        let row = Row::of_cells(values);
        let refuse = |message: String| Location { id: row.name(), ..location.clone() }.problem(message);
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
        let record = R::from_row(&row).map_err(|error| refuse(error.0))?;
        Ok((record, RawRecord::Cells { header: &self.names, cells }))
    }
}

/// Whether a row is a label and then sums. One with an invoice id is not, since a buyer may be called Total.
fn is_total(cells: &StringRecord, row: &Row) -> bool {
    let is_label = |cell: &str| {
        let label = normalise::trim(cell).trim_end_matches(':');
        ["total", "totals", "subtotal", "grand total"].iter().any(|total| total.eq_ignore_ascii_case(label))
    };
    let mut filled = cells.iter().filter(|cell| !is_blank(cell));
    filled.next().is_some_and(is_label)
        && filled.all(|cell| cell.parse::<Amount>().is_ok())
        && row.text(Field::InvoiceId).is_ok_and(|id| id.is_none_or(|id| is_label(&id)))
}

/// A cell without its padding, a database's word for null, or the `="…"` that keeps a spreadsheet off leading zeros.
fn content(cell: &str) -> &str {
    match normalise::trim(cell) {
        "NULL" | "null" | "\\N" => "",
        cell => {
            // After ", " the parser takes quotes for part of the value.
            let inside = cell.strip_prefix("=\"").or_else(|| cell.strip_prefix('"'));
            inside.and_then(|inside| inside.strip_suffix('"')).unwrap_or(cell)
        }
    }
}
