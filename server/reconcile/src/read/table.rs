//! CSV, as spreadsheets and databases save it.

use std::io::{self, Read};

use csv::{Position, ReaderBuilder, StringRecord};

use super::window::Window;
use super::{Batch, Field, Record, Row, Written};
use crate::error::{Place, Problem};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
const MAX_ROWS_ABOVE_HEADER: usize = 50;
const BATCH_ROWS: usize = 2048;
/// A last row of our own. The parser lets a quote that is never closed swallow the rest of the file, and this with it.
const END_MARK: &str = "\0end";

pub fn read<R: Record, T>(
    window: Window,
    digest: &impl Fn(Batch<R>) -> T,
    mut keep: impl FnMut(T),
) -> Result<(), Problem> {
    let header = Header::find::<R>(window.rest())?;
    let mut rows = Rows::after(&header, window)?;
    let mut batch = vec![StringRecord::new(); BATCH_ROWS];
    let mut records = 0;
    loop {
        let filled = rows.fill(&mut batch, &header)?;
        let parsed = batch.iter().take(filled).map(|cells| {
            records += 1;
            header.record(cells, records)
        });
        keep(digest(parsed.collect::<Result<_, Problem>>()?));
        if filled < BATCH_ROWS {
            return Ok(());
        }
    }
}

fn parser<S: Read>(separator: u8, source: S) -> csv::Reader<S> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

fn place(cells: &StringRecord) -> Place {
    Place { line: cells.position().map(Position::line).and_then(|line| line.try_into().ok()), ..Place::default() }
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
            Some((field, _)) => Err(place(&header.names).has(format!("two columns are named {field}"))),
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
        if cells.iter().find(|cell| !is_blank(cell)).is_some_and(is_total_label) {
            return Err(refuse("this row is a total, not a record. Delete it".to_owned()));
        }
        let record = R::from_row(&row).map_err(|flaw| refuse(flaw.0))?;
        Ok((record, Written::Cells { header: &self.names, cells }))
    }
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

fn is_total_label(cell: &str) -> bool {
    let label = cell.trim().trim_end_matches(':');
    ["total", "totals", "subtotal", "grand total"].iter().any(|total| total.eq_ignore_ascii_case(label))
}

/// A cell without its padding, a database's word for null, or the `="…"` that keeps a spreadsheet off leading zeros.
fn content(cell: &str) -> &str {
    match cell.trim() {
        "NULL" | "null" | "\\N" => "",
        cell => {
            // After ", " the parser takes quotes for part of the value.
            let inside = cell.strip_prefix("=\"").or_else(|| cell.strip_prefix('"'));
            inside.and_then(|inside| inside.strip_suffix('"')).unwrap_or(cell)
        }
    }
}

struct Rows<'a> {
    parser: csv::Reader<Feed<'a>>,
}

impl<'a> Rows<'a> {
    fn after(header: &Header, window: Window<'a>) -> Result<Self, Problem> {
        let end = io::Cursor::new(format!("\n{END_MARK}"));
        let feed = Feed { window, end, bytes_in_row: 0, problem: None };
        let mut rows = Self { parser: parser(header.separator, feed) };
        for _ in 0..=header.rows_above {
            rows.next(&mut StringRecord::new())?;
        }
        Ok(rows)
    }

    /// Says how many it filled. Empty rows and repeats of the header are passed over.
    fn fill(&mut self, batch: &mut [StringRecord], header: &Header) -> Result<usize, Problem> {
        for (filled, cells) in batch.iter_mut().enumerate() {
            loop {
                if !self.next(cells)? {
                    return Ok(filled);
                }
                if !cells.iter().all(is_blank) && *cells != header.names {
                    break;
                }
            }
        }
        Ok(batch.len())
    }

    fn next(&mut self, cells: &mut StringRecord) -> Result<bool, Problem> {
        let line = self.parser.position().line().try_into().ok();
        let here = Place { line, ..Place::default() };
        self.parser.get_mut().bytes_in_row = 0;
        match self.parser.read_record(cells) {
            Ok(_) if cells.as_slice() == END_MARK => Ok(false),
            Ok(_) if cells.as_slice().ends_with(END_MARK) => Err(here.has("a quote is opened and never closed")),
            Ok(has_row) => Ok(has_row),
            Err(error) => Err(self.parser.get_mut().problem.take().unwrap_or_else(|| here.has(error.to_string()))),
        }
    }
}

/// The window's text and then the end mark, for the parser.
struct Feed<'a> {
    window: Window<'a>,
    end: io::Cursor<String>,
    bytes_in_row: usize,
    /// Why the last read failed.
    problem: Option<Problem>,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_in_row > super::MAX_RECORD_BYTES {
            let message = format!("{}. Is a quote left open?", super::too_long(super::MAX_RECORD_BYTES));
            return Err(io::Error::other(message));
        }
        self.problem = self.window.fill(1).err();
        let rest = self.window.rest();
        if self.problem.is_some() {
            return Err(io::ErrorKind::InvalidData.into());
        } else if rest.is_empty() {
            return self.end.read(buffer);
        }
        let length = rest.split_at(rest.floor_char_boundary(buffer.len())).0.as_bytes().read(buffer)?;
        self.window.advance(length);
        self.bytes_in_row += length;
        Ok(length)
    }
}
