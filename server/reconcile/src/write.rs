//! The report as JSON, with the summary first and one entry to a line.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use crate::Report;

const SHARES_AT_ONCE: usize = 8;

impl Report {
    /// The same input always gives the same bytes.
    pub fn write_json(&self, mut out: impl Write + Send) -> io::Result<()> {
        let summary = serde_json::to_string_pretty(self.summary())?.replace('\n', "\n  ");
        out.write_all(format!("{{\n  \"summary\": {summary},\n  \"ledger\": [").as_bytes())?;

        // One wave of entries is written while the next is made.
        let mut ready: Vec<Vec<u8>> = Vec::new();
        for wave in self.shares().chunks(SHARES_AT_ONCE) {
            let (written, next) = rayon::join(
                || ready.iter().try_for_each(|lines| out.write_all(lines)),
                || wave.par_iter().map(|share| self.lines(share.clone())).collect::<io::Result<Vec<Vec<u8>>>>(),
            );
            ready = written.and(next)?;
        }
        ready.iter().try_for_each(|lines| out.write_all(lines))?;

        let mut out = io::BufWriter::new(out);
        out.write_all(b"\n  ],\n  \"orphan_payments\": [")?;
        for (position, orphan) in self.orphans().iter().enumerate() {
            out.write_all(separator(position))?;
            out.write_all(orphan.written.as_bytes())?;
        }
        out.write_all(b"\n  ]\n}\n")?;
        out.flush()
    }

    fn lines(&self, share: Range<usize>) -> io::Result<Vec<u8>> {
        let mut lines: Vec<u8> = Vec::with_capacity(share.len() * 400);
        for (position, entry) in share.clone().zip(self.entries_in(share)) {
            lines.extend_from_slice(separator(position));
            serde_json::to_writer(&mut lines, &entry)?;
        }
        Ok(lines)
    }
}

fn separator(position: usize) -> &'static [u8] {
    if position == 0 { b"\n    " } else { b",\n    " }
}
