//! The events that can be posted to a customer's account.

use std::sync::Arc;

use super::invoices::Amendment;
use super::{Answers, Extract, QuestionLine};
use crate::Cents;
use crate::accounting::Mirror;
use crate::books::{Claim, Invoice, Payment, PaymentKind};
use crate::id::{CustomerId, InvoiceId, PaymentId};

/// Something that has happened to an account, for [`post`](super::post) to turn into entries.
#[derive(Clone, Debug)]
pub enum Event {
    Invoiced(Box<Invoice>),
    Amended(Amendment),
    Voided {
        invoice_id: InvoiceId,
    },
    /// Voids an invoice that was made from a bounce at Pinch, because an import has now brought in the same debt.
    Superseded {
        invoice_id: InvoiceId,
    },
    /// Money that has already arrived, a credit note or a write-off. With no invoices named, it pays the oldest.
    Received {
        payment: Box<Payment>,
        invoice_ids: Vec<InvoiceId>,
        is_from_bank: bool,
    },
    /// A pending payment that no request in SettleMate had reserved invoices for.
    DebitFound {
        payment: Box<Payment>,
        invoice_ids: Vec<InvoiceId>,
    },
    /// A debit's state or amount has been changed, by Pinch or by the request behind it.
    DebitChanged {
        before: Box<Payment>,
        after: Box<Payment>,
    },
    /// The old debits are gone at Pinch, and what they reserved passes to the new.
    DebitsReplaced {
        old_ids: Vec<PaymentId>,
        new_ids: Vec<PaymentId>,
    },
    /// A debit's replacement failed, so the debit reserves its own invoices again.
    DebitPutBack(Box<Payment>),
    /// Part of a payment that was set up in Pinch is for something other than this customer's invoices.
    SetAside {
        payment_id: PaymentId,
        amount: Cents,
    },
    /// Undoes a payment that was recorded by mistake. With `is_still_paid`, the accounts do have other money of that
    /// amount.
    Reversed {
        payment_id: PaymentId,
        reason: String,
        is_still_paid: bool,
    },
    RefundMade(Refund),
    /// A refund has gone through, or has failed.
    RefundEnded {
        refund: Refund,
        has_failed: bool,
    },
    /// Reallocates a payment to other invoices, which may be another customer's. With no amount, all of it moves.
    PaymentMoved {
        payment_id: PaymentId,
        invoice_ids: Vec<InvoiceId>,
        amount: Option<Cents>,
    },
    /// Moves invoices to another customer.
    Readdressed {
        invoice_ids: Vec<InvoiceId>,
        customer_id: CustomerId,
    },
    Merged {
        from_id: CustomerId,
        into_id: CustomerId,
    },
    /// An imported file's view of one customer.
    Extracted(Box<Extract>),
    /// The linked accounts' view of one customer.
    Mirrored(Arc<Mirror>),
    /// The linked accounts have these invoices under the customer whom `line` asks about.
    ListedElsewhere {
        invoice_ids: Vec<InvoiceId>,
        line: Box<QuestionLine>,
    },
    Answered {
        customer_id: CustomerId,
        answers: Answers,
    },
    /// No change, but any unallocated credit is applied to open invoices.
    Reviewed,
}

/// Money sent back to a customer out of one payment.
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
    /// The invoices stay closed, under a goodwill credit with this id.
    Goodwill(PaymentId),
    /// The invoices are owing again, and can be collected once the refund has gone through.
    OwingAgain,
}

impl Event {
    /// Whether posting this event needs closed invoices and old payments. Other events need only open and pending rows.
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

    /// Whether the event only turns a debit's reservations into payment, and so needs no other row of the account.
    pub fn is_self_contained(&self) -> bool {
        let Self::DebitChanged { before, after } = self else { return false };
        let is_collected = (before.claim(), after.claim()) == (Claim::Pending, Claim::Paid);
        let is_whole = before.unallocated_cents == Cents::ZERO && before.amount_cents == after.amount_cents;
        is_collected && is_whole && before.refunded_cents == Cents::ZERO && before.unreversed_cents == Cents::ZERO
    }
}
