//! The importer through its public interface, and the helpers that the tests share.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod amounts;
mod dates;
mod line_items;
mod mapping;
mod myob;
mod namesakes;
mod properties;
mod quickbooks;
mod reports;
mod sales;
mod saved_files;
mod statement_formats;
mod statements;
mod statuses;
mod workbooks;
mod xero;

use settlemate_importer::{Choices, Export, Options, read};

const SAMPLE: &str = include_str!("../../../../docs/samples/xero-invoices.csv");
const HEADER: &str = "Customer,Invoice number,Due date,Amount";

/// From `field=Column`, as the command line has it.
fn mapping(pairs: &[&str]) -> Options {
    let column = |pair: &&str| pair.split_once('=').map(|(field, name)| (field.parse().unwrap(), name.to_owned()));
    choosing(Choices { columns: pairs.iter().map(|pair| column(pair).unwrap()).collect(), ..Choices::default() })
}

fn choosing(choices: Choices) -> Options {
    Options { choices, ..Options::default() }
}

/// Each invoice as its customer, number, due date and what it owes.
fn debts(export: &Export) -> Vec<String> {
    let invoices = export.invoices.iter();
    invoices
        .map(|row| format!("{} {} {} {}", export.customers[row.customer].name, row.number, row.due, row.owing))
        .collect()
}

#[track_caller]
fn accepted_with(file: impl AsRef<[u8]>, options: &Options) -> Export {
    match read(file.as_ref(), options) {
        Ok(export) => export,
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
fn accepted(file: impl AsRef<[u8]>) -> Export {
    accepted_with(file, &Options::default())
}

#[track_caller]
fn assert_refused_with(file: impl AsRef<[u8]>, options: &Options, phrases: &[&str]) {
    let message = read(file.as_ref(), options).expect_err("the file should be refused").to_string();
    for phrase in phrases {
        assert!(message.contains(phrase), "{phrase:?} is not in:\n{message}");
    }
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, phrases: &[&str]) {
    assert_refused_with(file, &Options::default(), phrases);
}

#[track_caller]
fn assert_noted(export: &Export, phrase: &str) {
    assert!(export.notes.iter().any(|note| note.contains(phrase)), "{phrase:?} is not in {:#?}", export.notes);
}

fn owing(export: &Export) -> Vec<i64> {
    export.invoices.iter().map(|invoice| invoice.owing.0).collect()
}
