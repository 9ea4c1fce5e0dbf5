//! What stops a run, and what is said.

use settlemate_reconcile::sample;

use crate::support::read;

#[track_caller]
fn assert_says(invoices: impl AsRef<[u8]>, payments: &str, calls: Option<&str>, expected: &str) {
    let message = read(invoices, payments, calls).err().expect(expected).to_string();
    assert!(message.starts_with(expected), "{message}");
}

#[test]
fn a_bad_invoice_is_named_with_its_field() {
    let cases = [
        (r#"{"invoice_id": "", "amount_due": 1}"#, "record 2: invoice_id is missing"),
        (r#"{"invoice_id": "b", "amount_due": null}"#, r#"record 2 ("b"): amount_due is missing"#),
        (r#"{"invoice_id": "b", "amount_due": -0.01}"#, r#"record 2 ("b"): amount_due "-0.01" is negative"#),
        (r#"{"invoice_id": "b", "amount_due": true}"#, r#"record 2 ("b"): amount_due "true" is not a number"#),
        (r#"{"invoice_id": "b", "amount_due": 1e20}"#, r#"record 2 ("b"): amount_due "1e20" has more than 20"#),
        (
            r#"{"invoice_id": "b", "amount_due": 1, "issued_at": "1/2/26"}"#,
            r#"record 2 ("b"): issued_at "1/2/26" is not"#,
        ),
        (r#"{"invoice_id": "b", "amount_due": 1, "amount_due": 2}"#, "record 2: amount_due is there twice"),
        (
            r#"{"invoice_id": "a", "amount_due": 2}"#,
            r#"record 2 ("a"): record 1 has the same invoice_id, but another amount_due"#,
        ),
        (r#"{"invoice_id": [1], "amount_due": 2}"#, r#"record 2 ("[1]"): invoice_id "[1]" is neither"#),
        (r#"{"invoice_id": "\u001b[2J"}"#, r#"record 2 ("\u{1b}[2J"): amount_due is missing"#),
        ("7", "record 2: expected a record"),
    ];
    for (record, expected) in cases {
        let invoices = format!(r#"[{{"invoice_id": "a", "amount_due": 1}}, {record}]"#);
        assert_says(invoices, "[]", None, &format!("invoices, {expected}"));
    }
}

#[test]
fn records_are_numbered_as_in_the_file_though_repeats_are_dropped() {
    let invoices = "invoice_id,amount_due\na,1\na,1\nb,1\na,1\nb,2";
    assert_says(invoices, "[]", None, r#"invoices, record 5 ("b"): record 3 has"#);
}

#[test]
fn receipts_and_calls_are_checked_even_where_they_count_for_nothing() {
    assert_says(
        "[]",
        r#"[{"payment_id": "p", "status": "failed"}]"#,
        None,
        r#"payments, record 1 ("p"): amount is missing"#,
    );
    assert_says("[]", r#"[{"amount": 1, "paid_at": 1783029999}]"#, None, "payments, record 1: paid_at");
    assert_says("[]", r#"[{"amount": 1, "log_index": 1.5}]"#, None, "payments, record 1: log_index");
    assert_says("[]", "[]", Some(r#"[{"invoice_id": 1}]"#), r#"calls, record 1 ("1"): status is missing"#);
    let call = r#"[{"invoice_id": 1, "status": "ok", "completed_at": "soon"}]"#;
    assert_says("[]", "[]", Some(call), r#"calls, record 1 ("1"): completed_at"#);
}

#[test]
fn a_file_of_the_wrong_kind_is_refused() {
    let cases: [(&[u8], &str); 10] = [
        (b" \n", "invoices: the file is empty"),
        (br#"{"payments": []}"#, r#"invoices: the file has no "invoices""#),
        (br#"{"invoices": null}"#, r#"invoices: "invoices" is not a list"#),
        (br#"{"invoices": [], "invoices": []}"#, r#"invoices: "invoices" is there twice"#),
        (b"[] []", "invoices: this is not valid JSON: there is more text"),
        (b"[\n{\"invoice_id\": 1,\n'amount_due': 1}]", "invoices, line 3, record 1: this is not valid JSON"),
        (b"[{\"invoice_id\": \"\xff\"}]", "invoices, line 1: the text is not valid UTF-8"),
        (b"PK\x03\x04", "invoices: this is a workbook"),
        (b"\x7fELF\0\0", "invoices: this is not a text file"),
        (b"invoice_id,total\na,1", "invoices: this is not JSON, and as CSV it has no column named amount_due"),
    ];
    cases.into_iter().for_each(|(bytes, expected)| assert_says(bytes, "[]", None, expected));
}

#[test]
fn a_file_cut_short_is_never_taken_for_a_smaller_batch() {
    let whole = sample::FILES[0].bytes.trim_ascii_end();
    for length in 0..whole.len() {
        assert!(read(&whole[..length], "[]", None).is_err(), "{length}");
    }
}

#[test]
fn damage_from_a_spreadsheet_is_named() {
    let cases = [
        (
            "1.23E+09,5,",
            r#"line 4, record 2 ("1.23E+09"): invoice_id "1.23E+09" is a number that a spreadsheet has rounded"#,
        ),
        ("b,1,000.50,x", r#"line 4, record 2 ("b"): the row has 4 cells, but the header has 3"#),
        ("b,\"12,50\",", r#"line 4, record 2 ("b"): amount_due "12,50" is not a number"#),
        ("Total,1,", r#"line 4, record 2 ("Total"): this row is a total"#),
        ("b,1,\"open\nc,1,", "line 4: a quotation mark opens here and is not closed"),
    ];
    for (row, expected) in cases {
        for newline in ["\n", "\r\n", "\r"] {
            let invoices = format!("invoice_id,amount_due,note\na,1,\n\n{row}\n").replace('\n', newline);
            assert_says(invoices, "[]", None, &format!("invoices, {expected}"));
        }
    }
    assert_says("invoice_id,amount_due,Amount Due\n", "[]", None, "invoices: two columns are named amount_due");
}

#[test]
fn an_endless_record_is_refused() {
    let long = "x".repeat(5 << 20);
    assert_says("[]", &format!(r#"[{{"amount": 1, "memo": "{long}"}}]"#), None, "payments, line 1: a record is longer");
    assert_says("[]", &format!("amount,memo\n1,{long}"), None, "payments, line 2: the row is longer");
}
