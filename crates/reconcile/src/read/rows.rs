//! The rows of a CSV file, each with the line that it starts on.

use std::io::{self, Read};

use csv::{Position, ReaderBuilder, StringRecord};

use super::window::Window;
use super::{MAX_RECORD_BYTES, too_long};
use crate::error::{Place, Problem};
use crate::names;

/// A last row of our own. The parser lets a quote that is never closed swallow the rest of the file, and this with it.
const END_MARK: &str = "\0end";

pub fn parser<S: Read>(separator: u8, source: S) -> csv::Reader<S> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

pub fn place(cells: &StringRecord) -> Place {
    Place { line: cells.position().and_then(|position| position.line().try_into().ok()), ..Place::default() }
}

pub fn is_blank(cell: &str) -> bool {
    names::stated(cell).is_none()
}

pub struct Rows<'a> {
    parser: csv::Reader<Feed<'a>>,
}

impl<'a> Rows<'a> {
    pub fn new(separator: u8, window: Window<'a>) -> Self {
        let end = io::Cursor::new(format!("\n{END_MARK}"));
        let line = window.line_at(0);
        let feed = Feed { window, end, line, row_line: None, row_bytes: 0, problem: None };
        Self { parser: parser(separator, feed) }
    }

    pub fn skip(&mut self, rows: usize) -> Result<(), Problem> {
        (0..rows).try_for_each(|_| self.next(&mut StringRecord::new()).map(drop))
    }

    /// Says how many it filled. Empty rows and repeats of the header are passed over.
    pub fn fill(&mut self, batch: &mut [StringRecord], header: &StringRecord) -> Result<usize, Problem> {
        for (filled, cells) in batch.iter_mut().enumerate() {
            loop {
                if !self.next(cells)? {
                    return Ok(filled);
                }
                if !cells.iter().all(is_blank) && cells != header {
                    break;
                }
            }
        }
        Ok(batch.len())
    }

    fn next(&mut self, cells: &mut StringRecord) -> Result<bool, Problem> {
        let outcome = self.parser.read_record(cells);
        let feed = self.parser.get_mut();
        feed.row_bytes = 0;
        let line = feed.row_line.take();
        cells.set_position(line.map(|line| Position::new().set_line(line as u64).clone()));
        match outcome {
            Ok(_) if cells.as_slice() == END_MARK => Ok(false),
            Ok(_) if cells.as_slice().ends_with(END_MARK) => {
                Err(place(cells).has("a quote is opened and never closed"))
            }
            Ok(has_row) => Ok(has_row),
            Err(error) => Err(feed.problem.take().unwrap_or_else(|| place(cells).has(error.to_string()))),
        }
    }
}

/// Gives the parser the window's text and then the end mark. It gives a line at a time and counts them itself, since
/// the parser's own count is out after a blank line or a CRLF.
struct Feed<'a> {
    window: Window<'a>,
    end: io::Cursor<String>,
    line: usize,
    row_line: Option<usize>,
    row_bytes: usize,
    /// Why the last read failed.
    problem: Option<Problem>,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.row_bytes > MAX_RECORD_BYTES {
            return Err(io::Error::other(format!("{}. Is a quote left open?", too_long(MAX_RECORD_BYTES))));
        }
        if let Err(problem) = self.window.fill(buffer.len() + 1) {
            self.problem = Some(problem);
            return Err(io::ErrorKind::InvalidData.into());
        }
        let rest = self.window.rest();
        if rest.is_empty() {
            return self.end.read(buffer);
        }
        let (fits, _) = rest.split_at(rest.floor_char_boundary(buffer.len().saturating_sub(1)));
        let line_end = memchr::memchr2(b'\n', b'\r', fits.as_bytes());
        if line_end != Some(0) {
            self.row_line.get_or_insert(self.line);
        }
        let length =
            line_end.map_or(fits.len(), |end| end + if rest.split_at(end).1.starts_with("\r\n") { 2 } else { 1 });
        let length = rest.split_at(length).0.as_bytes().read(buffer)?;
        self.window.advance(length);
        self.line += usize::from(line_end.is_some());
        self.row_bytes += if self.row_line.is_some() { length } else { 0 };
        Ok(length)
    }
}
