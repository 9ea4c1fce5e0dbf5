//! Files become records a batch at a time, so a file is never in memory whole.

mod document;
mod json;
mod plain;
mod row;
mod table;
mod window;

use std::io::Read;

pub use document::CUT_SHORT;
pub use row::{Field, Flaw, Row, Written};
pub use window::Window;

use crate::Error;
use crate::error::Problem;

const MAX_RECORD_BYTES: usize = 1 << 20;

/// A file's name, which is for messages, and its bytes.
pub struct Source<'a> {
    name: String,
    bytes: Box<dyn Read + Send + 'a>,
}

impl<'a> Source<'a> {
    /// `bytes` may be a `&[u8]`.
    pub fn new(name: &str, bytes: impl Read + Send + 'a) -> Self {
        Self { name: name.to_owned(), bytes: Box::new(bytes) }
    }

    pub(crate) fn read<T>(self, read: impl FnOnce(Window<'a>) -> Result<T, Problem>) -> Result<T, Error> {
        Window::open(self.bytes).and_then(read).map_err(|problem| problem.in_file(&self.name))
    }
}

pub trait Record: Sized {
    /// The key that holds the list of these.
    const LIST: &str;
    const NEEDED: &[Field];
    const OPTIONAL: &[Field];

    fn from_row(row: &Row) -> Result<Self, Flaw>;
}

pub type Batch<'a, R> = Vec<(R, Written<'a>)>;

/// Takes each batch's digest, in the order of the file.
pub trait Keep<T>: FnMut(T) -> Result<(), Problem> + Send {}

impl<T, F: FnMut(T) -> Result<(), Problem> + Send> Keep<T> for F {}

/// Reads a file in any of the formats. `digest` runs on any thread, and perhaps on batches that are then thrown away.
pub fn records<R: Record, T: Send>(
    source: Source,
    digest: impl Fn(Batch<R>) -> T + Sync,
    keep: impl Keep<T>,
) -> Result<(), Error> {
    let name = source.name.to_ascii_lowercase();
    source.read(|mut window| match window.first_byte()? {
        Some(_) if looks_like_json(window.rest().as_bytes()) => json::read(&mut window, &digest, keep),
        Some(_) => table::read(window, &digest, keep),
        // In any other format, an empty file is more likely an export that failed than a day with no business.
        None if name.ends_with(".jsonl") || name.ends_with(".ndjson") => Ok(()),
        None => Err(Problem::new(format!("the file is empty. If there are no {}, write []", R::LIST))),
    })
}

/// A CSV file's title may start with a bracket too, but then a word follows it.
fn looks_like_json(start: &[u8]) -> bool {
    match start.trim_ascii_start() {
        [b'[', rest @ ..] => !rest.first().is_some_and(u8::is_ascii_uppercase),
        start => start.starts_with(b"{"),
    }
}

fn too_long(limit: usize) -> String {
    format!("a record is longer than the limit of {} MB", limit >> 20)
}
