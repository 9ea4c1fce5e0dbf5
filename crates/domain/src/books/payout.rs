//! Pinch's payouts to the business, and why each is the amount that it is.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Resolution;
use crate::Cents;
use crate::id::{CustomerId, PaymentId};
use crate::json::Day;

crate::words! {
    pub enum PayoutItemKind { Settlement, Dishonour, Refund, Fee, Unfamiliar }
}

impl PayoutItemKind {
    /// Normalises Pinch's name for a kind of item, which is spelled differently on an item and on its group.
    pub fn key(name: &str) -> String {
        name.to_lowercase().replace([' ', '-'], "").trim_end_matches('s').to_owned()
    }

    /// Reads the kind from the type of an item, or the name of a group of them.
    pub fn of(name: &str) -> Self {
        match Self::key(name).as_str() {
            "settlement" => Self::Settlement,
            "dishonour" => Self::Dishonour,
            "refund" => Self::Refund,
            "transferfee" | "applicationfee" => Self::Fee,
            _ => Self::Unfamiliar,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Payout {
    #[serde(rename = "payoutId")]
    pub id: String,
    #[schemars(with = "Day")]
    pub date: Date,
    /// The payout's status, as Pinch gives it.
    pub status: String,
    /// What Pinch asks the bank to print beside it.
    pub reference: Option<String>,
    pub amount_cents: Cents,
    pub fees_cents: Cents,
    /// What its items add up to.
    pub items_cents: Cents,
    /// How many exceptions in it are unresolved.
    pub exceptions: i64,
    /// The day that a bank statement shows it arriving.
    #[schemars(with = "Option<Day>")]
    pub banked_on: Option<Date>,
}

impl Payout {
    /// The payout's id within an exception's subject, if the subject is a payout or one of its items.
    pub fn id_in(subject: &str) -> Option<&str> {
        subject.split('.').next().filter(|id| id.starts_with("tra_"))
    }

    pub fn reaches_the_bank(&self) -> bool {
        matches!(self.status.as_str(), "processing" | "complete" | "negative-balance")
    }

    /// What is wrong with the payout as a whole, if anything, and the amount at stake.
    pub fn problem(&self) -> Option<(String, Cents)> {
        let (amount, items) = (self.amount_cents, self.items_cents);
        if amount != items {
            let gap = (amount - items).abs();
            return Some((
                format!("Pinch paid out {amount}, but its items come to {items}: {gap} is unexplained."),
                gap,
            ));
        }
        (!self.reaches_the_bank())
            .then(|| (format!("Pinch marks it \"{}\", so it may not reach your bank.", self.status), amount.abs()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayoutItem {
    #[serde(rename = "itemId")]
    pub id: String,
    /// The item's type, as Pinch gives it.
    pub kind: String,
    pub pinch_id: Option<String>,
    pub gross_cents: Cents,
    pub fees_cents: Cents,
    pub total_cents: Cents,
    /// SettleMate's id for the payment, if it has a record of it.
    pub payment_id: Option<PaymentId>,
    #[serde(rename = "payerId")]
    pub customer_id: Option<CustomerId>,
    #[serde(rename = "payerName")]
    pub customer_name: Option<String>,
    pub problem: Option<String>,
    pub resolution: Option<Resolution>,
}

impl PayoutItem {
    pub fn at_stake(&self) -> Cents {
        self.total_cents.abs()
    }

    /// Whether it settles a payment that SettleMate has no record of.
    pub fn is_orphan(&self) -> bool {
        PayoutItemKind::of(&self.kind) == PayoutItemKind::Settlement && self.payment_id.is_none()
    }

    /// Compares the item with our books, and describes any mismatch.
    pub fn check(&self, ours: &InTheBooks) -> Option<String> {
        let (gross, fees, total) = (self.gross_cents, self.fees_cents, self.total_cents);
        let kind = PayoutItemKind::of(&self.kind);
        let differs = |amount: Cents| format!("Pinch shows {} for a payment of {amount}.", gross.abs());
        match (kind, ours.amount) {
            (PayoutItemKind::Unfamiliar, _) => Some(format!("SettleMate does not know what \"{}\" is.", self.kind)),
            (PayoutItemKind::Fee, _) => None,
            _ if total != gross - fees => Some(format!("{gross} less {fees} in fees is not {total}.")),
            (_, None) => Some("SettleMate has no record of this payment.".to_owned()),
            (PayoutItemKind::Settlement, Some(amount)) => (gross != amount).then(|| differs(amount)),
            // Before payout, a dishonour takes back nothing but its fee.
            (PayoutItemKind::Dishonour, Some(amount)) => {
                (gross != Cents::ZERO && gross != -amount).then(|| differs(amount))
            }
            (PayoutItemKind::Refund, Some(_)) => (!ours.refunds.contains(&-gross))
                .then(|| format!("SettleMate has no record of a refund of {}.", -gross)),
        }
    }
}

/// The amount and refunds that our books have for the payment behind a payout's item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InTheBooks {
    pub amount: Option<Cents>,
    pub refunds: Vec<Cents>,
}

/// A payout as a sum: the first four lines, less `fees_cents`, come to its items' total.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayoutSum {
    pub payments_cents: Cents,
    pub dishonours_cents: Cents,
    pub refunds_cents: Cents,
    pub other_cents: Cents,
    pub fees_cents: Cents,
}

impl PayoutSum {
    pub fn of(items: &[PayoutItem]) -> Self {
        let mut sum = Self::default();
        for item in items {
            let (line, amount) = match PayoutItemKind::of(&item.kind) {
                PayoutItemKind::Settlement => (&mut sum.payments_cents, item.gross_cents),
                PayoutItemKind::Dishonour => (&mut sum.dishonours_cents, item.gross_cents),
                PayoutItemKind::Refund => (&mut sum.refunds_cents, item.gross_cents),
                PayoutItemKind::Fee => (&mut sum.other_cents, Cents::ZERO),
                PayoutItemKind::Unfamiliar => (&mut sum.other_cents, item.total_cents),
            };
            *line += amount;
            sum.fees_cents += amount - item.total_cents;
        }
        sum
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayoutDetail {
    #[serde(flatten)]
    pub payout: Payout,
    pub sum: PayoutSum,
    pub problem: Option<String>,
    pub resolution: Option<Resolution>,
    /// Exceptions first.
    pub items: Vec<PayoutItem>,
}
