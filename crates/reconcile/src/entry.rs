//! Works out one invoice's status, findings and amount at risk.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use settlemate_domain::words;

use crate::allocation::Allocation;
use crate::{Amount, FindingKind, Invoice, Status, Text, UNSPECIFIED_ASSET};

words! {
    /// Whether the amount at risk is owed by the buyer, or is held and may have to go back.
    pub enum RiskDirection { Owed, Held, None }
}

/// Something wrong with an invoice, and the receipt that caused it, if one did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub payment_id: Option<Text>,
}

/// The result for one invoice. `write.rs` writes the same fields by hand, so change both together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub invoice_id: Text,
    pub buyer: Option<Text>,
    pub asset: Option<Text>,
    pub network: Option<Text>,
    pub status: Status,
    pub escalation_required: bool,
    /// `None` where delivery is not judged.
    pub delivered: Option<bool>,
    pub amount_due: Amount,
    pub amount_paid: Amount,
    /// By asset.
    pub amount_uncredited: BTreeMap<Text, Amount>,
    pub amount_at_risk: Amount,
    pub risk_direction: RiskDirection,
    pub findings: Vec<Finding>,
}

impl Entry {
    /// `not_credited` are the invoice's receipts that were not credited, earliest first.
    pub(crate) fn new(invoice: &Invoice, paid: Amount, not_credited: &[Allocation], delivered: Option<bool>) -> Self {
        let due = invoice.amount_due;
        let is_undelivered = delivered == Some(false);
        let findings = findings(due, paid, not_credited, is_undelivered);
        let status = findings.first().map_or(Status::Reconciled, |finding| finding.kind.status());

        let mut uncredited: BTreeMap<Text, Amount> = BTreeMap::new();
        for allocation in not_credited.iter().filter(|allocation| !allocation.faults.not_settled) {
            let asset = allocation.asset.as_deref().or(invoice.asset.as_deref()).unwrap_or(UNSPECIFIED_ASSET);
            *uncredited.entry(asset.into()).or_default() += allocation.amount;
        }
        let (amount_at_risk, direction) = if paid < due {
            (due.above(paid), RiskDirection::Owed)
        } else {
            let unearned = if is_undelivered { paid } else { paid.above(due) };
            (in_own_asset(invoice, &uncredited) + unearned, RiskDirection::Held)
        };

        Self {
            invoice_id: invoice.invoice_id.clone(),
            buyer: invoice.buyer.clone(),
            asset: invoice.asset.clone(),
            network: invoice.network.clone(),
            status,
            escalation_required: status.needs_person(),
            delivered,
            amount_due: due,
            amount_paid: paid,
            amount_uncredited: uncredited,
            amount_at_risk,
            risk_direction: if amount_at_risk.is_zero() { RiskDirection::None } else { direction },
            findings,
        }
    }
}

fn findings(due: Amount, paid: Amount, not_credited: &[Allocation], is_undelivered: bool) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for allocation in not_credited {
        findings
            .extend(allocation.faults.kinds().map(|kind| Finding { kind, payment_id: allocation.payment_id.clone() }));
    }
    let balance = match paid.cmp(&due) {
        Ordering::Less if paid.is_zero() => Some(FindingKind::Unpaid),
        Ordering::Less => Some(FindingKind::Underpaid),
        Ordering::Equal => None,
        Ordering::Greater => Some(FindingKind::Overpaid),
    };
    let delivery = (paid >= due && is_undelivered).then_some(FindingKind::PaidNotDelivered);
    findings.extend(balance.into_iter().chain(delivery).map(|kind| Finding { kind, payment_id: None }));
    findings.sort_by_key(|finding| finding.kind);
    findings
}

/// An invoice that states no asset is taken to be in that of its receipts, as long as they name only one.
fn in_own_asset(invoice: &Invoice, uncredited: &BTreeMap<Text, Amount>) -> Amount {
    if invoice.asset.is_none() && uncredited.keys().filter(|asset| *asset != UNSPECIFIED_ASSET).count() <= 1 {
        return uncredited.values().copied().sum();
    }
    uncredited.get(invoice.asset.as_deref().unwrap_or(UNSPECIFIED_ASSET)).copied().unwrap_or_default()
}
