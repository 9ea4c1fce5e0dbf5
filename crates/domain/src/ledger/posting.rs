//! The inputs and outputs of [`post`](super::post).

use std::collections::HashMap;
use std::hash::Hash;

use jiff::Timestamp;
use jiff::civil::Date;

use super::entry::{Entry, Source};
use super::question::QuestionLine;
use crate::Cents;
use crate::accounting::Link;
use crate::books::{Invoice, Payment};
use crate::id::{CustomerId, InvoiceId, PaymentId};

/// The stored rows of the customers whom an event touches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Accounts {
    pub invoices: Vec<Invoice>,
    pub payments: Vec<Payment>,
    pub shares: Vec<Share>,
    pub credit_notes: Vec<CreditNote>,
    /// The question lines that are waiting for an answer.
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

    /// Brings the invoices, payments, shares and questions up to date with a posting that was made from them.
    pub fn apply(&mut self, posting: &Posting) {
        replace(&mut self.invoices, posting.invoices.iter().map(|change| &change.after), |it| it.id.clone());
        replace(&mut self.payments, posting.payments.iter().map(|change| &change.after), |it| it.id.clone());
        replace(&mut self.shares, &posting.shares, |it| (it.payment_id.clone(), it.invoice_id.clone()));
        replace(&mut self.questions, &posting.asked, |line| line.id.clone());
        self.questions.retain(|line| !posting.closed.contains(&line.id));
    }
}

/// Puts each changed row in the place of the one with its key, or else at the end.
fn replace<'a, Row: Clone + 'a, Key: Eq + Hash>(
    rows: &mut Vec<Row>,
    changed: impl IntoIterator<Item = &'a Row>,
    key: impl Fn(&Row) -> Key,
) {
    let places: HashMap<Key, usize> = rows.iter().map(&key).zip(0..).collect();
    for row in changed {
        match places.get(&key(row)).and_then(|&place| rows.get_mut(place)) {
            Some(old) => old.clone_from(row),
            None => rows.push(row.clone()),
        }
    }
}

/// The amount of a payment that is allocated to an invoice. It reserves the invoice until the payment is received, and
/// then pays it. A failed payment keeps its shares, as a record of what it was for.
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

/// Who is behind an event and when, which its entries record, and the state of the books as a whole.
#[derive(Clone, Debug)]
pub struct Context {
    pub today: Date,
    /// The date that imports have brought the books up to.
    pub books_as_at: Date,
    /// The latest file listed only unpaid invoices, so the accounts may have money on an invoice that was never
    /// imported.
    pub file_hides_paid: bool,
    /// The accounts are linked, so their records have ids and nothing is inferred from a file's totals.
    pub is_linked: bool,
    /// The books were restored from a backup and may lack the invoices that later debits were for. Until the owner has
    /// caught them up, Pinch's news of a debit stops or lowers no debit.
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

/// A waiting debit to lower, because it would take more than is owed. Lowering it to zero stops it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DebitCut {
    pub payment: Payment,
    pub from: Cents,
    pub to: Cents,
    /// Whether the cause is an open question, so that the debt may be owed after all.
    pub is_for_doubt: bool,
}

/// The result of one event: the rows to store, and the debits to stop or lower.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Posting {
    pub entries: Vec<Entry>,
    pub debit_cuts: Vec<DebitCut>,
    /// New or changed question lines. Each replaces any stored line with its id.
    pub asked: Vec<QuestionLine>,
    /// The ids of question lines that have been answered, or that later evidence has settled.
    pub closed: Vec<String>,
    pub invoices: Vec<Change<Invoice>>,
    pub payments: Vec<Change<Payment>>,
    pub shares: Vec<Share>,
    pub credit_notes: Vec<CreditNote>,
    /// New or changed links to records in the accounts.
    pub links: Vec<Link>,
}

impl Posting {
    /// Adds a posting about other customers.
    pub fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.debit_cuts.extend(other.debit_cuts);
        self.asked.extend(other.asked);
        self.closed.extend(other.closed);
        self.links.extend(other.links);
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
