//! Parses JSON and JSON Lines on every core.
//!
//! Where a record starts can only be known by parsing all that is before it. So each thread starts from a guess, and
//! its work is kept only if the thread before it ended at just that place. If not, that chunk is parsed again.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::value::RawValue;

use super::flat_json;
use super::json_stream::{CUT_SHORT, describe, first_value, too_long};
use super::record::{Batch, MAX_RECORD_BYTES, Merge, RawRecord, Record};
use super::row::{Row, Syntax};
use super::window::Window;
use crate::error::{Location, Problem};

const WINDOW_BYTES: usize = 4 << 20;
const CHUNK_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Framing {
    /// Commas between the records, and `]` after them.
    List,
    Lines,
}

pub fn read<R: Record, T: Send>(
    window: &mut Window,
    process: &(impl Fn(Batch<R>) -> T + Sync),
    merge: impl Merge<T>,
) -> Result<(), Problem> {
    // Anything but a list is either JSON Lines, or an object that has the list as a member.
    let is_wrapped = window.first_byte()? != Some(b'[');
    if is_wrapped {
        window.fill(2 * MAX_RECORD_BYTES)?;
        if is_lines::<R>(window.json()) {
            return read_records(window, Framing::Lines, process, merge);
        }
        window.enter_member(R::LIST)?;
        if window.first_byte()?.is_some_and(|byte| byte != b'[') {
            return Err(Problem::new(format!("\"{}\" is not a list. If there are none, write []", R::LIST)));
        }
    }
    window.require(b'[')?;
    if !window.take(b']')? {
        read_records(window, Framing::List, process, merge)?;
    }
    if is_wrapped && window.next_member(R::LIST)? {
        return Err(Problem::new(format!("\"{}\" is there twice", R::LIST)));
    }
    window.require_end()
}

/// Whether the first object is a record, rather than a wrapper around the list.
fn is_lines<R: Record>(text: &str) -> bool {
    first_value(text).is_ok_and(|(members, length): (BTreeMap<String, &RawValue>, usize)| {
        let is_alone = text.trim_ascii_end().len() == length;
        let has_a_field = R::NEEDED.iter().chain(R::OPTIONAL).any(|field| members.contains_key(field.as_str()));
        !is_alone || (has_a_field && !members.contains_key(R::LIST))
    })
}

fn read_records<R: Record, T: Send>(
    window: &mut Window,
    framing: Framing,
    process: &(impl Fn(Batch<R>) -> T + Sync),
    mut merge: impl Merge<T>,
) -> Result<(), Problem> {
    let mut records = 0;
    let mut processed: Vec<T> = Vec::new();
    loop {
        window.fill(WINDOW_BYTES)?;
        let text = window.json();
        let parse = |start: usize, limit: usize| Chunk::parse(text, start, limit, framing, process);
        // The last window's records are merged while this one's are parsed.
        let guesses = || guess_chunks(text, framing).into_par_iter().with_max_len(1);
        let (merged, chunks): (_, Vec<Chunk<T>>) = rayon::join(
            || processed.drain(..).try_for_each(&mut merge),
            || guesses().map(|(start, limit)| parse(start, limit)).collect(),
        );
        merged?;

        let (mut position, mut stop) = (0, Stop::Limit);
        for guessed in chunks {
            let chunk = if guessed.start == position { guessed } else { parse(position, guessed.limit) };
            processed.push(chunk.processed);
            records += chunk.records;
            (position, stop) = (chunk.end, chunk.stop);
            if !matches!(stop, Stop::Limit) {
                break;
            }
        }

        window.advance(position);
        let (message, id, lines_below) = match stop {
            Stop::ListClosed => break,
            Stop::Limit if window.is_at_end() && framing == Framing::Lines => break,
            Stop::Limit | Stop::OutOfText if window.is_at_end() => (CUT_SHORT.to_owned(), None, 0),
            Stop::Limit | Stop::OutOfText => {
                window.widen(MAX_RECORD_BYTES)?;
                continue;
            }
            Stop::Failed { message, id, lines_below } => (message, id, lines_below),
        };
        // Many files are all one line, and then its number is no help.
        let line = Some(window.line_at(0) + lines_below).filter(|&line| line > 1 || framing == Framing::Lines);
        return Err(Location { record: Some(records + 1), line, id }.problem(message));
    }
    processed.into_iter().try_for_each(merge)
}

