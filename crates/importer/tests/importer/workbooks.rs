//! XLSX workbooks.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use settlemate_importer::{MAX_COLUMNS, Options, read_statement};
use zip::write::SimpleFileOptions;

use crate::reports::XERO;
use crate::{HEADER, SAMPLE, accepted, accepted_with, assert_noted, assert_refused, assert_refused_with, debts};

/// As a spreadsheet takes in a CSV: what looks like a number becomes one.
fn sheet(csv: &str) -> Worksheet {
    let mut sheet = Worksheet::new();
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes());
    for (row, record) in (0..).zip(reader.records()) {
        for (column, cell) in (0..).zip(&record.unwrap()).filter(|(_, cell)| !cell.is_empty()) {
            match cell.parse::<f64>() {
                Ok(number) if !cell.starts_with('0') => sheet.write(row, column, number).unwrap(),
                _ => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    sheet
}

fn workbook(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer().unwrap()
}

fn write_date(sheet: &mut Worksheet, row: u32, month: u8, day: u8) {
    let date = ExcelDateTime::from_ymd(2027, month, day).unwrap();
    sheet.write_with_format(row, 2, &date, &Format::new().set_num_format("mm/dd/yy")).unwrap();
}

#[test]
fn a_workbook_reads_as_its_csv_does() {
    for csv in [SAMPLE, XERO] {
        let (export, expected) = (accepted(workbook([sheet(csv)])), accepted(csv));
        assert_eq!(
            (debts(&export), export.customers, export.stated_total),
            (debts(&expected), expected.customers, expected.stated_total)
        );
    }
    let statement = read_statement(&workbook([sheet("14/10/2026,-20.5,Fuel\n")]), &[]).unwrap();
    assert_eq!(statement.rows[0].amount.0, -2_050);
}

#[test]
fn typed_cells_read_as_they_are_shown() {
    let mut typed = sheet(&format!("{HEADER}\nAcme\n"));
    typed.write_with_format(1, 1, 42, &Format::new().set_num_format("00000")).unwrap();
    write_date(&mut typed, 1, 3, 5);
    typed.write(1, 3, 0.1 + 0.2).unwrap();
    assert_eq!(debts(&accepted(workbook([typed]))), ["Acme 00042 2027-03-05 $0.30"]);
    assert_refused(
        workbook([sheet(&format!("{HEADER}\nAcme,12345678901234567,27/03/2027,1"))]),
        &["rewritten this as a number"],
    );
    assert_refused(workbook([sheet(&format!("{HEADER}\nAcme,1,46451,1"))]), &["day number"]);
}

#[test]
fn dates_that_a_spreadsheet_half_converted_are_refused() {
    let mut swapped = sheet(&format!("{HEADER}\nAcme,1,27/03/2027,1\nAcme,2,,1\n"));
    write_date(&mut swapped, 2, 5, 3);
    assert_refused(workbook([swapped]), &["swapped days and months", "line 3"]);
}

#[test]
fn a_formula_counts_only_once_it_has_been_worked_out() {
    let balances = |results: [&str; 2]| {
        let mut owing = sheet(&format!("{HEADER},Balance\nAcme,1,27/03/2027,10\nAcme,2,27/03/2027,10\n"));
        for (row, result) in (1..).zip(results) {
            owing.write(row, 4, Formula::new("=D2-1").set_result(result)).unwrap();
        }
        workbook([owing])
    };
    assert_eq!(debts(&accepted(balances(["9", "0"]))), ["Acme 1 2027-03-27 $9.00", "Acme 2 2027-03-27 $0.00"]);
    assert_refused(balances(["0", "0"]), &["Line 2, Balance", "has not been worked out"]);

    let mut report = sheet(XERO);
    for row in [6, 7, 8, 10, 11, 12] {
        report.write(row, 9, Formula::new("=SUM(F7:I7)")).unwrap();
    }
    assert_eq!(debts(&accepted(workbook([report]))), debts(&accepted(XERO)));
}

#[test]
fn of_several_sheets_one_is_read_and_named() {
    let invoices = |number: u8| sheet(&format!("{HEADER}\nAcme,{number},27/03/2027,10\n"));
    let mut hidden = invoices(3);
    hidden.set_hidden(true);
    assert_noted(&accepted(workbook([sheet("Read,me"), invoices(1), hidden])), "Only the sheet \"Sheet2\"");

    let both = workbook([invoices(1), invoices(2)]);
    assert_refused(&both, &["which sheet", "\"Sheet1\", \"Sheet2\""]);
    let named = |name: &str| Options { sheet: Some(name.into()), ..Options::default() };
    assert_eq!(accepted_with(&both, &named("sheet2")).invoices[0].number, "2");
    assert_refused_with(&both, &named("March"), &["no sheet \"March\""]);
}

#[test]
fn a_workbook_past_the_limits_is_refused() {
    let with_cell = |row, column| {
        let mut far = sheet(HEADER);
        far.write(row, column, 1).unwrap();
        workbook([far])
    };
    assert_refused(with_cell(1, MAX_COLUMNS as u16), &["too large"]);
    assert_refused(with_cell(900_000, 900), &["too large"]);
    assert_refused(with_cell(1_048_575, 0), &["more than 1000000 rows"]);

    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/workbook.xml", SimpleFileOptions::default()).unwrap();
    archive.write_all(b"<workbook/>").unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    assert_refused(&bytes, &["not an XLSX workbook"]);
    // The directory's record of the part's unpacked size.
    let size = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap() + 24;
    bytes[size..size + 4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert_refused(&bytes, &["unpack to 512 MiB"]);
}

#[test]
fn a_small_workbook_with_too_much_in_its_styles_is_refused() {
    let long_format = format!("<numFmt formatCode=\"{}\"/>{}", "0".repeat(100_000), "<xf/>".repeat(10_000));
    for styles in ["<xf/>".repeat(300_000), long_format] {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("xl/styles.xml", SimpleFileOptions::default()).unwrap();
        archive.write_all(styles.as_bytes()).unwrap();
        assert_refused(archive.finish().unwrap().into_inner(), &["too many styles"]);
    }
}
