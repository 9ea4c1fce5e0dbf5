//! When a charge or a plan takes the place of debits that are already scheduled.

use jiff::civil::Date;

use super::{DebitRequest, OpenInvoice};
use crate::books::Allocation;
use crate::calendar::{add_days, long_date};
use crate::id::PaymentId;
use crate::{Cents, Decline, DeclineReason};

/// The notice that a customer gets of a change that they did not ask for.
const NOTICE_DAYS: i16 = 14;
/// Every combination of this many of the earliest debits is tried.
const COMBINED: usize = 10;

/// A single debit, scheduled for after today, that nothing else is cancelling, lowering or replacing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaterDebit {
    pub payment_id: PaymentId,
    pub date: Date,
    pub amount: Cents,
    pub allocations: Vec<Allocation>,
}

/// Whether the customer has agreed to a request that would replace their scheduled debits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// They asked for it, and that is on record.
    Agreed,
    /// They can be told of it in writing, on this day.
    ByNotice(Date),
    None,
}

impl LaterDebit {
    pub(super) fn share_of(&self, invoice: &OpenInvoice) -> Cents {
        let shares = self.allocations.iter().filter(|allocation| allocation.invoice_id == invoice.id);
        shares.map(|allocation| allocation.amount_cents).sum()
    }
}

/// The fewest debits that have to go for `total` to fit `invoices`, and that it covers wholly. There are none if there
/// is room beside them, or if no such debits would make room.
pub(super) fn debits_to_replace<'a>(
    total: Cents,
    invoices: &[&OpenInvoice],
    debits: &'a [LaterDebit],
) -> Vec<&'a LaterDebit> {
    let free: Cents = invoices.iter().map(|invoice| invoice.collectable).sum();
    if total <= free {
        return Vec::new();
    }
    let is_within = |debit: &&LaterDebit| invoices.iter().map(|it| debit.share_of(it)).sum::<Cents>() == debit.amount;
    let within: Vec<&LaterDebit> = debits.iter().filter(is_within).collect();
    let sum = |debits: &[&LaterDebit]| debits.iter().map(|debit| debit.amount).sum::<Cents>();
    let picked = |picks: u32| {
        within.iter().zip(0..COMBINED).filter(|(_, bit)| picks >> bit & 1 == 1).map(|(it, _)| *it).collect()
    };
    let choices = (1..1_u32 << within.len().min(COMBINED)).map(picked).chain([within.clone()]);
    let fitting = choices.filter(|choice: &Vec<&LaterDebit>| (sum(choice)..=sum(choice) + free).contains(&total));
    fitting.min_by_key(|choice| (choice.len(), total - sum(choice))).unwrap_or_default()
}

/// Declines to replace agreed debits without the customer's agreement or written notice. Notice alone never brings a
/// debit forward.
pub(super) fn check_consent(request: &DebitRequest, replaced: &[&LaterDebit], consent: Consent) -> Result<(), Decline> {
    let (Some(old), Some(new)) = (replaced.iter().max_by_key(|debit| debit.date), request.debits.first()) else {
        return Ok(());
    };
    let has_notice =
        matches!(consent, Consent::ByNotice(told) if new.date >= old.date.max(add_days(told, NOTICE_DAYS)));
    if consent == Consent::Agreed || has_notice {
        return Ok(());
    }
    let message = format!(
        "This would take the place of the debit of {} that is set for {}, so the customer has to agree to it first. If \
         they have, ask again and say who agreed, in agreedBy.",
        old.amount,
        long_date(old.date)
    );
    Err(Decline::new(DeclineReason::AgreementNeeded, request.kind.tool(), message))
}
