//! Splits text into rows with line numbers. It refuses what a lenient CSV parser lets through, such as an open quote.

use std::borrow::Cow;
use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::cell::clean;

/// The separators that a table may use, in the order that they are tried.
pub const SEPARATORS: [u8; 4] = *b",\t;|";
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// How far down a file its column names are looked for.
const TOP_ROWS: u64 = 51;

/// The most that a table may hold.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rows: u64,
    pub row_bytes: usize,
    pub cell_chars: usize,
}

/// A row that cannot be read, and the line that it starts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowError {
    pub line: u64,
    pub fault: RowFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowFault {
    #[error("a quotation mark opens here and is not closed, so rows run together. Remove or close it.")]
    OpenQuote,
    #[error("the row is longer than the limit of {0} KiB. Is a quotation mark left open?")]
    LongRow(usize),
    #[error("a cell is longer than the limit of {0} characters. Shorten it.")]
    LongCell(usize),
    #[error("there are more than {0} rows. Export a shorter period.")]
    TooManyRows(u64),
    #[error("{0}")]
    Unparsed(String),
}

/// A place in the text.
#[derive(Clone, Copy)]
pub struct Position {
    pub byte: usize,
    pub line: u64,
}

impl Position {
    pub const START: Self = Self { byte: 0, line: 1 };
}

/// A reader of a table's rows.
pub struct Rows<'text> {
    text: &'text str,
    separator: u8,
    limits: Limits,
    /// Old Macintosh files end their lines with a carriage return alone.
    line_end: u8,
    reader: Reader<Take<&'text [u8]>>,
    record: StringRecord,
    origin: usize,
    next: Position,
    count: u64,
}

/// One row. Its cells are borrowed from [`Rows`] until the next is read.
pub struct Row<'text, 'rows> {
    pub line: u64,
    /// Later than `line` if a cell has a line break in it.
    pub last_line: u64,
    /// The row as the file has it.
    pub source: &'text str,
    /// Where the next row starts.
    pub end: Position,
    pub separator: u8,
    /// How many rows were read before it.
    pub index: u64,
    /// The cells as the parser gave them.
    pub record: &'rows StringRecord,
}

impl<'text> Rows<'text> {
    pub fn new(text: &'text str, separator: u8, start: Position, limits: Limits) -> Self {
        let rest = text.as_bytes().get(start.byte..).unwrap_or_default();
        let reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(rest.take(0));
        let ends_with_return = text.split_once(LINE_ENDS).is_some_and(|(first, rest)| {
            text.as_bytes().get(first.len()) == Some(&b'\r') && !rest.trim_start_matches('\r').starts_with('\n')
        });
        let line_end = if ends_with_return { b'\r' } else { b'\n' };
        Self {
            text,
            separator,
            limits,
            line_end,
            reader,
            record: StringRecord::new(),
            origin: start.byte,
            next: start,
            count: 0,
        }
    }

    pub fn next_row(&mut self) -> Result<Option<Row<'text, '_>>, RowError> {
        let Limits { rows, row_bytes, cell_chars } = self.limits;
        // The parser sees only a little more than one row may hold, so an endless row costs no memory.
        self.reader.get_mut().set_limit(2 * row_bytes as u64);
        let outcome = self.reader.read_record(&mut self.record);
        let end = self.origin + self.reader.position().byte() as usize;
        let consumed = self.text.get(self.next.byte..self.text.floor_char_boundary(end)).unwrap_or_default();
        let source = consumed.trim_start_matches(LINE_ENDS);
        let lines_in_source = self.count_lines(source);
        let line = self.next.line + self.count_lines(consumed.strip_suffix(source).unwrap_or_default());
        self.next = Position { byte: end, line: line + lines_in_source };
        let source = source.trim_end_matches(LINE_ENDS);

        let last_line = line + if lines_in_source == 0 { 0 } else { self.count_lines(source) };
        let refuse = |fault: RowFault| Err(RowError { line, fault });

        if consumed.len() > row_bytes {
            return refuse(RowFault::LongRow(row_bytes >> 10));
        }
        if source.contains('"') && (has_runaway_quote(source, self.separator) || self.has_merged_rows(source)) {
            return refuse(RowFault::OpenQuote);
        }
        if source.len() > cell_chars && self.record.iter().any(|cell| cell.chars().count() > cell_chars) {
            return refuse(RowFault::LongCell(cell_chars));
        }
        match outcome {
            Err(error) => return refuse(RowFault::Unparsed(error.to_string())),
            Ok(false) => return Ok(None),
            Ok(true) if self.count == rows => return refuse(RowFault::TooManyRows(rows)),
            Ok(true) => self.count += 1,
        }
        let (end, separator, index) = (self.next, self.separator, self.count - 1);
        Ok(Some(Row { line, last_line, source, end, separator, index, record: &self.record }))
    }

