//! Writes the report as JSON, with the summary first and one entry to a line.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use crate::{Amount, Entry, Report};

pub const LIST_END: &str = "\n  ]";
const CHUNKS_AT_ONCE: usize = 8;

impl Report {
    /// The same input always gives the same bytes.
    pub fn write_json(&self, mut out: impl Write + Send) -> io::Result<()> {
        let summary = serde_json::to_string_pretty(self.summary())?.replace('\n', "\n  ");
        out.write_all(format!("{{\n  \"summary\": {summary},\n  \"ledger\": [").as_bytes())?;

        // One wave of entries is written while the next is made.
        let mut ready: Vec<Vec<u8>> = Vec::new();
        for wave in self.chunks().chunks(CHUNKS_AT_ONCE) {
            let (written, next) = rayon::join(
                || ready.iter().try_for_each(|lines| out.write_all(lines)),
                || wave.par_iter().map(|chunk| self.lines(chunk.clone())).collect::<io::Result<Vec<Vec<u8>>>>(),
            );
            ready = written.and(next)?;
        }
        ready.iter().try_for_each(|lines| out.write_all(lines))?;

        let mut out = io::BufWriter::new(out);
        write!(out, "{LIST_END},\n  \"orphan_payments\": [")?;
        for (position, orphan) in self.orphans().iter().enumerate() {
            write!(out, "{}{}", separator(position), orphan.written)?;
        }
        writeln!(out, "{LIST_END}\n}}")?;
        out.flush()
    }

    fn lines(&self, chunk: Range<usize>) -> io::Result<Vec<u8>> {
        let mut lines: Vec<u8> = Vec::with_capacity(chunk.len() * 400);
        for (position, entry) in chunk.clone().zip(self.entries_in(chunk)) {
            lines.extend_from_slice(separator(position).as_bytes());
            write_entry(&mut lines, &entry)?;
        }
        Ok(lines)
    }
}

pub fn separator(position: usize) -> &'static str {
    if position == 0 { "\n    " } else { ",\n    " }
}

/// The bytes that `serde_json` gives for an entry, without its cost of escaping every key.
fn write_entry(out: &mut Vec<u8>, entry: &Entry) -> serde_json::Result<()> {
    let flag = |flag: bool| if flag { "true" } else { "false" };
    write_text(out, "{\"invoice_id\":", Some(&entry.invoice_id))?;
    write_text(out, ",\"buyer\":", entry.buyer.as_deref())?;
    write_text(out, ",\"asset\":", entry.asset.as_deref())?;
    write_text(out, ",\"network\":", entry.network.as_deref())?;
    write_all(
        out,
        [",\"status\":\"", entry.status.as_str(), "\",\"escalation_required\":", flag(entry.escalation_required)],
    );
    write_all(out, [",\"delivered\":", entry.delivered.map_or("null", flag)]);
    write_amount(out, ",\"amount_due\":\"", entry.amount_due);
    write_amount(out, ",\"amount_paid\":\"", entry.amount_paid);
    write_all(out, [",\"amount_uncredited\":"]);
    serde_json::to_writer(&mut *out, &entry.amount_uncredited)?;
    write_amount(out, ",\"amount_at_risk\":\"", entry.amount_at_risk);
    write_all(out, [",\"risk_direction\":\"", entry.risk_direction.as_str(), "\",\"findings\":"]);
    serde_json::to_writer(&mut *out, &entry.findings)?;
    out.push(b'}');
    Ok(())
}

#[inline(always)]
fn write_all<const N: usize>(out: &mut Vec<u8>, pieces: [&str; N]) {
    for piece in pieces {
        out.extend_from_slice(piece.as_bytes());
    }
}

#[inline(always)]
fn write_text(out: &mut Vec<u8>, key: &str, text: Option<&str>) -> serde_json::Result<()> {
    write_all(out, [key]);
    serde_json::to_writer(out, &text)
}

#[inline(always)]
fn write_amount(out: &mut Vec<u8>, key: &str, amount: Amount) {
    write_all(out, [key]);
    amount.write_plain(|piece| write_all(out, [piece]));
    out.push(b'"');
}
