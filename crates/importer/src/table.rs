//! Splits text into rows that know their line, and refuses what a lenient CSV parser would swallow.

use std::borrow::Cow;
use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::text::{clean, is_longer_than};
use crate::{ImportError, MAX_CELL_CHARS, MAX_ROW_BYTES, MAX_ROWS, Problem};

pub const SEPARATORS: [u8; 4] = *b",\t;|";
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// A place in the text.
#[derive(Clone, Copy)]
pub struct Position {
    byte: usize,
    line: u64,
}

impl Position {
    pub const START: Self = Self { byte: 0, line: 1 };
}

pub struct Rows<'text> {
    text: &'text str,
    separator: u8,
    /// Old Macintosh files end their lines with a carriage return alone.
    line_end: u8,
    reader: Reader<Take<&'text [u8]>>,
    record: StringRecord,
    origin: usize,
    next: Position,
    count: u64,
}

pub struct Row<'text, 'rows> {
    pub line: u64,
    /// Later than `line` if a cell has a line break in it.
    pub last_line: u64,
    /// The row as the file has it.
    pub source: &'text str,
    /// Where the next row starts.
    pub end: Position,
    record: &'rows StringRecord,
}

impl<'text> Rows<'text> {
    pub fn new(text: &'text str, separator: u8, start: Position) -> Self {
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
            line_end,
            reader,
            record: StringRecord::new(),
            origin: start.byte,
            next: start,
            count: 0,
        }
    }

    pub fn next_row(&mut self) -> Result<Option<Row<'text, '_>>, ImportError> {
        // The parser sees only a little more than one row may hold, so an endless row costs no memory.
        self.reader.get_mut().set_limit(2 * MAX_ROW_BYTES as u64);
        let outcome = self.reader.read_record(&mut self.record);
        let end = self.origin + self.reader.position().byte() as usize;
        let consumed = self.text.get(self.next.byte..self.text.floor_char_boundary(end)).unwrap_or_default();
        let source = consumed.trim_start_matches(LINE_ENDS);
        let lines_in_source = self.count_lines(source);
        let line = self.next.line + self.count_lines(consumed.strip_suffix(source).unwrap_or_default());
        self.next = Position { byte: end, line: line + lines_in_source };
        let source = source.trim_end_matches(LINE_ENDS);

        if source.contains('"') && has_runaway_quote(source, self.separator) {
            let message = "a quotation mark opens here and is not closed, so rows run together. Remove or close it.";
            return Err(Problem::in_row(line, message).into());
        }
        let has_long_cell = || self.record.iter().any(|cell| is_longer_than(cell, MAX_CELL_CHARS));
        if consumed.len() > MAX_ROW_BYTES || (source.len() > MAX_CELL_CHARS && has_long_cell()) {
            let limits = format!("{MAX_CELL_CHARS} characters, and a row {} KiB", MAX_ROW_BYTES >> 10);
            return Err(Problem::in_row(line, format!("the row is too long. A cell may hold {limits}.")).into());
        }
        if !outcome.map_err(|error| Problem::in_row(line, error.to_string()))? {
            return Ok(None);
        }
        self.count += 1;
        if self.count > MAX_ROWS {
            return Err(ImportError::TooManyRows);
        }
        let last_line = line + if lines_in_source == 0 { 0 } else { self.count_lines(source) };
        Ok(Some(Row { line, last_line, source, end: self.next, record: &self.record }))
    }

    fn count_lines(&self, text: &str) -> u64 {
        memchr::memchr_iter(self.line_end, text.as_bytes()).count() as u64
    }
}

impl<'rows> Row<'_, 'rows> {
    pub fn width(&self) -> usize {
        self.record.len()
    }

    /// Empty past the end of a short row.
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
