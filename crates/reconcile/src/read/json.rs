//! JSON and JSON Lines, parsed on every core.
//!
//! Where a record starts can only be known by parsing all that is before it. So each thread starts from a guess, and
//! its work is kept only if the thread before it ended at just that place. If not, that stretch is parsed again.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::value::RawValue;

use super::document::{CUT_SHORT, describe, first_value};
use super::row::Spelling;
use super::window::Window;
use super::{Batch, Keep, MAX_RECORD_BYTES, Record, Row, Written, plain};
use crate::error::{Place, Problem};

const WINDOW_BYTES: usize = 4 << 20;
const STRETCH_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Commas between the records, and `]` after them.
    List,
    Lines,
}

pub fn read<R: Record, T: Send>(
    window: &mut Window,
    digest: &(impl Fn(Batch<R>) -> T + Sync),
    keep: impl Keep<T>,
) -> Result<(), Problem> {
    if window.first_byte()? == Some(b'[') {
        read_list(window, digest, keep)?;
        return window.require_end();
    }
    window.fill(2 * MAX_RECORD_BYTES)?;
    if is_lines::<R>(window.json()) {
        read_records(window, Layout::Lines, digest, keep)
    } else {
        read_wrapped(window, digest, keep)
    }
}

/// Whether the first object is a record, rather than a wrapper around the list.
fn is_lines<R: Record>(text: &str) -> bool {
    first_value(text).is_ok_and(|(members, length): (BTreeMap<String, &RawValue>, usize)| {
        let is_alone = text.trim_ascii_end().len() == length;
        let has_a_field = R::NEEDED.iter().chain(R::OPTIONAL).any(|field| members.contains_key(field.as_str()));
        !is_alone || (has_a_field && !members.contains_key(R::LIST))
    })
}

fn read_wrapped<R: Record, T: Send>(
    window: &mut Window,
    digest: &(impl Fn(Batch<R>) -> T + Sync),
    keep: impl Keep<T>,
) -> Result<(), Problem> {
    window.enter_member(R::LIST)?;
    if window.first_byte()?.is_some_and(|byte| byte != b'[') {
        return Err(Problem::new(format!("\"{}\" is not a list. If there are none, write []", R::LIST)));
    }
    read_list(window, digest, keep)?;
    if window.next_member(R::LIST)? {
        return Err(Problem::new(format!("\"{}\" is there twice", R::LIST)));
    }
    window.require_end()
}

fn read_list<R: Record, T: Send>(
    window: &mut Window,
    digest: &(impl Fn(Batch<R>) -> T + Sync),
    keep: impl Keep<T>,
) -> Result<(), Problem> {
    window.require(b'[')?;
    if window.take(b']')? { Ok(()) } else { read_records(window, Layout::List, digest, keep) }
}

fn read_records<R: Record, T: Send>(
    window: &mut Window,
    layout: Layout,
    digest: &(impl Fn(Batch<R>) -> T + Sync),
    mut keep: impl Keep<T>,
) -> Result<(), Problem> {
    let mut records = 0;
    let mut digests: Vec<T> = Vec::new();
    loop {
        window.fill(WINDOW_BYTES)?;
        let text = window.json();
        let parse = |start: usize, limit: usize| Stretch::parse(text, start, limit, layout, digest);
        // The last window's records are put away while this one's are parsed.
        let (kept, stretches): (_, Vec<Stretch<T>>) = rayon::join(
            || digests.drain(..).try_for_each(&mut keep),
            || {
                guess_stretches(text, layout)
                    .into_par_iter()
                    .with_max_len(1)
                    .map(|(start, limit)| parse(start, limit))
                    .collect()
            },
        );
        kept?;

        let (mut position, mut stop) = (0, Stop::Limit);
        for guessed in stretches {
            let stretch = if guessed.start == position { guessed } else { parse(position, guessed.limit) };
            digests.push(stretch.digest);
            records += stretch.records;
            (position, stop) = (stretch.end, stretch.stop);
            if !matches!(stop, Stop::Limit) {
                break;
            }
        }

        window.advance(position);
        let (message, id, lines_on) = match stop {
            Stop::ListClosed => break,
            Stop::Limit if window.is_at_end() && layout == Layout::Lines => break,
            Stop::Limit | Stop::OutOfText if window.is_at_end() => (CUT_SHORT.to_owned(), None, 0),
            Stop::Limit | Stop::OutOfText => {
                window.widen(MAX_RECORD_BYTES)?;
                continue;
            }
            Stop::Failed { message, id, lines_on } => (message, id, lines_on),
        };
        // Many files are all one line, and then its number is no help.
        let line = Some(window.line_at(0) + lines_on).filter(|&line| line > 1 || layout == Layout::Lines);
        return Err(Place { record: Some(records + 1), line, id }.has(message));
    }
    digests.into_iter().try_for_each(keep)
}

