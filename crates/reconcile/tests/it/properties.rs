//! Generated batches, with so few ids, hashes and days that they often collide.

use proptest::prelude::*;
use proptest::{collection, option, sample};
use serde_json::{Value, json};

use crate::reference::{self, Invoice, Receipt, number};
use crate::support::{report, seeded};

const ASSETS: &[&str] = &["USDC", "USDC", "USDC", "ETH"];
const NETWORKS: &[&str] = &["base", "base", "base", "polygon"];

fn invoices() -> impl Strategy<Value = Vec<Invoice>> {
    let fields =
        (0..4u32, sample::select(ASSETS), option::of(sample::select(NETWORKS)), option::of(2..5u32), any::<bool>());
    let invoice = fields.prop_map(|(due, asset, network, expires, is_delivered)| Invoice {
        due,
        asset,
        network,
        expires,
        is_delivered,
    });
    collection::vec(invoice, 0..6)
}

fn receipts() -> impl Strategy<Value = Vec<Receipt>> {
    let rail = (option::of(sample::select(ASSETS)), option::of(sample::select(NETWORKS)));
    let transfer = (option::of("[ab]"), option::weighted(0.7, 0..4u32), option::of(0..3u32));
    let rest = (option::weighted(0.9, 0..6usize), 0..4u32, prop::bool::weighted(0.85), option::of(1..5u32));
    let receipt = (rail, transfer, rest).prop_map(
        |((asset, network), (id, hash, log_index), (invoice, amount, is_settled, paid))| Receipt {
            id,
            invoice,
            amount,
            asset,
            network,
            hash,
            log_index,
            is_settled,
            paid,
        },
    );
    collection::vec(receipt, 0..14)
}

/// Ids that differ, so that the rules alone say which receipt is the original.
fn receipts_without_ties() -> impl Strategy<Value = Vec<Receipt>> {
    let named = |(place, receipt): (usize, Receipt)| Receipt { id: Some(format!("p{place}")), ..receipt };
    receipts().prop_map(move |receipts| receipts.into_iter().enumerate().map(named).collect::<Vec<_>>()).prop_shuffle()
}

fn write_invoices(invoices: &[Invoice]) -> Value {
    let write = |(number, invoice): (usize, &Invoice)| {
        json!({
            "invoice_id": number, "amount_due": invoice.due, "asset": invoice.asset.to_lowercase(),
            "network": invoice.network, "expires_at": invoice.expires.map(|day| format!("2026-07-0{day}")),
        })
    };
    invoices.iter().enumerate().map(write).collect()
}

fn write_calls(invoices: &[Invoice]) -> Vec<Value> {
    let calls = invoices.iter().enumerate().flat_map(|(number, invoice)| {
        ["failed", if invoice.is_delivered { "Completed" } else { "queued" }]
            .map(|status| json!({"invoice_id": number, "status": status}))
    });
    calls.collect()
}

/// The spelling depends on the amount, so that one thing is written in many ways.
fn write_receipt(receipt: &Receipt) -> Value {
    let pick = |spellings: [Value; 2]| spellings[receipt.amount as usize % 2].clone();
    json!({
        "payment_id": receipt.id, "invoice_id": receipt.invoice.map(|number| number.to_string()),
        "amount": pick([json!(receipt.amount), json!(format!("{}0e-1", receipt.amount))]), "asset": receipt.asset,
        "network": receipt.network.map(|name| pick([json!(name), json!(name.replace("base", "eip155:8453"))])),
        "tx_hash": receipt.hash.map(|hash| pick([json!(format!("0xab{hash}")), json!(format!("AB{hash}"))])),
        "log_index": receipt.log_index,
        "status": if receipt.is_settled { pick([json!(""), json!("Paid")]) } else { json!("reverted") },
        "paid_at": receipt.paid.map(|day| pick([json!(format!("2026-07-0{day}T20:00:00Z")), json!(format!("2026-07-0{}T06:00+10:00", day + 1))])),
    })
}

fn run(invoices: &[Invoice], receipts: &[Receipt], calls: Option<Vec<Value>>) -> Value {
    report(write_invoices(invoices), receipts.iter().map(write_receipt).collect(), calls.map(Value::from))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_report_is_the_references(invoices in invoices(), receipts in receipts_without_ties(), judges_delivery: bool) {
        let entry = |(number, invoice)| reference::entry(number, invoice, &receipts, judges_delivery);
        let ledger: Vec<Value> = invoices.iter().enumerate().map(entry).collect();
        let orphans = receipts.iter().filter(|receipt| receipt.invoice.is_none_or(|number| number >= invoices.len()));
        let orphans: Vec<Value> = orphans.map(write_receipt).collect();
        prop_assert_eq!(
            run(&invoices, &receipts, judges_delivery.then(|| write_calls(&invoices))),
            json!({"summary": reference::summary(&ledger), "ledger": ledger, "orphan_payments": orphans})
        );
    }

    #[test]
    fn shuffling_changes_nothing(
        invoices in invoices(),
        (receipts, shuffled) in receipts().prop_flat_map(|receipts| (Just(receipts.clone()), Just(receipts).prop_shuffle())),
    ) {
        let before = run(&invoices, &receipts, Some(write_calls(&invoices)));
        let after = run(&invoices, &shuffled, Some(write_calls(&invoices).into_iter().rev().collect()));
        prop_assert_eq!((&before["summary"], &before["ledger"]), (&after["summary"], &after["ledger"]));
    }

    /// Each receipt's amount is a bit of its own, so a sum shows which receipts are in it.
    #[test]
    fn every_receipt_lands_in_exactly_one_place(invoices in invoices(), mut receipts in receipts_without_ties()) {
        receipts.iter_mut().enumerate().for_each(|(bit, receipt)| receipt.amount = 1 << bit);
        let report = run(&invoices, &receipts, None);
        let amount_of = |id: &Value| u64::from(receipts.iter().find(|receipt| json!(receipt.id) == *id).unwrap().amount);
        let list = |value: &Value| value.as_array().unwrap().clone();
        let mut places: Vec<u64> = list(&report["orphan_payments"]).iter().map(|orphan| amount_of(&orphan["payment_id"])).collect();
        for entry in list(&report["ledger"]) {
            places.push(number(&entry["amount_paid"]));
            places.extend(entry["amount_uncredited"].as_object().unwrap().values().map(number));
            let unsettled = list(&entry["findings"]).into_iter().filter(|finding| finding["kind"] == "not_settled");
            places.extend(unsettled.map(|finding| amount_of(&finding["payment_id"])));
        }
        for receipt in &receipts {
            prop_assert_eq!(places.iter().filter(|&&sum| sum & u64::from(receipt.amount) != 0).count(), 1);
        }
    }
}
