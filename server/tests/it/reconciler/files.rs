use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::Value;
use settlemate_reconcile::{reconcile_files, sample};

use super::folder::{Folder, REPORT};

const SUMMARY: &str = "\
10 invoices, of which 7 need a person.

Status               Invoices   Needs a person
wrong_asset                 1              yes
wrong_network               1              yes
duplicate_payment           1              yes
paid_after_expiry           1              yes
unpaid                      1               no
underpaid                   1              yes
overpaid                    1              yes
paid_not_delivered          1              yes
reconciled                  2               no

Asset      Owed   Held   Not credited
ETH       0.005      0          0.015
USDC    127.5       40         35.5
";

#[test]
fn the_sample_is_reconciled_summarised_and_explained() {
    let folder = Folder::with_sample();
    let ran = folder.run("reconcile");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    assert!(ran.out.starts_with(SUMMARY) && ran.out.contains("1 receipt matched no invoice"), "{}", ran.out);
    assert_eq!(folder.run("status").out, SUMMARY);

    let [invoices, payments, calls] = sample::FILES.map(sample::File::source);
    let mut expected: Vec<u8> = Vec::new();
    reconcile_files(invoices, payments, Some(calls), None).unwrap().write_json(&mut expected).unwrap();
    assert_eq!(folder.read(REPORT).as_bytes(), expected);

    let report: Value = serde_json::from_slice(&expected).unwrap();
    for command in ["reconcile --json", "status --json", "run --once --json"] {
        assert_eq!(folder.run(command).json(), report["summary"]);
    }
    let told = folder.run("explain --invoice-id inv-1003").out;
    for words in ["wrong_asset, needs a person", "0.015 ETH", "pay-04", "40 USDC is still owed", "Return the other"] {
        assert!(told.contains(words), "{told}");
    }
    let explained = folder.run("explain --invoice-id inv-1009 --json").json();
    assert_eq!(explained["status"], "overpaid");
    assert_eq!(explained["explanation"]["actions"][0], "Refund the extra 2 USDC, or keep it as credit.");
}

#[test]
fn only_an_escalation_exits_with_one() {
    let folder = Folder::with_sample();
    assert_eq!(folder.run("reconcile --fail-on-escalation").code, 1);
    assert!(folder.path(REPORT).exists());
    folder.write("none.json", "[]");
    assert_eq!(folder.run("reconcile --fail-on-escalation --payments none.json").code, 0);

    let failures = [
        ("reconcile --fail-on-escalation --payments gone.json", "gone.json could not be read"),
        ("reconcile --fail-on-escalation --service-calls gone.json", "gone.json could not be read"),
        ("reconcile --fail-on-escalation --payments data", "data: Is a directory"),
        ("reconcile --fail-on-escalation --out data", "not an ordinary file"),
        ("reconcile --fail-on-escalation --out none.json/report.json", "could not be written"),
        ("reconcile --out ./data/payments.json", "is one of the input files"),
        ("run --once --invoices data/payments.json", "has no \"invoices\""),
        ("status --report none.json", "not a reconciliation report"),
        ("explain --invoice-id inv-999", "has no invoice \"inv-999\""),
    ];
    failures.into_iter().for_each(|(command, message)| folder.run(command).assert_warned(2, message));
}

#[test]
fn bad_input_leaves_the_earlier_report_as_it_was() {
    let folder = Folder::with_sample();
    folder.run("reconcile");
    let before = folder.read(REPORT);
    folder.write("data/payments.json", &folder.read("data/payments.json").replace("\"0.2\"", "\"-0.2\""));
    let ran = folder.run("reconcile");
    ran.assert_warned(2, r#"data/payments.json, line 23, record 3 ("pay-03"): amount "-0.2" is negative"#);
    assert_eq!((folder.read(REPORT), ran.out), (before, String::new()));
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 2, "only the report and the counted transfers");
}

#[test]
fn the_default_calls_go_only_with_the_default_invoices() {
    let folder = Folder::with_sample();
    let delivered = |command: &str| {
        assert_eq!(folder.run(command).code, 0);
        folder.run("explain --invoice-id inv-1001 --json").json()["delivered"].clone()
    };
    assert_eq!(delivered("reconcile --invoices data/invoices.json --payments data/payments.json"), Value::Null);
    assert_eq!(delivered("reconcile"), true);
    fs::remove_file(folder.path("data/service_calls.json")).unwrap();
    assert_eq!(delivered("reconcile"), Value::Null);
    folder.write("data/service_calls.csv", "invoice_id,status\ninv-1001,failed\n");
    assert_eq!(delivered("reconcile"), false);
}

#[test]
fn a_report_keeps_its_link_and_its_permissions() {
    let folder = Folder::with_sample();
    folder.write("private.json", "");
    fs::set_permissions(folder.path("private.json"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private.json", folder.path("latest.json")).unwrap();
    assert_eq!(folder.run("reconcile --out latest.json").code, 0);
    assert!(folder.read("private.json").contains("inv-1001"));
    assert_eq!(folder.path("private.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn the_sample_never_replaces_or_hides_real_files() {
    let folder = Folder::with_sample();
    assert_eq!(folder.run("init-sample").code, 0);
    folder.write("data/payments.json", "[]");
    folder.run("init-sample").assert_warned(2, "data/payments.json is already there");
    assert_eq!(folder.read("data/payments.json"), "[]");
    assert_eq!(folder.run("init-sample --force").code, 0);
    folder.write("bin/invoices.csv", "invoice_id,amount_due");
    folder.run("init-sample --dir bin").assert_warned(2, "bin/invoices.csv is already there");
}

#[test]
fn a_files_text_cannot_drive_the_terminal() {
    let folder = Folder::with_sample();
    folder.write(
        "data/invoices.json",
        r#"[{"invoice_id": "a", "amount_due": 1, "asset": "\u001b[2J", "buyer": "\u009b\r"}]"#,
    );
    for command in ["reconcile", "status", "explain --invoice-id a", "explain --invoice-id a --json"] {
        let out = folder.run(command).out;
        assert!(out.contains("\\u001b[2J") && !out.contains(['\u{1b}', '\u{9b}', '\r']), "{out}");
    }
}

#[test]
fn a_transfer_is_counted_once_among_the_reports_in_a_folder() {
    let folder = Folder::with_sample();
    let reconcile = |invoice: &str| {
        folder.write("invoices.csv", &format!("invoice_id,amount_due\n{invoice},5\n"));
        folder.write("payments.csv", &format!("invoice_id,amount,tx_hash\n{invoice},5,0xab\n"));
        folder
            .run(&format!("reconcile --invoices invoices.csv --payments payments.csv --out out/{invoice}.json --json"))
    };
    let statuses = ["jan", "feb", "jan"].map(|invoice| reconcile(invoice).json()["by_status"].to_string());
    assert_eq!(statuses, [r#"{"reconciled":1}"#, r#"{"duplicate_payment":1}"#, r#"{"reconciled":1}"#]);

    folder.write("out/counted-transfers.bin", "?");
    reconcile("feb").assert_warned(2, "counted-transfers.bin is damaged");
}
