//! Files that a spreadsheet or a person has edited and saved.

use settlemate_importer::{ImportError, MAX_CELL_CHARS, MAX_FILE_BYTES, MAX_ROW_BYTES, Options, read};

use crate::{HEADER, SAMPLE, accepted, assert_noted, assert_refused, owing};

const ROW: &str = "Acme,1,27/03/2027,10";

#[test]
fn encodings_and_line_ends_change_nothing() {
    let utf16: Vec<u8> = format!("\u{FEFF}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        utf16,
        encoding_rs::WINDOWS_1252.encode(SAMPLE).0.into_owned(),
        format!("\u{FEFF}{SAMPLE}").into_bytes(),
        SAMPLE.replace('\n', "\r\n").into_bytes(),
        SAMPLE.replace('\n', "\r").into_bytes(),
        SAMPLE.trim_end().into(),
    ] {
        assert_eq!(accepted(bytes), accepted(SAMPLE));
    }
}

#[test]
fn titles_gaps_and_totals_are_passed_over() {
    let export = accepted(
        "sep=;\nUnpaid invoices, March;;;\n\n CUSTOMER ;invoice_number;DueDate;Amount\n;;;\n\
         Total Tools;1;27/03/2027;10\nTotal for Total Tools;;;10\n\
         CUSTOMER;invoice_number;DueDate;Amount\nAcme;2;27/03/2027;20\n;;;30\nPrinted 1 April\n",
    );
    assert_eq!(owing(&export), [1_000, 2_000]);
    assert_eq!((export.invoices[0].line, export.invoices[1].line), (6, 9));
    assert_noted(&export, "Line 7: a row of totals");
    assert_noted(&export, "Line 10: a closing row");
}

#[test]
fn a_row_with_gaps_is_not_mistaken_for_a_total() {
    assert_refused(format!("{HEADER}\n{ROW}\nTotal Tools,,,10\n"), &["Line 3"]);
    assert_refused(format!("{HEADER}\n,,,10\n{ROW}\n"), &["Line 2"]);
    assert_refused(format!("{HEADER}\n{ROW}\nAcme;2;27/03/2027;10\n"), &["Line 3", "all that the row has"]);
}

#[test]
fn a_stray_separator_never_shifts_an_amount() {
    assert_refused(format!("{HEADER}\nAcme,2,27/03/2027,1,234.50\n"), &["Line 2", "more cells"]);
    assert_refused(format!("{HEADER},Notes\n{ROW},\nAcme,2,27/03/2027,1,234.50,\n"), &["Line 3", "more cells"]);
    assert_eq!(owing(&accepted(format!("{HEADER}\n{ROW},\n"))), [1_000]);
}

#[test]
fn a_row_cut_short_is_not_taken_as_unpaid() {
    assert_refused(format!("{HEADER},Amount paid\n{ROW}"), &["Line 2", "cut short"]);
}

#[test]
fn a_stray_quote_never_swallows_rows() {
    for last in ["plain", "\"quoted\""] {
        let file = format!("{HEADER},Description\n{ROW},\"open\nAcme,2,27/03/2027,10,{last}\n");
        assert_refused(file, &["Line 2", "quotation mark"]);
    }
    let export =
        accepted(format!("{HEADER},Description\n{ROW},\"two\n\"\"lines\"\"\"\nAcme,2,27/03/2027,10,12\" pipe\n"));
    let read: Vec<_> = export.invoices.iter().map(|invoice| (invoice.line, invoice.description.as_str())).collect();
    assert_eq!(read, [(2, "two \"lines\""), (4, "12\" pipe")]);
}

#[test]
fn other_kinds_of_file_say_what_to_do() {
    assert_refused(b"PK\x03\x04\x14\x00", &["not an XLSX workbook", "CSV"]);
    assert_refused(b"%PDF-1.7", &["PDF", "as CSV"]);
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0", &["not plain text"]);
    assert_refused("Dear Sir\nPlease pay\n", &["no columns"]);
    assert_refused(ROW, &["add a first row"]);
    assert_refused("", &["no invoices"]);
    assert_refused(HEADER, &["no invoices"]);
}

#[test]
fn limits_are_stated() {
    assert_eq!(read(&vec![0; MAX_FILE_BYTES + 1], &Options::default()), Err(ImportError::TooLarge));
    for excess in ["x".repeat(MAX_CELL_CHARS + 1), ",".repeat(3 * MAX_ROW_BYTES)] {
        assert_refused(format!("{HEADER},Notes\n{ROW},{excess}\n"), &["Line 2", "longer than the limit"]);
    }
}

#[test]
fn long_lists_of_faults_are_counted() {
    assert_refused(format!("{HEADER}\n{}", "Acme,1,soon,10\n".repeat(25)), &["25 rows", "Line 21", "and 5 more"]);
    assert_noted(&accepted(format!("{HEADER}\n{}", format!("{ROW}\n").repeat(14))), "and 3 more repeated rows");
}
