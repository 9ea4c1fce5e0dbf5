//! Explains why a customer's balance in SettleMate differs from the one in an imported file.

use std::collections::{HashMap, HashSet};

use super::Accounts;
use crate::Cents;
use crate::books::{Claim, Invoice};
use crate::id::{InvoiceId, PaymentId};

/// One reason for the difference, and its amount, which is positive where more is owing in SettleMate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub amount: Cents,
    pub reason: String,
}

/// Splits the difference between a customer's balance and the file's total, `owing`, into causes that add up to it.
/// `account` is their whole account, and `listed` is what the file shows as owing on each invoice.
pub fn causes(account: &Accounts, listed: &HashMap<InvoiceId, Cents>, owing: Cents) -> Vec<Cause> {
    let mut causes: Vec<Cause> = Vec::new();
    let mut add = |amount: Cents, reason: &dyn Fn() -> String| {
        causes.extend((amount != Cents::ZERO).then(|| Cause { amount, reason: reason() }));
    };
    let mut unlisted: HashSet<&InvoiceId> = HashSet::new();
    for invoice in &account.invoices {
        let Invoice { id, number, .. } = invoice;
        let Some(&listed_owing) = listed.get(id) else {
            unlisted.insert(id);
            let how = if invoice.stated_total_cents.is_some() { "is" } else { "was raised here, and is" };
            add(invoice.balance(), &|| format!("Invoice {number} {how} not in the file."));
            continue;
        };
        let how = match invoice.is_void {
            true => "was voided here",
            false if invoice.stated_owing_cents == Some(listed_owing) => "was changed here",
            false => "was not changed, because the file looks old",
        };
        add(invoice.owed() - invoice.stated_paid() - listed_owing, &|| format!("Invoice {number} {how}."));
    }

    let mut elsewhere: HashMap<&PaymentId, Cents> = HashMap::new();
    for share in account.shares.iter().filter(|share| unlisted.contains(&share.invoice_id)) {
        *elsewhere.entry(&share.payment_id).or_default() += share.amount_cents;
    }
    for payment in account.payments.iter().filter(|payment| payment.claim() == Claim::Paid) {
        let lacked = (payment.uncounted() - elsewhere.get(&payment.id).copied().unwrap_or_default()).or_zero();
        add(-lacked, &|| format!("Your accounts are not known to have {}.", payment.in_words()));
    }

    let balance: Cents = account.invoices.iter().map(Invoice::balance).sum();
    let credit: Cents = account.payments.iter().map(|payment| payment.credit()).sum();
    let mut rest = balance - credit - owing - causes.iter().map(|cause| cause.amount).sum();
    let doubt = account.questions.iter().filter(|line| line.kind.explains_total()).map(|line| line.doubt_cents).sum();
    let mut known = vec![(rest.take(doubt), "A question about what your accounts show is waiting.".to_owned())];
    for payment in &account.payments {
        let reason = format!("Your accounts still count {}, which has gone back.", payment.in_words());
        known.push((rest.take(payment.unreversed_cents), reason));
    }
    known.push((rest, "Money or credit is on other invoices in your accounts than it is here.".to_owned()));
    causes.extend(
        known.into_iter().filter(|(amount, _)| *amount != Cents::ZERO).map(|(amount, reason)| Cause { amount, reason }),
    );
    causes
}
