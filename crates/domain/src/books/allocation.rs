//! Splits an amount across invoices.

use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::id::InvoiceId;

/// An amount of one invoice: what a payment covers, or what is left to cover.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Allocation {
    pub invoice_id: InvoiceId,
    pub amount_cents: Cents,
}

/// Takes up to `amount` out of `room`, first invoice first, and returns what it took from each.
pub fn allocate(amount: Cents, room: &mut [Allocation]) -> Vec<Allocation> {
    let mut left = amount;
    let mut taken: Vec<Allocation> = Vec::new();
    for invoice in room {
        let share = left.min(invoice.amount_cents);
        if share.is_positive() {
            invoice.amount_cents -= share;
            left -= share;
            taken.push(Allocation { invoice_id: invoice.invoice_id.clone(), amount_cents: share });
        }
    }
    taken
}