/// Cuts `text` at places that look like the start of a record.
fn guess_stretches(text: &str, layout: Layout) -> Vec<(usize, usize)> {
    let text = text.as_bytes();
    let follows_a_record = |brace: &usize| {
        let before = text.split_at(*brace).0.trim_ascii_end();
        let before = if layout == Layout::List { before.strip_suffix(b",") } else { Some(before) };
        before.is_some_and(|before| before.trim_ascii_end().ends_with(b"}"))
    };
    let next_start = |start: &usize| {
        let from = start + STRETCH_BYTES;
        memchr::memchr_iter(b'{', text.get(from..)?).map(|offset| from + offset).find(follows_a_record)
    };
    let starts: Vec<usize> = std::iter::successors(Some(0), next_start).collect();
    starts.iter().copied().zip(starts.iter().copied().skip(1).chain([text.len()])).collect()
}

/// The records that begin from `start` and before `limit`.
struct Stretch<T> {
    start: usize,
    limit: usize,
    /// Where the first record that was not taken begins, or just past the `]`.
    end: usize,
    records: usize,
    digest: T,
    stop: Stop,
}

enum Stop {
    Limit,
    OutOfText,
    ListClosed,
    Failed { message: String, id: Option<String>, lines_on: usize },
}

impl Stop {
    fn failed(message: impl Into<String>) -> Self {
        Self::Failed { message: message.into(), id: None, lines_on: 0 }
    }
}

impl<T> Stretch<T> {
    fn parse<R: Record>(
        text: &str,
        start: usize,
        limit: usize,
        layout: Layout,
        digest: impl Fn(Batch<R>) -> T,
    ) -> Self {
        let mut rest = text.get(start..).unwrap_or_default();
        let mut batch: Batch<R> = Vec::with_capacity(limit.saturating_sub(start).min(STRETCH_BYTES) / 128);
        let stop = loop {
            rest = rest.trim_ascii_start();
            if text.len() - rest.len() >= limit {
                break Stop::Limit;
            }
            if let Err(stop) = take_record(&mut rest, layout, &mut batch) {
                break stop;
            }
        };
        Self { start, limit, end: text.len() - rest.len(), records: batch.len(), digest: digest(batch), stop }
    }
}

/// Moves one record, and what ends it, from `rest` to `batch`.
fn take_record<'a, R: Record>(rest: &mut &'a str, layout: Layout, batch: &mut Batch<'a, R>) -> Result<(), Stop> {
    if !rest.starts_with('{') {
        return Err(Stop::failed("expected a record, which is a JSON object like {…}"));
    }
    let mut row = Row::new(Spelling::PlainJson);
    let in_full = |row: &mut Row<'a>| {
        first_value(rest).map(|(parsed, length)| {
            *row = parsed;
            length
        })
    };
    let length =
        plain::record(rest, &mut row).map_or_else(|| in_full(&mut row), Ok).map_err(|error| match error.is_eof() {
            true => Stop::OutOfText,
            false => Stop::Failed { message: describe(&error), id: None, lines_on: error.line().saturating_sub(1) },
        })?;
    if length > MAX_RECORD_BYTES {
        return Err(Stop::failed(super::too_long(MAX_RECORD_BYTES)));
    }
    let (written, after) = rest.split_at(length);
    let mut after = after.trim_ascii_start().chars();
    let outcome = match (layout == Layout::List).then(|| after.next()) {
        None | Some(Some(',')) => Ok(()),
        Some(Some(']')) => Err(Stop::ListClosed),
        Some(None) => return Err(Stop::OutOfText),
        Some(Some(_)) => return Err(Stop::failed("this is not valid JSON: expected `,` or `]` after the record")),
    };
    let record = R::from_row(&row).map_err(|flaw| Stop::Failed { message: flaw.0, id: row.name(), lines_on: 0 })?;
    batch.push((record, Written::Json(written)));
    *rest = after.as_str();
    outcome
}
