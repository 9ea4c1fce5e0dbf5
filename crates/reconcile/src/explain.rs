//! Explains an entry in plain words.

use std::fmt;

use serde::Serialize;
use settlemate_domain::Cents;
use settlemate_domain::words::counted;

use crate::{Amount, Entry, Finding, FindingKind, RiskDirection, Status, UNSPECIFIED_ASSET};

const MAX_NAMED_RECEIPTS: usize = 10;

/// An entry in whole sentences. `Display` joins them into one paragraph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    /// What was due, and what was credited.
    pub received: String,
    /// What was not credited, and why. Often empty.
    pub not_credited: Vec<String>,
    /// What is owed or held.
    pub exposure: String,
    /// What to do. Never empty.
    pub actions: Vec<String>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.received)?;
        let mut rest = self.not_credited.iter().chain([&self.exposure]).chain(&self.actions);
        rest.try_for_each(|sentence| write!(formatter, " {sentence}"))
    }
}

impl Entry {
    /// Amounts read like `1234.5 USDC`.
    pub fn explain(&self) -> Explanation {
        Explainer { entry: self, money: with_asset }.explanation()
    }

    /// For the dashboard: amounts read as [`money`] gives them.
    pub fn explain_in_dollars(&self) -> Explanation {
        Explainer { entry: self, money }.explanation()
    }
}

/// AUD reads like `$1,234.50`, and any other asset like `1234.50 USDC`.
pub fn money(amount: Amount, asset: &str) -> String {
    match (amount.to_cents(), asset) {
        (Some(cents), "AUD") => Cents(cents).to_string(),
        (_, UNSPECIFIED_ASSET) => amount.as_money(),
        _ => format!("{} {asset}", amount.as_money()),
    }
}

fn with_asset(amount: Amount, asset: &str) -> String {
    if asset == UNSPECIFIED_ASSET { amount.to_string() } else { format!("{amount} {asset}") }
}

struct Explainer<'a> {
    entry: &'a Entry,
    money: fn(Amount, &str) -> String,
}

impl Explainer<'_> {
    fn explanation(&self) -> Explanation {
        let by_kind = || self.entry.findings.chunk_by(|a, b| a.kind == b.kind);
        let mut actions: Vec<String> = by_kind().filter_map(|findings| self.action(findings.first()?.kind)).collect();
        if self.entry.status == Status::Reconciled {
            actions.insert(0, "The invoice can be closed.".to_owned());
        }
        Explanation {
            received: self.received(),
            not_credited: self
                .uncredited()
                .into_iter()
                .chain(by_kind().filter_map(|findings| self.reason(findings)))
                .collect(),
            exposure: self.exposure(),
            actions,
        }
    }

    fn amount_text(&self, amount: Amount) -> String {
        (self.money)(amount, self.entry.asset.as_deref().unwrap_or(UNSPECIFIED_ASSET))
    }

    fn received(&self) -> String {
        let Entry { amount_due, amount_paid, delivered, .. } = *self.entry;
        let credited = match amount_paid {
            Amount::ZERO => "nothing has been credited".to_owned(),
            _ if amount_paid == amount_due => "all of it was received and credited".to_owned(),
            _ => format!("{} was received and credited", self.amount_text(amount_paid)),
        };
        let delivery = match delivered {
            Some(true) => " The service was delivered.",
            Some(false) => " Nothing was delivered.",
            None => "",
        };
        format!("{} was due, and {credited}.{delivery}", self.amount_text(amount_due))
    }

    fn uncredited(&self) -> Option<String> {
        let amounts = self.entry.amount_uncredited.iter().map(|(asset, amount)| (self.money)(*amount, asset));
        let amounts: Vec<String> = amounts.collect();
        (!amounts.is_empty()).then(|| format!("Receipts for {} were not credited.", listed(&amounts)))
    }

    /// Why the receipts of some findings of one kind were not credited.
    fn reason(&self, findings: &[Finding]) -> Option<String> {
        let Entry { asset, network, .. } = self.entry;
        let why = match findings.first()?.kind {
            FindingKind::WrongAsset => format!("came in another asset than {}", asset.as_deref()?),
            FindingKind::WrongNetwork => format!("came on another network than {}", network.as_deref()?),
            FindingKind::DuplicatePayment => "repeated a transfer that an earlier receipt already records".to_owned(),
            FindingKind::PaidAfterExpiry => "came after the invoice had expired".to_owned(),
            FindingKind::NotSettled => "did not settle, and so brought no money".to_owned(),
            _ => return None,
        };
        Some(format!("{} {why}.", receipts(findings)))
    }

    fn exposure(&self) -> String {
        let amount = self.amount_text(self.entry.amount_at_risk);
        match self.entry.risk_direction {
            RiskDirection::Owed => format!("{amount} is still owed."),
            RiskDirection::Held => format!("{amount} is held, and may have to go back."),
            RiskDirection::None if self.entry.amount_uncredited.is_empty() => "Nothing is owed or held.".to_owned(),
            RiskDirection::None => "Nothing is owed.".to_owned(),
        }
    }

    fn action(&self, kind: FindingKind) -> Option<String> {
        let Entry { amount_due, amount_paid, amount_at_risk, status, .. } = *self.entry;
        // Chasing a buyer whose money is here, only not credited, would be asking twice.
        let collect = if status == kind.status() { "Collect" } else { "Unless that settles it, collect" };
        Some(match kind {
            FindingKind::WrongAsset => "Return the other asset, or agree a rate with the buyer and accept it.".into(),
            FindingKind::WrongNetwork => {
                "Check that you can reach the money on the other network, then accept it or return it.".into()
            }
            FindingKind::DuplicatePayment => {
                "Check whether the money really came twice, and refund only if it did.".into()
            }
            FindingKind::PaidAfterExpiry => "Decide whether to accept the late money or return it.".into(),
            FindingKind::Unpaid => format!("{collect} {}.", self.amount_text(amount_at_risk)),
            FindingKind::Underpaid => {
                format!("{collect} the remaining {}, or write it off.", self.amount_text(amount_at_risk))
            }
            FindingKind::Overpaid => {
                format!("Refund the extra {}, or keep it as credit.", self.amount_text(amount_paid.above(amount_due)))
            }
            FindingKind::PaidNotDelivered => "Deliver the service, or refund what was paid.".into(),
            FindingKind::NotSettled if amount_paid < amount_due => {
                "First check whether a payment that has not settled is still on its way.".into()
            }
            FindingKind::NotSettled => return None,
        })
    }
}

/// `Payment a`, `Payments a and b`, `Payments a, b and 3 others`, `2 payments`.
fn receipts(findings: &[Finding]) -> String {
    let ids = findings.iter().filter_map(|finding| finding.payment_id.as_deref());
    let mut names: Vec<String> = ids.take(MAX_NAMED_RECEIPTS).map(str::to_owned).collect();
    if names.is_empty() {
        return format!("{} with no id", counted(findings.len(), "payment"));
    }
    if findings.len() > names.len() {
        names.push(counted(findings.len() - names.len(), "other"));
    }
    format!("{} {}", if findings.len() == 1 { "Payment" } else { "Payments" }, listed(&names))
}

fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
