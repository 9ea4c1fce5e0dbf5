//! Explains why a customer's balance here is not the one in the linked accounts.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Mirror;
use crate::Cents;
use crate::books::{Claim, Invoice, Payment};
use crate::id::{CustomerId, InvoiceId, PaymentId};
use crate::ledger::Accounts;

/// One customer's balance in each system, net of unallocated credit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Difference {
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    #[serde(rename = "payerName")]
    pub customer_name: String,
    pub here_cents: Cents,
    pub accounts_cents: Cents,
    /// How much more is owing here. The causes add up to it.
    pub amount_cents: Cents,
    pub causes: Vec<DifferenceCause>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DifferenceCause {
    pub amount_cents: Cents,
    pub reason: String,
}

/// The difference, if there is one, for an account that has just taken in `mirror`. Its name is left blank.
pub fn difference(mirror: &Mirror, account: &Accounts) -> Option<Difference> {
    let balance: Cents = account.invoices.iter().map(Invoice::balance).sum();
    let here_cents = balance - account.payments.iter().map(Payment::credit).sum();
    let accounts_cents = mirror.net_owing();
    let amount_cents = here_cents - accounts_cents;
    (amount_cents != Cents::ZERO).then(|| Difference {
        customer_id: mirror.customer_id.clone(),
        customer_name: String::new(),
        here_cents,
        accounts_cents,
        amount_cents,
        causes: causes(mirror, account, amount_cents),
    })
}

fn causes(mirror: &Mirror, account: &Accounts, whole: Cents) -> Vec<DifferenceCause> {
    let ids = mirror.invoice_ids();
    let totals: HashMap<&InvoiceId, Cents> =
        mirror.documents.iter().filter_map(|it| Some((ids.get(it.id.as_str())?, it.total_cents))).collect();
    // An invoice and its payment that the accounts both lack make no difference.
    let paid = account.payments.iter().filter(|payment| payment.claim() == Claim::Paid);
    let mut lacked: HashMap<&PaymentId, Cents> = paid.map(|payment| (&payment.id, payment.uncounted())).collect();
    let mut cancelled_out: HashMap<&InvoiceId, Cents> = HashMap::new();
    for share in account.shares.iter().filter(|share| !totals.contains_key(&share.invoice_id)) {
        let part = lacked.entry(&share.payment_id).or_default().take(share.amount_cents);
        *cancelled_out.entry(&share.invoice_id).or_default() += part;
    }

    let mut causes: Vec<DifferenceCause> = Vec::new();
    let mut add = |amount_cents: Cents, reason: &dyn Fn() -> String| {
        causes.extend((amount_cents != Cents::ZERO).then(|| DifferenceCause { amount_cents, reason: reason() }));
    };
    for invoice in &account.invoices {
        let (theirs, how) = match totals.get(&invoice.id) {
            Some(total) if invoice.is_void => (Some(total), "was voided here, and not in your accounts"),
            Some(total) => (Some(total), "has another total in your accounts"),
            None => (cancelled_out.get(&invoice.id), "is not in your accounts"),
        };
        add(invoice.owed() - theirs.copied().unwrap_or_default(), &|| format!("Invoice {} {how}.", invoice.number));
    }
    for payment in &account.payments {
        let lacked = lacked.get(&payment.id).copied().unwrap_or_default();
        add(-lacked, &|| format!("Your accounts do not have {}.", payment.in_words()));
        let fate = if payment.claim() == Claim::Paid { "more than is left of it" } else { "which is not collected" };
        add(payment.unreversed_cents, &|| format!("Your accounts count {}, {fate}.", payment.in_words()));
    }
    let amount_cents = whole - causes.iter().map(|cause| cause.amount_cents).sum();
    let reason = "Your accounts changed while they were being read. The next sync reads them again.".to_owned();
    causes.extend((amount_cents != Cents::ZERO).then_some(DifferenceCause { amount_cents, reason }));
    causes
}