    /// Where the next row starts.
    pub fn position(&self) -> Position {
        self.next
    }

    /// Swaps the latest row's cells with `spare`, so that the caller can keep them without a copy.
    pub fn swap_record(&mut self, spare: &mut StringRecord) {
        std::mem::swap(&mut self.record, spare);
    }

    /// Whether two rows were read as one. An inch mark that ends a quoted cell, as in `"Valve, 1""`, leaves it open
    /// until the next inch mark. That is valid CSV, but the first and last lines are then each as wide as a row.
    fn has_merged_rows(&self, source: &str) -> bool {
        let (Some((first, _)), Some((_, last))) = (source.split_once(LINE_ENDS), source.rsplit_once(LINE_ENDS)) else {
            return false;
        };
        let is_whole = |line: &str| line.split(char::from(self.separator)).count() >= self.record.len();
        let closes_within = |cell: &str| cell.as_bytes().array_windows().any(|pair| *pair == [b'"', self.separator]);
        is_whole(first) && is_whole(last) && self.record.iter().any(|it| it.contains(LINE_ENDS) && closes_within(it))
    }

    fn count_lines(&self, text: &str) -> u64 {
        memchr::memchr_iter(self.line_end, text.as_bytes()).count() as u64
    }
}

/// Passes the top rows of a table to `visit`, once for each separator, so that the caller can choose the header.
/// Returns the first error, which may be due only to trying the wrong separator.
pub fn visit_top_rows(text: &str, limits: Limits, mut visit: impl FnMut(&Row<'_, '_>)) -> Option<RowError> {
    let search = |separator: u8| -> Result<(), RowError> {
        let mut rows = Rows::new(text, separator, Position::START, limits);
        while rows.count < TOP_ROWS
            && let Some(row) = rows.next_row()?
        {
            visit(&row);
        }
        Ok(())
    };
    SEPARATORS.map(search).into_iter().find_map(Result::err)
}

impl<'rows> Row<'_, 'rows> {
    pub fn width(&self) -> usize {
        self.record.len()
    }

    /// A cell after [`clean`]. It is empty past the end of a short row.
    pub fn cell(&self, index: usize) -> Cow<'rows, str> {
        clean(self.record.get(index).unwrap_or_default())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cow<'rows, str>> + use<'rows> {
        self.record.iter().map(clean)
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = Cow<'rows, str>> + use<'rows> {
        self.cells().filter(|cell| !cell.is_empty())
    }
}

/// Whether a quoted cell never closes, or takes in a line break and closes in the middle of some other cell.
fn has_runaway_quote(source: &str, separator: u8) -> bool {
    let mut bytes = source.bytes().peekable();
    let mut starts_cell = true;
    while let Some(byte) = bytes.next() {
        if starts_cell && byte == b'"' {
            let mut spans_lines = false;
            loop {
                match bytes.next() {
                    None => return true,
                    Some(b'"') if bytes.next_if_eq(&b'"').is_none() => break,
                    Some(inner) => spans_lines |= matches!(inner, b'\r' | b'\n'),
                }
            }
            if spans_lines && bytes.peek().is_some_and(|&next| next != separator) {
                return true;
            }
        }
        starts_cell = byte == separator;
    }
    false
}
