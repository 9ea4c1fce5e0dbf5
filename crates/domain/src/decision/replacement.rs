//! When a charge or a plan takes the place of a debit that is already scheduled.

use super::OpenInvoice;
use crate::Cents;
use crate::books::Allocation;

/// A single debit, scheduled for after today, that nothing else is cancelling or replacing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaterDebit {
    pub payment_id: String,
    pub amount: Cents,
    pub allocations: Vec<Allocation>,
}

impl LaterDebit {
    pub(super) fn share_of(&self, invoice: &OpenInvoice) -> Cents {
        let shares = self.allocations.iter().filter(|allocation| allocation.invoice_id == invoice.id);
        shares.map(|allocation| allocation.amount_cents).sum()
    }
}

/// The debit that `total` covers the whole of, among those that pay only `invoices`. It covers one when paying the
/// invoices in order reaches all of that debit, or when there is too little to collect beside it.
pub(super) fn debit_to_replace<'a>(
    total: Cents,
    invoices: &[&OpenInvoice],
    debits: &'a [LaterDebit],
) -> Option<&'a LaterDebit> {
    let free: Cents = invoices.iter().map(|invoice| invoice.collectable).sum();
    let is_covered = |debit: &&LaterDebit| {
        let within: Cents = invoices.iter().map(|invoice| debit.share_of(invoice)).sum();
        let last = invoices.iter().rposition(|invoice| debit.share_of(invoice).is_positive()).unwrap_or_default();
        let ahead: Cents = invoices.iter().take(last).map(|invoice| invoice.collectable).sum();
        let fits = within == debit.amount && debit.amount <= total && total <= free + debit.amount;
        fits && (total > free || total >= ahead + debit.amount)
    };
    let mut covered = debits.iter().filter(is_covered);
    covered.clone().find(|debit| debit.amount == total).or_else(|| covered.next())
}
