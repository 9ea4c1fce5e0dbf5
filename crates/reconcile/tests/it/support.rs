//! Helpers that build batches and read their reports.

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use settlemate_reconcile::{Error, Report, Source, reconcile_files};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn read(invoices: impl AsRef<[u8]>, payments: impl AsRef<[u8]>, calls: Option<&str>) -> Result<Report, Error> {
    let calls = calls.map(|calls| Source::new("calls", calls.as_bytes()));
    reconcile_files(Source::new("invoices", invoices.as_ref()), Source::new("payments", payments.as_ref()), calls, None)
}

pub fn written(report: &Report) -> String {
    let mut bytes: Vec<u8> = Vec::new();
    report.write_json(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn report(invoices: Value, payments: Value, calls: Option<Value>) -> Value {
    let calls = calls.map(|calls| calls.to_string());
    serde_json::from_str(&written(&read(invoices.to_string(), payments.to_string(), calls.as_deref()).unwrap()))
        .unwrap()
}

/// `base` with the members of `changes`.
pub fn with(mut base: Value, changes: &Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// The entry for an invoice of 10 USDC on Base, and receipts that pay it in full, each with some changes.
pub fn entry(invoice: Value, receipts: Value, delivered: Option<bool>) -> Value {
    let invoice = with(json!({"invoice_id": "a", "amount_due": 10, "asset": "USDC", "network": "base"}), &invoice);
    let receipts = receipts.as_array().unwrap().iter().enumerate().map(|(number, changes)| {
        with(json!({"payment_id": format!("p{number}"), "invoice_id": "a", "amount": 10}), changes)
    });
    let calls = delivered.map(|is| json!([{"invoice_id": "a", "status": if is { "delivered" } else { "failed" }}]));
    report(json!([invoice]), receipts.collect(), calls)["ledger"][0].clone()
}

/// Like `underpaid+not_settled: paid 4, owed 6`.
pub fn verdict(entry: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let kinds: Vec<String> =
        entry["findings"].as_array().unwrap().iter().map(|finding| text(&finding["kind"])).collect();
    let [paid, direction, risk] = ["amount_paid", "risk_direction", "amount_at_risk"].map(|key| text(&entry[key]));
    format!(
        "{}: paid {paid}, {direction} {risk}",
        if kinds.is_empty() { text(&entry["status"]) } else { kinds.join("+") }
    )
}

pub fn statuses(report: &Value) -> Vec<&str> {
    report["ledger"].as_array().unwrap().iter().map(|entry| entry["status"].as_str().unwrap()).collect()
}
