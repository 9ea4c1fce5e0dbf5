//! What the reconciler prints. Text from a file never reaches the terminal as a control code.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::Context;
use serde::Serialize;
use settlemate_domain::money::grouped;
use settlemate_domain::words::counted;
use settlemate_reconcile::{Summary, Text};

/// The widest that a column is padded to. A longer cell pushes its own row out of line, and does not widen every row.
const MAX_WIDTH: usize = 60;

/// Control codes, and the marks that make text run right to left.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes unprintable characters as JSON does, so that JSON output keeps its meaning.
fn printable(text: &str) -> String {
    text.chars().map(|c| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}

pub fn print(lines: &[String]) -> anyhow::Result<()> {
    let text: String = lines.iter().map(|line| printable(line) + "\n").collect();
    match io::stdout().write_all(text.as_bytes()) {
        // As with `| head`: the reader has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("the output could not be written"),
    }
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print(&[serde_json::to_string(value)?])
}

/// Prints a line on standard error, so that with `--json` standard output is JSON alone.
pub fn remark(text: &str) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn warn(error: &anyhow::Error) {
    remark(&format!("settlemate: {error:#}"));
}

pub fn headline(summary: &Summary) -> String {
    let invoices = counted(summary.invoices, "invoice");
    match summary.escalations {
        0 => format!("{invoices}, and none needs a person."),
        1 => format!("{invoices}, of which 1 needs a person."),
        many => format!("{invoices}, of which {} need a person.", grouped(many as u64)),
    }
}

pub fn summary_tables(summary: &Summary) -> Vec<String> {
    let statuses = summary.by_status.iter().map(|(status, &count)| {
        [status.to_string(), grouped(count as u64), if status.needs_person() { "yes" } else { "no" }.to_owned()]
    });
    let (at_risk, uncredited) = (&summary.amount_at_risk_by_asset, &summary.amount_uncredited_by_asset);
    let assets: BTreeSet<&Text> = at_risk.keys().chain(uncredited.keys()).collect();
    let amounts = assets.into_iter().map(|asset| {
        let exposure = at_risk.get(asset).copied().unwrap_or_default();
        let uncredited = uncredited.get(asset).copied().unwrap_or_default();
        [printable(asset), exposure.owed.to_string(), exposure.held.to_string(), uncredited.to_string()]
    });

    let mut lines = vec![headline(summary)];
    let tables = [
        table(["Status", "Invoices", "Needs a person"], statuses.collect()),
        table(["Asset", "Owed", "Held", "Not credited"], amounts.collect()),
    ];
    for table in tables.into_iter().filter(|table| table.len() > 1) {
        lines.push(String::new());
        lines.extend(table);
    }
    lines
}

/// The first column is set to the left. The rest are set to the right, with their decimal points in line.
fn table<const COLUMNS: usize>(titles: [&str; COLUMNS], rows: Vec<[String; COLUMNS]>) -> Vec<String> {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (column, title) in titles.into_iter().enumerate() {
        let cells = rows.iter().filter_map(|row| row.get(column));
        let places = |cell: &String| cell.find('.').filter(|_| column > 0).map_or(0, |point| cell.len() - point);
        let most_places = cells.clone().map(places).max().unwrap_or(0);
        let cells = cells.map(|cell| cell.clone() + &" ".repeat(most_places - places(cell)));
        let cells: Vec<String> = [title.to_owned()].into_iter().chain(cells).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0).min(MAX_WIDTH);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &if column == 0 { format!("{cell:<width$}") } else { format!("   {cell:>width$}") };
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
