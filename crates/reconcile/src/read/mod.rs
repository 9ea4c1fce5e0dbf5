//! Reads files of records a batch at a time, so that a file is never in memory whole.

mod flat_json;
mod json;
mod json_stream;
mod record;
mod row;
mod table;
mod window;

use std::io::Read;

pub use json_stream::CUT_SHORT;
pub use record::{Batch, Record};
pub use row::{Field, FieldError, Row};
pub use window::Window;

use self::record::Merge;
use self::window::looks_like_json;
use crate::Error;
use crate::error::Problem;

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

/// Reads a file in any of the formats. `process` runs on any thread, and perhaps on batches that are then thrown away.
pub fn records<R: Record, T: Send>(
    source: Source,
    process: impl Fn(Batch<R>) -> T + Sync,
    merge: impl Merge<T>,
) -> Result<(), Error> {
    let name = source.name.to_ascii_lowercase();
    source.read(|mut window| match window.first_byte()? {
        Some(_) if looks_like_json(window.rest().as_bytes()) => json::read(&mut window, &process, merge),
        Some(_) => table::read(window, &process, merge),
        // In any other format, an empty file is more likely an export that failed than a day with no business.
        None if name.ends_with(".jsonl") || name.ends_with(".ndjson") => Ok(()),
        None => Err(Problem::new(format!("the file is empty. If there are no {}, write []", R::LIST))),
    })
}
