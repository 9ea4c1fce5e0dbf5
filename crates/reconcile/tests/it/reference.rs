//! The rules again, as slowly and plainly as they can be put. Amounts are whole numbers and times are days.

use std::collections::BTreeMap;

use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Invoice {
    pub due: u32,
    pub asset: &'static str,
    pub network: Option<&'static str>,
    pub expires: Option<u32>,
    pub is_delivered: bool,
}

#[derive(Clone, Debug)]
pub struct Receipt {
    pub id: Option<String>,
    pub invoice: Option<usize>,
    pub amount: u32,
    pub asset: Option<&'static str>,
    pub network: Option<&'static str>,
    pub hash: Option<u32>,
    pub log_index: Option<u32>,
    pub is_settled: bool,
    pub paid: Option<u32>,
}

const ROWS: [&str; 8] = [
    "wrong_asset",
    "wrong_network",
    "duplicate_payment",
    "paid_after_expiry",
    "unpaid",
    "underpaid",
    "overpaid",
    "paid_not_delivered",
];

fn is_one_transfer(a: &Receipt, b: &Receipt) -> bool {
    match (a.hash, b.hash) {
        (Some(x), Some(y)) => x == y && (a.log_index.is_none() || b.log_index.is_none() || a.log_index == b.log_index),
        (None, None) => a.id.is_some() && a.id == b.id,
        _ => false,
    }
}

/// Each receipt, earliest first, and whether it is a duplicate.
fn in_order(receipts: &[Receipt]) -> Vec<(&Receipt, bool)> {
    let mut sorted: Vec<&Receipt> = receipts.iter().collect();
    sorted.sort_by_key(|receipt| (receipt.paid.unwrap_or(u32::MAX), receipt.id.clone()));
    let mut seen: Vec<(&Receipt, bool)> = Vec::new();
    for receipt in sorted {
        let mut originals = seen.iter().filter(|(earlier, is_duplicate)| earlier.is_settled && !is_duplicate);
        seen.push((receipt, originals.any(|(original, _)| is_one_transfer(original, receipt))));
    }
    seen
}

pub fn entry(number: usize, invoice: &Invoice, receipts: &[Receipt], judges_delivery: bool) -> Value {
    let mut findings: Vec<Value> = Vec::new();
    let mut paid = 0;
    let mut uncredited: BTreeMap<&str, u32> = BTreeMap::new();
    for (receipt, is_duplicate) in in_order(receipts).into_iter().filter(|(receipt, _)| receipt.invoice == Some(number))
    {
        let faults = [
            receipt.asset.is_some_and(|asset| asset != invoice.asset),
            receipt.network.is_some() && invoice.network.is_some() && receipt.network != invoice.network,
            is_duplicate,
            receipt.paid.is_some() && invoice.expires.is_some() && receipt.paid > invoice.expires,
        ];
        if !receipt.is_settled {
            findings.push(json!({"kind": "not_settled", "payment_id": receipt.id}));
        } else if faults.contains(&true) {
            *uncredited.entry(receipt.asset.unwrap_or(invoice.asset)).or_default() += receipt.amount;
            let kinds = ROWS.iter().zip(faults).filter(|(_, holds)| *holds);
            findings.extend(kinds.map(|(kind, _)| json!({"kind": kind, "payment_id": receipt.id})));
        } else {
            paid += receipt.amount;
        }
    }
    let (due, is_undelivered) = (invoice.due, judges_delivery && !invoice.is_delivered);
    let balance = [due > 0 && paid == 0, paid > 0 && paid < due, paid > due, paid >= due && is_undelivered];
    findings.extend(ROWS[4..].iter().zip(balance).filter(|(_, holds)| *holds).map(|(kind, _)| json!({"kind": kind})));
    findings.sort_by_key(|finding| ROWS.iter().position(|row| finding["kind"] == *row).unwrap_or(ROWS.len()));

    let status =
        ROWS.into_iter().find(|row| findings.iter().any(|finding| finding["kind"] == *row)).unwrap_or("reconciled");
    let own = uncredited.get(invoice.asset).copied().unwrap_or(0);
    let (risk, direction) = match () {
        () if paid < due => (due - paid, "owed"),
        () if is_undelivered => (own + paid, "held"),
        () => (own + paid - due, "held"),
    };
    let uncredited: BTreeMap<&str, String> = uncredited.iter().map(|(asset, sum)| (*asset, sum.to_string())).collect();
    json!({
        "invoice_id": number.to_string(), "buyer": null, "asset": invoice.asset, "network": invoice.network,
        "status": status, "escalation_required": status != "unpaid" && status != "reconciled",
        "delivered": judges_delivery.then_some(invoice.is_delivered), "amount_due": due.to_string(),
        "amount_paid": paid.to_string(), "amount_uncredited": uncredited, "amount_at_risk": risk.to_string(),
        "risk_direction": if risk == 0 { "none" } else { direction }, "findings": findings,
    })
}

pub fn number(amount: &Value) -> u64 {
    amount.as_str().map_or(amount.as_u64().unwrap_or(0), |text| text.parse().unwrap())
}

pub fn summary(ledger: &[Value]) -> Value {
    let add = |total: &mut Value, amount: &Value| *total = (number(total) + number(amount)).to_string().into();
    let (mut by_status, mut at_risk, mut uncredited) = (json!({}), json!({}), json!({}));
    for entry in ledger {
        let [status, asset, direction] = ["status", "asset", "risk_direction"].map(|key| entry[key].as_str().unwrap());
        by_status[status] = (number(&by_status[status]) + 1).into();
        if direction != "none" {
            for side in ["owed", "held"] {
                add(&mut at_risk[asset][side], if side == direction { &entry["amount_at_risk"] } else { &Value::Null });
            }
        }
        entry["amount_uncredited"]
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(asset, sum)| add(&mut uncredited[asset], sum));
    }
    json!({
        "invoices": ledger.len(), "escalations": ledger.iter().filter(|entry| entry["escalation_required"] == true).count(),
        "by_status": by_status, "amount_at_risk_by_asset": at_risk, "amount_uncredited_by_asset": uncredited,
    })
}
