//! What goes into a posting, and what comes out.

use jiff::Timestamp;
use jiff::civil::Date;

use super::entry::{Entry, Source};
use super::question::QuestionLine;
use crate::Cents;
use crate::books::{Invoice, Payment};
use crate::id::{CustomerId, InvoiceId, PaymentId};

/// The stored rows of the customers whom an event touches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Accounts {
    pub invoices: Vec<Invoice>,
    pub payments: Vec<Payment>,
    pub shares: Vec<Share>,
    pub credit_notes: Vec<CreditNote>,
    /// The lines that are waiting for an answer.
    pub questions: Vec<QuestionLine>,
}

impl Accounts {
    /// Adds another customer's rows.
    pub fn append(&mut self, other: Self) {
        self.invoices.extend(other.invoices);
        self.payments.extend(other.payments);
        self.shares.extend(other.shares);
        self.credit_notes.extend(other.credit_notes);
        self.questions.extend(other.questions);
    }
}

/// How much of a payment is on an invoice. It pays the invoice once it is received, and until then reserves it. A
/// payment that has failed keeps its shares, as a record of what it was for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Share {
    pub payment_id: PaymentId,
    pub invoice_id: InvoiceId,
    pub amount_cents: Cents,
}

/// A credit note or an overpayment in the accounting system, with what its latest file showed as unapplied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreditNote {
    pub customer_id: CustomerId,
    pub number: String,
    pub remaining_cents: Cents,
}

/// Who is behind an event, and when. Each of its entries carries this.
#[derive(Clone, Debug)]
pub struct Context {
    pub today: Date,
    /// The day that imports have brought the books to.
    pub books_as_at: Date,
    /// The latest file listed only unpaid invoices, so the accounts may have money on one that has never been here.
    pub file_hides_paid: bool,
    /// The books were restored, and lack the invoices that later debits were for until the owner has caught them up.
    pub awaits_review: bool,
    pub now: Timestamp,
    pub actor: String,
    pub source: Source,
    /// The source's own id for what happened.
    pub source_id: Option<String>,
    /// Unique text that sorts by time. The ids of new rows are made from it.
    pub id_seed: String,
}

/// A row that is new, or that an event has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change<Row> {
    pub before: Option<Row>,
    pub after: Row,
}

/// A waiting debit that would take more than is owed. It is stopped if it is lowered to nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DebitCut {
    pub payment: Payment,
    pub from: Cents,
    pub to: Cents,
    /// The debt may be owed after all, but a question about it is open.
    pub is_for_doubt: bool,
}

/// All that follows from one event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Posting {
    pub entries: Vec<Entry>,
    pub debit_cuts: Vec<DebitCut>,
    /// Lines to ask, or to put in place of those with their ids.
    pub asked: Vec<QuestionLine>,
    /// The ids of lines that have been answered, or that evidence has overtaken.
    pub closed: Vec<String>,
    pub invoices: Vec<Change<Invoice>>,
    pub payments: Vec<Change<Payment>>,
    pub shares: Vec<Share>,
    pub credit_notes: Vec<CreditNote>,
}

impl Posting {
    /// Adds a posting about other customers.
    pub fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.debit_cuts.extend(other.debit_cuts);
        self.asked.extend(other.asked);
        self.closed.extend(other.closed);
        self.invoices.extend(other.invoices);
        self.payments.extend(other.payments);
        self.shares.extend(other.shares);
        self.credit_notes.extend(other.credit_notes);
    }

    /// A payment as the event leaves it, if it changed.
    pub fn payment(&self, id: &PaymentId) -> Option<&Payment> {
        self.payments.iter().map(|change| &change.after).find(|payment| payment.id == *id)
    }
}