/// Cuts `text` at places that look like the start of a record.
fn guess_chunks(text: &str, framing: Framing) -> Vec<(usize, usize)> {
    let text = text.as_bytes();
    let follows_a_record = |brace: &usize| {
        let before = text.split_at(*brace).0.trim_ascii_end();
        let before = if framing == Framing::List { before.strip_suffix(b",") } else { Some(before) };
        before.is_some_and(|before| before.trim_ascii_end().ends_with(b"}"))
    };
    let next_start = |start: &usize| {
        let from = start + CHUNK_BYTES;
        memchr::memchr_iter(b'{', text.get(from..)?).map(|offset| from + offset).find(follows_a_record)
    };
    let starts: Vec<usize> = std::iter::successors(Some(0), next_start).collect();
    starts.iter().copied().zip(starts.iter().copied().skip(1).chain([text.len()])).collect()
}

/// The records that begin from `start` and before `limit`.
struct Chunk<T> {
    start: usize,
    limit: usize,
    /// Where the first record that was not taken begins, or just past the `]`.
    end: usize,
    records: usize,
    processed: T,
    stop: Stop,
}

/// Why parsing of a chunk stopped.
enum Stop {
    Limit,
    OutOfText,
    ListClosed,
    Failed { message: String, id: Option<String>, lines_below: usize },
}

impl Stop {
    fn failed(message: impl Into<String>) -> Self {
        Self::Failed { message: message.into(), id: None, lines_below: 0 }
    }
}

impl From<serde_json::Error> for Stop {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            return Self::OutOfText;
        }
        Self::Failed { message: describe(&error), id: None, lines_below: error.line().saturating_sub(1) }
    }
}

impl<T> Chunk<T> {
    fn parse<R: Record>(
        text: &str,
        start: usize,
        limit: usize,
        framing: Framing,
        process: impl Fn(Batch<R>) -> T,
    ) -> Self {
        let mut rest = text.get(start..).unwrap_or_default();
        let mut batch: Batch<R> = Vec::with_capacity(limit.saturating_sub(start).min(CHUNK_BYTES) / 128);
        let stop = loop {
            rest = rest.trim_ascii_start();
            if text.len() - rest.len() >= limit {
                break Stop::Limit;
            }
            if let Err(stop) = take_record(&mut rest, framing, &mut batch) {
                break stop;
            }
        };
        Self { start, limit, end: text.len() - rest.len(), records: batch.len(), processed: process(batch), stop }
    }
}

/// Moves one record, and what ends it, from `rest` to `batch`.
fn take_record<'a, R: Record>(rest: &mut &'a str, framing: Framing, batch: &mut Batch<'a, R>) -> Result<(), Stop> {
    if !rest.starts_with('{') {
        return Err(Stop::failed("expected a record, which is a JSON object like {…}"));
    }
    let mut row = Row::new(Syntax::PlainJson);
    let length = match flat_json::record(rest, &mut row) {
        Some(length) => length,
        None => {
            let (parsed, length) = first_value(rest)?;
            row = parsed;
            length
        }
    };
    if length > MAX_RECORD_BYTES {
        return Err(Stop::failed(too_long(MAX_RECORD_BYTES)));
    }
    let (written, after) = rest.split_at(length);
    let mut after = after.trim_ascii_start().chars();
    let outcome = match (framing == Framing::List).then(|| after.next()) {
        None | Some(Some(',')) => Ok(()),
        Some(Some(']')) => Err(Stop::ListClosed),
        Some(None) => return Err(Stop::OutOfText),
        Some(Some(_)) => return Err(Stop::failed("this is not valid JSON: expected `,` or `]` after the record")),
    };
    let record =
        R::from_row(&row).map_err(|error| Stop::Failed { message: error.0, id: row.name(), lines_below: 0 })?;
    batch.push((record, RawRecord::Json(written)));
    *rest = after.as_str();
    outcome
}
