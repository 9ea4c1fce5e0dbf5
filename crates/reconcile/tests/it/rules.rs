//! Each rule, at its edges.

use serde_json::{Value, json};

use crate::support::{entry, read, report, statuses, verdict, written};

const RECONCILED: &str = "reconciled: paid 10, none 0";

fn paid_with(receipts: Value) -> String {
    verdict(&entry(json!({}), receipts, None))
}

fn invoices(ids: &[&str]) -> Value {
    ids.iter().map(|id| json!({"invoice_id": id, "amount_due": 1})).collect()
}

#[test]
fn the_report_has_the_documented_shape() {
    let found = report(
        json!({"invoices": [{"invoice_id": "x", "buyer": "b", "amount_due": 25.0, "asset": "usdc", "network": "EIP155:10"}]}),
        json!({"payments": [{"payment_id": "p", "invoice_id": "x", "amount": "0.0100", "asset": " eth "}]}),
        Some(json!({"service_calls": [{"invoice_id": "x", "status": " OK "}]})),
    );
    let expected = json!({
        "summary": {
            "invoices": 1, "escalations": 1, "by_status": {"wrong_asset": 1},
            "amount_at_risk_by_asset": {"USDC": {"owed": "25", "held": "0"}},
            "amount_uncredited_by_asset": {"ETH": "0.01"},
        },
        "ledger": [{
            "invoice_id": "x", "buyer": "b", "asset": "USDC", "network": "optimism", "status": "wrong_asset",
            "escalation_required": true, "delivered": true, "amount_due": "25", "amount_paid": "0",
            "amount_uncredited": {"ETH": "0.01"}, "amount_at_risk": "25", "risk_direction": "owed",
            "findings": [{"kind": "wrong_asset", "payment_id": "p"}, {"kind": "unpaid"}],
        }],
        "orphan_payments": [],
    });
    assert_eq!(found, expected);
}

#[test]
fn amounts_are_exact() {
    let tenths = entry(json!({"amount_due": 0.3}), json!([{"amount": 0.1}, {"amount": "2e-1"}]), None);
    assert_eq!(verdict(&tenths), "reconciled: paid 0.3, none 0");
    assert_eq!(
        paid_with(json!([{"amount": "9.999999999999999999"}])),
        "underpaid: paid 9.999999999999999999, owed 0.000000000000000001"
    );
    let largest = vec![json!({"amount": "99999999999999999999.999999999999999999"}); 5];
    assert_eq!(
        paid_with(largest.into()),
        "overpaid: paid 499999999999999999999.999999999999999995, held 499999999999999999989.999999999999999995"
    );
}

#[test]
fn one_hash_in_three_spellings_is_credited_once() {
    let receipts = [("a", "0xabab"), ("b", "0XABAB"), ("c", "abab ")];
    let mut receipts =
        receipts.map(|(id, hash)| json!({"invoice_id": id, "payment_id": id, "amount": 1, "tx_hash": hash}));
    for _ in 0..3 {
        receipts.rotate_left(1);
        let report = report(invoices(&["a", "b", "c"]), json!(receipts), None);
        assert_eq!(statuses(&report), ["reconciled", "duplicate_payment", "duplicate_payment"]);
    }
}

#[test]
fn other_hashes_are_compared_exactly() {
    assert_eq!(paid_with(json!([{"amount": 5, "tx_hash": "5VERv8"}, {"amount": 5, "tx_hash": "5verv8"}])), RECONCILED);
}

#[test]
fn log_indexes_separate_transfers_only_where_both_state_one() {
    let logs = |indexes: Value| {
        let receipts =
            indexes.as_array().unwrap().iter().map(|index| json!({"amount": 5, "tx_hash": "0xff", "log_index": index}));
        paid_with(receipts.collect())
    };
    assert_eq!(logs(json!([4, 9, "9"])), "duplicate_payment: paid 10, held 5");
    assert_eq!(logs(json!([0, 26, "0x1A"])), "duplicate_payment: paid 10, held 5");
    assert_eq!(logs(json!([4, null, 9])), "duplicate_payment: paid 10, held 5");
    assert_eq!(logs(json!([null, 4, 9])), "duplicate_payment+duplicate_payment+underpaid: paid 5, owed 5");
    let no_hash = json!([{"payment_id": 7, "log_index": 1}, {"payment_id": "7", "log_index": 2}]);
    assert_eq!(paid_with(no_hash), "duplicate_payment: paid 10, held 10");
}

