//! Repairs MYOB's quoting. MYOB quotes a cell that has a separator, but does not double the quotation marks inside it,
//! so `1"` of pipe ends a cell early, or never. Each row is one line, as wide as the header, and that shows where
//! its cells end.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use settlemate_tables::{Position, Rows};

use crate::limits::LIMITS;

const FIRST_COLUMN: &str = "co./last name";
/// The header follows `{}`, or is first.
const LINES_SEARCHED: usize = 5;

/// A MYOB export as ordinary CSV, line for line. Any other text is left alone.
pub fn escaped(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_header = |line: &&str| line.len() < LIMITS.row_bytes && line.to_lowercase().contains(FIRST_COLUMN);
    let Some(header) = text.lines().take(LINES_SEARCHED).find(is_header) else { return text };
    let separator = if header.contains('\t') { b'\t' } else { b',' };
    let Some(width) = width_as_csv(header, separator) else { return text };
    let line = |line: &str| {
        let row = line.trim_end_matches(['\r', '\n']);
        let is_suspect =
            row.contains('"') && row.len() < LIMITS.row_bytes && width_as_csv(row, separator) != Some(width);
        let rewritten = is_suspect.then(|| rewritten(row, char::from(separator), width)).flatten();
        rewritten.map_or_else(|| line.to_owned(), |rewritten| line.replacen(row, &rewritten, 1))
    };
    text.split_inclusive('\n').map(line).collect::<String>().into()
}

fn width_as_csv(line: &str, separator: u8) -> Option<usize> {
    Some(Rows::new(line, separator, Position::START, LIMITS).next_row().ok()??.width())
}

/// `None` unless the line can be read as `width` cells in just one way.
fn rewritten(line: &str, separator: char, width: usize) -> Option<String> {
    let pieces: Vec<&str> = line.split(separator).collect();
    let is_quoted = |cell: &Range<usize>| pieces.get(cell.start).is_some_and(|piece| piece.starts_with('"'));
    let can_close = |cell: &Range<usize>| {
        pieces.get(cell.end - 1).is_some_and(|piece| piece.ends_with('"') && (cell.len() > 1 || piece.len() > 1))
    };
    // Each quoted cell ends as soon as it can.
    let mut cells: Vec<Range<usize>> = Vec::new();
    for index in 0..pieces.len() {
        match cells.last_mut() {
            Some(cell) if is_quoted(cell) && !can_close(cell) => cell.end += 1,
            _ => cells.push(index..index + 1),
        }
    }
    // Too many cells means that a quoted one ended early, at an inch mark. Join it to those that follow.
    let surplus = cells.len().checked_sub(width)?;
    if surplus > 0 {
        let is_one_cell = |run: &[Range<usize>]| match run {
            [first, rest @ ..] => is_quoted(first) && rest.last().is_some_and(can_close) && !rest.iter().any(is_quoted),
            [] => false,
        };
        let (first, run) =
            cells.windows(surplus + 1).enumerate().filter(|(_, run)| is_one_cell(run)).exactly_one().ok()?;
        let whole = run.first()?.start..run.last()?.end;
        cells.splice(first..=first + surplus, [whole]);
    }
    let joint = separator.to_string();
    let written = |cell: Range<usize>| {
        let text = pieces.get(cell)?.join(&joint);
        let inner = if text.starts_with('"') { text.strip_circumfix('"', '"')? } else { &text };
        Some(format!("\"{}\"", inner.replace('"', "\"\"")))
    };
    Some(cells.into_iter().map(written).collect::<Option<Vec<String>>>()?.join(&joint))
}
