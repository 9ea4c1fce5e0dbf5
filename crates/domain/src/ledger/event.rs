//! The things that can happen to an account.

use super::invoices::Amendment;
use super::{Answers, Extract};
use crate::Cents;
use crate::books::{Claim, Invoice, Payment, PaymentKind};
use crate::id::{CustomerId, InvoiceId, PaymentId};

#[derive(Clone, Debug)]
pub enum Event {
    Invoiced(Box<Invoice>),
    Amended(Amendment),
    Voided {
        invoice_id: InvoiceId,
    },
    /// An invoice that stood for a debt which the accounts have now brought in themselves.
    Superseded {
        invoice_id: InvoiceId,
    },
    /// Money that has already arrived, a credit note or a write-off. With no invoices it pays the oldest.
    Received {
        payment: Box<Payment>,
        invoice_ids: Vec<InvoiceId>,
        is_from_bank: bool,
    },
    /// A payment that is on its way, and that no request here reserved a debt for.
    DebitFound {
        payment: Box<Payment>,
        invoice_ids: Vec<InvoiceId>,
    },
    /// Pinch, or the request behind a debit, has changed its state or its amount.
    DebitChanged {
        before: Box<Payment>,
        after: Box<Payment>,
    },
    /// The old debits are gone at Pinch, and what they reserved passes to the new.
    DebitsReplaced {
        old_ids: Vec<PaymentId>,
        new_ids: Vec<PaymentId>,
    },
    /// Its replacement failed, so it reserves its own invoices again.
    DebitPutBack(Box<Payment>),
    /// This much of a payment that was set up in Pinch is for something other than these invoices.
    SetAside {
        payment_id: PaymentId,
        amount: Cents,
    },
    /// It was recorded by mistake. With `is_still_paid`, the accounts do have other money of that amount.
    Reversed {
        payment_id: PaymentId,
        reason: String,
        is_still_paid: bool,
    },
    RefundMade(Refund),
    RefundEnded {
        refund: Refund,
        has_failed: bool,
    },
    /// To other invoices, which may be another customer's. With no amount, all of it goes.
    PaymentMoved {
        payment_id: PaymentId,
        invoice_ids: Vec<InvoiceId>,
        amount: Option<Cents>,
    },
    Readdressed {
        invoice_ids: Vec<InvoiceId>,
        customer_id: CustomerId,
    },
    Merged {
        from_id: CustomerId,
        into_id: CustomerId,
    },
    /// What a file shows of one customer.
    Extracted(Box<Extract>),
    Answered {
        customer_id: CustomerId,
        answers: Answers,
    },
    /// Nothing has happened, but credit may be waiting to be put against a debt.
    Reviewed,
}

#[derive(Clone, Debug)]
pub struct Refund {
    pub payment_id: PaymentId,
    pub amount: Cents,
    pub reason: String,
    pub terms: RefundTerms,
}

/// What becomes of the invoices that the refunded money had paid.
#[derive(Clone, Debug)]
pub enum RefundTerms {
    /// They stay closed, under a credit with this id.
    Goodwill(PaymentId),
    /// They are owing again, and can be collected once the refund has gone through.
    OwingAgain,
}

impl Event {
    /// Whether it can reach closed invoices and old payments. Any other event needs only what is open or pending.
    pub fn needs_history(&self) -> bool {
        match self {
            Self::Invoiced(_) | Self::DebitFound { .. } | Self::Reviewed => false,
            Self::DebitsReplaced { .. } | Self::DebitPutBack(_) => false,
            Self::DebitChanged { before, .. } => before.claim() == Claim::Paid || before.refunded_cents.is_positive(),
            Self::Received { payment, .. } => payment.kind != PaymentKind::WriteOff,
            _ => true,
        }
    }

    /// Whether Pinch has reported on a direct debit, which says nothing new of what was owed.
    pub(super) fn is_news_of_a_debit(&self) -> bool {
        match self {
            Self::DebitFound { payment, .. } | Self::DebitChanged { after: payment, .. } => {
                payment.kind != PaymentKind::Link
            }
            _ => false,
        }
    }

    /// Whether it only turns a debit's own reservations into payment, and so needs no other row of the account.
    pub fn is_self_contained(&self) -> bool {
        let Self::DebitChanged { before, after } = self else { return false };
        let is_collected = (before.claim(), after.claim()) == (Claim::Pending, Claim::Paid);
        let is_whole = before.unallocated_cents == Cents::ZERO && before.amount_cents == after.amount_cents;
        is_collected && is_whole && before.refunded_cents == Cents::ZERO && before.unreversed_cents == Cents::ZERO
    }
}