#[test]
fn the_earliest_receipt_is_the_original() {
    let duplicate = |first: Value, second: Value| {
        let receipts = json!([{"tx_hash": "ff", "paid_at": first}, {"tx_hash": "ff", "paid_at": second}]);
        entry(json!({}), receipts, None)["findings"][0]["payment_id"].clone()
    };
    assert_eq!(duplicate(json!("2026-07-01T01:00:00Z"), json!("2026-07-01T10:00:00+10:00")), "p0");
    assert_eq!(duplicate(json!(""), json!("2099-01-01")), "p0");
    assert_eq!(duplicate(json!("2026-07-01"), json!("2026-07-01T00:00")), "p1");
}

#[test]
fn an_orphan_can_be_the_original_but_an_unsettled_receipt_cannot() {
    let after =
        |first: Value| paid_with(json!([crate::support::with(json!({"tx_hash": "ff"}), &first), {"tx_hash": "ff"}]));
    assert_eq!(after(json!({"invoice_id": "gone"})), "duplicate_payment+unpaid: paid 0, owed 10");
    assert_eq!(after(json!({"status": "pending", "asset": "ETH"})), "not_settled: paid 10, none 0");
}

#[test]
fn receipts_with_no_hash_or_id_are_never_duplicates() {
    assert_eq!(paid_with(json!([{"payment_id": "", "amount": 5}, {"payment_id": null, "amount": 5}])), RECONCILED);
}

#[test]
fn networks_have_two_names_and_are_compared_only_where_stated() {
    assert_eq!(paid_with(json!([{"network": "eip155:8453"}])), RECONCILED);
    assert_eq!(paid_with(json!([{"network": "eip155:84532"}])), "wrong_network+unpaid: paid 0, owed 10");
    for (name, chain) in
        [("ethereum", 1), ("optimism", 10), ("polygon", 137), ("arbitrum", 42161), ("Base-Sepolia", 84532)]
    {
        let entry = entry(json!({"network": format!("eip155:{chain}")}), json!([{"network": name}]), None);
        assert_eq!(verdict(&entry), RECONCILED);
    }
    let silent = entry(json!({"asset": "", "network": null}), json!([{"asset": "ETH", "network": "x"}]), None);
    assert_eq!(verdict(&silent), RECONCILED);
}

#[test]
fn paying_exactly_at_expiry_is_on_time() {
    let is_late = |expires_at: &str, paid_at: &str| {
        entry(json!({"expires_at": expires_at}), json!([{"paid_at": paid_at}]), None)["status"] == "paid_after_expiry"
    };
    assert!(!is_late("2026-07-01T00:00:00Z", "2026-07-01T10:00:00+10:00"));
    assert!(is_late("2026-07-01T00:00:00", "2026-07-01T00:00:00.000000001Z"));
    assert!(!is_late("2026-07-01", "2026-07-01T23:59:59.999999999Z"));
    assert!(is_late("2026-07-01", "2026-07-02"));
    assert!(is_late("2026-07-01", "2026-07-01T20:00:00-05:00"));
    assert!(is_late("2026-07-01+10:00", "2026-07-01T14:00:00Z"));
    assert!(!is_late("2026-07-01+10:00", "2026-07-01T13:59:59Z"));
    assert!(!is_late("9999-12-31", "2026-07-01"));
    assert!(!is_late("2026-07-01", ""));
}

