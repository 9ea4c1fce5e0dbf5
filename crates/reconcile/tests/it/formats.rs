//! One batch, saved in many ways.

use serde_json::{Value, json};
use settlemate_reconcile::{Source, Status, reconcile_files, saved};

use crate::support::{read, written};

const PAYMENTS: &str = r#"[{"invoice_id": "007", "amount": 12.5}]"#;
const FIRST: &str = r#"{"invoice_id": "007", "buyer": "Zoë's café, Ltd", "amount_due": 12.5}"#;
const SECOND: &str = r#"{"invoice_id": 8, "amount_due": "3"}"#;
const CSV: &str = "invoice_id,buyer,amount_due\n007,\"Zoë's café, Ltd\",12.50\n8,,3\n";

#[test]
fn every_way_of_saving_gives_one_report() {
    let expected = written(&read(format!("[{FIRST},{SECOND}]"), PAYMENTS, None).unwrap());
    let texts = [
        format!(r#"{{"invoices": [{FIRST}, {SECOND}]}}"#),
        format!(r#"{{"meta": {{"invoices": []}}, "payments": {PAYMENTS}, "invoices": [{FIRST}, {SECOND}], "count": 2}}"#),
        format!("\u{feff}\r\n{FIRST}\r\n\r\n{SECOND}"),
        format!("[{}, {SECOND}]", FIRST.replace('ë', "\\u00eb").replace("buyer", "b\\u0075yer")),
        CSV.to_owned(),
        format!("\u{feff}{}", CSV.replace('\n', "\r\n")),
        CSV.replace('\n', "\r"),
        "sep=;\nAmount Due;Invoice ID;BUYER;\n12.5;007;Zoë's café, Ltd;\n;;;\n3;8;NULL;".to_owned(),
        "Invoices, July\n\n\ninvoiceId\tamountDue\tbuyer\n=\"007\"\t 12.5 \tZoë's café, Ltd\ninvoiceId\tamountDue\tbuyer\n8\t3".to_owned(),
        format!("[Export] July\n{CSV}"),
    ];
    let utf16 = format!("\u{feff}{CSV}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(CSV).0.into_owned();
    for bytes in texts.into_iter().map(String::into_bytes).chain([utf16, windows]) {
        assert_eq!(written(&read(&bytes, PAYMENTS, None).unwrap()), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn one_line_or_none_is_json_lines_too() {
    let report =
        reconcile_files(Source::new("a", FIRST.as_bytes()), Source::new("none.jsonl", &b""[..]), None, None).unwrap();
    assert_eq!(report.entry("007").unwrap().status, Status::Unpaid);
}

#[test]
fn a_buyer_called_total_is_not_a_total() {
    assert_eq!(read("buyer,invoice_id,amount_due\nTotal,1,5", "[]", None).unwrap().summary().invoices, 1);
}

#[test]
fn an_orphan_from_csv_keeps_its_columns_and_spelling() {
    let report = read("[]", "Amount,Bank memo\n1.50,\"say \"\"hi\"\"\"\n", None).unwrap();
    assert_eq!(report.orphans()[0].written, r#"{"Amount":"1.50","Bank memo":"say \"hi\""}"#);
}

const MANY: usize = 15_000;

/// More than fits in memory at once, with text and nested lists that look like the start of a record.
fn many_payments() -> Vec<String> {
    let payment = |number: usize| {
        let decoys = vec![json!({"invoice_id": 0, "amount": 5}); number % 7];
        let memo = format!("é{}", "}, {".repeat(number % 90));
        json!({"amount": 1, "invoice_id": number, "lines": decoys, "memo": memo}).to_string()
    };
    (0..MANY).map(payment).collect()
}

#[test]
fn long_files_are_read_whole_and_in_order() {
    let invoices: String = (0..MANY).map(|number| format!("{number},1\n")).collect();
    let invoices = format!("invoice_id,amount_due\n{invoices}");
    let payments = many_payments();
    for payments in [format!(r#"{{"payments": [{}]}}"#, payments.join(",")), payments.join("\n")] {
        assert!(payments.len() > 4 << 20);
        let report = read(&invoices, payments, None).unwrap();
        assert_eq!(report.summary().by_status, [(Status::Reconciled, MANY)].into());
        let text = written(&report);
        let last = (MANY - 1).to_string();
        assert_eq!(saved::entry(Source::new("report", text.as_bytes()), &last).unwrap(), report.entry(&last));
        assert!(saved::entry(Source::new("report", &text.as_bytes()[..text.len() / 2]), &last).is_err());
        let saved: Value = serde_json::from_str(&text).unwrap();
        let ids = saved["ledger"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["invoice_id"].as_str().unwrap().parse::<usize>().unwrap());
        assert!(ids.eq(0..MANY));
    }
}

#[test]
fn the_first_bad_record_of_a_long_file_is_the_one_named() {
    let mut payments = many_payments();
    payments[MANY - 900] = r#"{"amount": -1}"#.to_owned();
    payments[MANY - 2] = "{".to_owned();
    let error = read("[]", payments.join("\n"), None).err().unwrap();
    assert_eq!(error.to_string(), r#"payments, line 14101, record 14101: amount "-1" is negative"#);
}

#[test]
fn a_saved_report_is_read_back_however_it_is_laid_out() {
    let invoices =
        json!([{"invoice_id": "a\"\n", "amount_due": 1, "buyer": "\u{1b}\\"}, {"invoice_id": "b", "amount_due": 1}]);
    let payments = json!([{"invoice_id": "b", "amount": 9e19}, {"invoice_id": "b", "amount": 9e19}, {"invoice_id": "c", "amount": 1}]);
    let report = read(invoices.to_string(), payments.to_string(), None).unwrap();
    let ours = written(&report);
    let reformatted = format!("{:#}", serde_json::from_str::<Value>(&ours).unwrap());
    for text in [&ours, &reformatted] {
        let source = || Source::new("report", text.as_bytes());
        assert_eq!(&saved::summary(source()).unwrap(), report.summary());
        for id in ["a\"\n", "b", "c"] {
            assert_eq!(saved::entry(source(), id).unwrap(), report.entry(id));
        }
    }
    assert!(report.entries().all(|entry| ours.contains(&serde_json::to_string(&entry).unwrap())));
}

#[test]
fn a_csv_file_larger_than_memory_holds_at_once_keeps_its_rows_and_line_numbers() {
    let rows = (0..60_000).map(|number| format!("inv-{number},5,\"{:é<40}\r\nsecond line\"\r\n", ""));
    let file = "invoice_id,amount_due,buyer\r\n".to_owned() + &rows.collect::<String>();
    assert_eq!(crate::support::read(&file, "[]", None).unwrap().summary().invoices, 60_000);
    let error = crate::support::read(file + "last,x,\r\n", "[]", None).err().unwrap().to_string();
    assert!(error.contains("line 120002, record 60001"), "{error}");
}
