//! Reads a saved report back, without holding it in memory. It may have been reformatted since it was written.

use memchr::memmem::Finder;
use serde_json::Value;

use crate::error::Problem;
use crate::read::{CUT_SHORT, Window};
use crate::write::{LIST_END, separator};
use crate::{Entry, Error, Source, Summary};

const SEARCH_BYTES: usize = 128 << 10;

/// Reads no further than the summary, which is at the start.
pub fn summary(report: Source) -> Result<Summary, Error> {
    report.read(|mut window| {
        window.enter_member("summary")?;
        window.value()
    })
}

/// Finds one invoice's entry.
pub fn entry(report: Source, invoice_id: &str) -> Result<Option<Entry>, Error> {
    report.read(|mut window| {
        window.enter_member("ledger")?;
        window.require(b'[')?;
        window.fill(SEARCH_BYTES)?;
        let line_start = format!("{}{{\"invoice_id\":", separator(0));
        if window.rest().starts_with(&format!("{line_start}\"")) {
            search_lines(&mut window, &format!("{line_start}{},", Value::from(invoice_id)))
        } else {
            parse_each(&mut window, invoice_id)
        }
    })
}

/// In our own layout an entry is found by how its line starts, since no JSON string can hold a line break.
fn search_lines(window: &mut Window, line_start: &str) -> Result<Option<Entry>, Problem> {
    let (entry, end) = (Finder::new(line_start), Finder::new(LIST_END));
    loop {
        window.fill(SEARCH_BYTES + line_start.len())?;
        let text = window.rest();
        let end = end.find(text.as_bytes());
        if let Some(start) = entry.find(text.split_at(end.unwrap_or(text.len())).0.as_bytes()) {
            window.advance(start);
            return window.value().map(Some);
        } else if end.is_some() {
            return Ok(None);
        } else if window.is_at_end() {
            return Err(Problem::new(CUT_SHORT));
        }
        window.advance(text.floor_char_boundary(text.len() - line_start.len()));
    }
}

fn parse_each(window: &mut Window, invoice_id: &str) -> Result<Option<Entry>, Problem> {
    while !window.take(b']')? {
        let entry: Entry = window.value()?;
        if entry.invoice_id == invoice_id {
            return Ok(Some(entry));
        }
        window.take(b',')?;
    }
    Ok(None)
}