#[test]
fn a_receipt_with_many_faults_has_many_findings_and_is_counted_once() {
    let receipts = json!([{"tx_hash": "ff", "paid_at": "2026-01-01"}, {"tx_hash": "ff", "asset": "dai", "network": "x", "paid_at": "2027-01-01"}]);
    let entry = entry(json!({"expires_at": "2026-07-01"}), receipts, None);
    assert_eq!(verdict(&entry), "wrong_asset+wrong_network+duplicate_payment+paid_after_expiry: paid 10, none 0");
    assert_eq!(entry["amount_uncredited"], json!({"DAI": "10"}));
}

#[test]
fn exposure_is_owed_or_held() {
    let twice = entry(
        json!({"amount_due": 2}),
        json!([{"amount": 2, "tx_hash": "01"}, {"amount": 2, "tx_hash": "02"}]),
        Some(true),
    );
    assert_eq!(verdict(&twice), "overpaid: paid 4, held 2");
    let undelivered = |receipts: Value| verdict(&entry(json!({}), receipts, Some(false)));
    assert_eq!(undelivered(json!([{}])), "paid_not_delivered: paid 10, held 10");
    assert_eq!(undelivered(json!([{"amount": 4}])), "underpaid: paid 4, owed 6");
    assert_eq!(
        undelivered(json!([{"amount": 12}, {"amount": 3, "network": "x"}])),
        "wrong_network+overpaid+paid_not_delivered: paid 12, held 15"
    );
    assert_eq!(verdict(&entry(json!({"amount_due": 0}), json!([]), None)), "reconciled: paid 0, none 0");
}

#[test]
fn an_invoice_with_no_asset_never_adds_two_assets_together() {
    let held = |assets: [&str; 2]| {
        let receipts =
            json!([{"tx_hash": "ff"}, {"tx_hash": "ff", "asset": assets[0]}, {"tx_hash": "ff", "asset": assets[1]}]);
        entry(json!({"asset": null}), receipts, None)["amount_at_risk"].clone()
    };
    assert_eq!(held(["", "USDC"]), "20");
    assert_eq!(held(["ETH", "USDC"]), "0");
}

#[test]
fn orphans_are_repeated_as_they_were_written() {
    let orphans = [
        r#"{ "amount": 1.50, "x": [1E3, {"y": "\u00e9"}], "invoice_id": "gone" }"#,
        r#"{"status":"failed","amount":"1e2"}"#,
    ];
    let report = read("[]", format!("[{}]", orphans.join(",")), None).unwrap();
    assert!(written(&report).ends_with(&format!("[\n    {},\n    {}\n  ]\n}}\n", orphans[0], orphans[1])));
    assert_eq!(report.summary(), &Default::default());
}

#[test]
fn an_id_may_be_a_number() {
    let invoices =
        r#"[{"invoice_id": 1001, "amount_due": 2}, {"invoice_id": 123456789012345678901234567890, "amount_due": 1}]"#;
    let payments = r#"[{"invoice_id": "1001", "amount": 1}, {"invoice_id": 1001.0, "amount": 1}, {"invoice_id": "01001", "amount": 1},
        {"invoice_id": "123456789012345678901234567890", "amount": 1}]"#;
    let report = read(invoices, payments, None).unwrap();
    assert!(report.entries().all(|entry| entry.findings.is_empty()));
    assert_eq!(report.orphans().len(), 1);
}

#[test]
fn an_invoice_given_twice_alike_has_one_entry() {
    let twice = json!([{"invoice_id": 1, "amount_due": 1, "asset": "eth"}, {"invoice_id": "1", "amount_due": "1.0", "asset": "ETH", "x": 1}]);
    assert_eq!(statuses(&report(twice, json!([]), None)), ["unpaid"]);
}

#[test]
fn a_network_is_the_same_by_its_id() {
    for (name, id, expected) in [
        ("solana", "solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp", "reconciled"),
        ("Avalanche", "eip155:43114", "reconciled"),
        ("polygon-amoy", "eip155:80002", "reconciled"),
        ("solana", "solana:EtWTRABZaYq6iMfeYKouRu166VU2xqa1", "wrong_network"),
        ("avalanche", "eip155:43113", "wrong_network"),
    ] {
        assert_eq!(entry(json!({"network": name}), json!([{"network": id}]), None)["status"], expected, "{id}");
    }
}
