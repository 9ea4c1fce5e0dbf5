//! `settlemate import`.

use std::io::Read;
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use settlemate_domain::Cents;
use settlemate_domain::words::counted;
use settlemate_engine::Actor;
use settlemate_engine::import::ImportReport;
use settlemate_importer::{DateOrder, Export, Field, MAX_FILE_BYTES, Options};

use crate::settings::{Books, open_folder, without_pinch};

const SKIPPED_SHOWN: usize = 20;

#[derive(Args)]
pub struct Import {
    /// Xero's invoices export, or any CSV with --map
    file: PathBuf,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Which column holds a field, like customer=Client. The fields that must be there are customer, number,
    /// due-date, and amount or amount-due
    #[arg(long, value_name = "FIELD=COLUMN", value_parser = mapping)]
    map: Vec<(Field, String)>,
    /// dmy or mdy [default: day first, unless the file proves otherwise]
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    #[command(flatten)]
    books: Books,
}

fn mapping(text: &str) -> anyhow::Result<(Field, String)> {
    let (field, column) = text.split_once('=').context("write it as field=Column")?;
    Ok((field.parse()?, column.to_owned()))
}

impl Import {
    pub async fn run(self) -> anyhow::Result<()> {
        let export = self.read().with_context(|| format!("nothing was imported from {}", self.file.display()))?;
        let about_the_file = describe_file(&export);
        // A preview must not leave a database behind, so where there is none it gets an empty one of its own.
        let scratch = (self.dry_run && self.books.are_missing()).then(tempfile::tempdir).transpose()?;
        let engine = match &scratch {
            Some(scratch) => without_pinch(open_folder(scratch.path()).await?),
            None => self.books.open_or_create().await?,
        };
        let report = if self.dry_run {
            engine.preview_import(&Actor::CommandLine, export).await
        } else {
            let name = self.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            engine.import(&Actor::CommandLine, name, export).await
        };
        engine.shut_down().await;
        let report = report?;
        println!("{about_the_file}");
        println!(
            "{} {}:",
            if self.dry_run { "Dry run. This would change in" } else { "Imported into" },
            self.books.place()
        );
        describe_changes(&report).iter().for_each(|line| println!("  {line}"));
        Ok(())
    }

    fn read(&self) -> anyhow::Result<Export> {
        // One byte past the limit is enough for the reader to refuse it.
        let mut bytes: Vec<u8> = Vec::new();
        std::fs::File::open(&self.file)?.take(u64::try_from(MAX_FILE_BYTES)? + 1).read_to_end(&mut bytes)?;
        Ok(settlemate_importer::read(&bytes, &Options { columns: self.map.clone(), date_order: self.date_order })?)
    }
}

fn describe_file(export: &Export) -> String {
    let owing: Cents = export.invoices.iter().map(|invoice| invoice.owing).sum();
    let mut lines = vec![format!(
        "Read {} for {}, with {owing} owing ({}; dates {}).",
        counted(export.invoices.len(), "invoice"),
        counted(export.customers.len(), "customer"),
        export.layout,
        export.date_order,
    )];
    let skipped = export.skipped.iter().take(SKIPPED_SHOWN);
    lines.extend(skipped.map(|row| format!("  Skipped line {} {}: {}", row.line, row.number, row.reason)));
    if export.skipped.len() > SKIPPED_SHOWN {
        lines.push(format!("  Skipped {} more.", export.skipped.len() - SKIPPED_SHOWN));
    }
    lines.extend(export.notes.iter().map(|note| format!("  {note}")));
    lines.join("\n")
}

fn describe_changes(report: &ImportReport) -> Vec<String> {
    let invoices = |count: i64| counted(count, "invoice");
    let lines = [
        (report.new_customers, format!("{} added", counted(report.new_customers, "customer"))),
        (
            report.new_invoices,
            format!("{} added, with {} owing", invoices(report.new_invoices), report.new_owing_cents),
        ),
        (
            report.changed_invoices,
            format!("{} changed, with {} less owing", invoices(report.changed_invoices), report.lowered_by_cents),
        ),
        (report.new_credit_cents.0, format!("{} of credit added", report.new_credit_cents)),
        (report.closed_invoices, format!("{} with nothing owing", invoices(report.closed_invoices))),
        (report.unchanged_invoices, format!("{} here already, and unchanged", invoices(report.unchanged_invoices))),
    ];
    let said = lines.into_iter().filter(|(count, _)| *count > 0).map(|(_, line)| line);
    let lines: Vec<String> = said.chain(report.notes.iter().cloned()).collect();
    if lines.is_empty() { vec!["nothing".to_owned()] } else { lines }
}
