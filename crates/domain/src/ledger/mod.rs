//! The ledger: what each customer owes, as a list of entries that only grows.
//!
//! [`post`] is the only way in which a balance changes. It is pure, so tools, forms, imports, Pinch and the bank all get
//! the same answer. The amounts on invoices and payments are caches of the entries, which [`verify`] recomputes.

mod answers;
mod book;
mod debits;
mod differences;
mod entry;
mod event;
mod extract;
mod invoices;
mod moves;
mod presumptions;
mod question;
mod receipts;
mod refunds;
mod settle;
mod totals;
mod verify;

pub use differences::{Cause, causes};
pub use entry::{Entry, EntryKind, Source, StatementLine};
pub use event::{Amendment, Event, Refund, RefundTerms};
pub use extract::{CreditKind, Extract, ListedCredit, ListedInvoice};
use jiff::Timestamp;
use jiff::civil::Date;
pub use question::{Answers, LineKind, Question, QuestionKind, QuestionLine};
pub use verify::verify;

use self::book::Book;
use crate::books::{Invoice, Payment};
use crate::{Cents, Error};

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
    pub payment_id: String,
    pub invoice_id: String,
    pub amount_cents: Cents,
}

/// A credit note or an overpayment in the accounting system, with what its latest file showed as unapplied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreditNote {
    pub customer_id: String,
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
    pub fn payment(&self, id: &str) -> Option<&Payment> {
        self.payments.iter().map(|change| &change.after).find(|payment| payment.id == id)
    }
}

/// Works out what `event` does to `accounts`: the entries, the debits to stop or lower, and the questions to ask.
pub fn post(event: Event, accounts: Accounts, context: &Context) -> Result<Posting, Error> {
    let is_self_contained = event.is_self_contained();
    let keeps_debits = context.awaits_review && event.is_news_of_a_debit();
    let mut book = Book::open(accounts, context)?;
    match event {
        Event::Invoiced(invoice) => drop(book.raise(*invoice)),
        Event::Amended(amendment) => book.amend(amendment)?,
        Event::Voided { invoice_id } => book.void(book.find_invoice(&invoice_id)?),
        Event::Superseded { invoice_id } => book.supersede(book.find_invoice(&invoice_id)?),
        Event::Received { payment, invoice_ids, is_from_bank } => book.receive(*payment, &invoice_ids, is_from_bank)?,
        Event::DebitFound { payment, invoice_ids } => book.take_in_debit(*payment, &invoice_ids)?,
        Event::DebitChanged { after, .. } => book.restate_debit(*after)?,
        Event::DebitsReplaced { old_ids, new_ids } => book.hand_over(&old_ids, &new_ids)?,
        Event::DebitPutBack(payment) => book.put_back(*payment)?,
        Event::SetAside { payment_id, amount } => book.set_aside(book.find_payment(&payment_id)?, amount),
        Event::Reversed { payment_id, reason, is_still_paid } => {
            book.reverse(book.find_payment(&payment_id)?, &reason, is_still_paid);
        }
        Event::RefundMade(refund) => book.refund(&refund)?,
        Event::RefundEnded { refund, has_failed } => book.end_refund(&refund, has_failed)?,
        Event::PaymentMoved { payment_id, invoice_ids, amount } => {
            book.move_payment(&payment_id, &invoice_ids, amount)?
        }
        Event::Readdressed { invoice_ids, customer_id } => book.readdress(&invoice_ids, &customer_id)?,
        Event::Merged { from_id, into_id } => book.merge(&from_id, &into_id),
        Event::Extracted(extract) => book.take_in_extract(*extract)?,
        Event::Answered { customer_id, answers } => book.answer(&customer_id, &answers),
        Event::Reviewed => {}
    }
    if !is_self_contained {
        book.settle(keeps_debits);
    }
    Ok(book.close())
}
