//! [`Book`], the working copy of the rows that one event changes, and the small steps that keep their amounts in line
//! with the entries.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::civil::Date;

use super::{Accounts, Change, Context, CreditNote, DebitCut, Entry, EntryKind, Posting, QuestionLine, Share};
use crate::accounting::Link;
use crate::audit::OWNER;
use crate::books::{Claim, Invoice, Payment, PaymentKind, PaymentState};
use crate::id::{CustomerId, InvoiceId, PaymentId};
use crate::schedule::Debit;
use crate::{Cents, Error};

/// An invoice's index in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct InvoiceAt(usize);

/// A payment's index in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PaymentAt(usize);

/// A working copy of some customers' rows, with the entries made so far. Closing it gives the [`Posting`].
pub(super) struct Book<'a> {
    pub context: &'a Context,
    before: Accounts,
    invoices: Vec<Invoice>,
    /// Each payment, with the total that it has allocated to invoices.
    payments: Vec<(Payment, Cents)>,
    invoice_ids: HashMap<InvoiceId, InvoiceAt>,
    shares: BTreeMap<(PaymentAt, InvoiceAt), Cents>,
    shares_by_invoice: BTreeSet<(InvoiceAt, PaymentAt)>,
    pub credit_notes: Vec<CreditNote>,
    pub questions: Vec<QuestionLine>,
    pub links: Vec<Link>,
    entries: Vec<Entry>,
    /// The waiting debits that have lost some of what they reserved, and whether a doubt was the cause.
    pub lost_reservations: BTreeMap<PaymentAt, bool>,
    pub debit_cuts: Vec<DebitCut>,
    /// Whether this event applied an answer. Follow-up questions then wait for the next file.
    pub has_answers: bool,
    ids_made: usize,
}

#[expect(clippy::indexing_slicing, reason = "only the book gives out places, and it never removes a row")]
impl Book<'_> {
    pub fn invoice(&self, at: InvoiceAt) -> &Invoice {
        &self.invoices[at.0]
    }

    pub fn invoice_mut(&mut self, at: InvoiceAt) -> &mut Invoice {
        &mut self.invoices[at.0]
    }

    pub fn payment(&self, at: PaymentAt) -> &Payment {
        &self.payments[at.0].0
    }

    pub fn payment_mut(&mut self, at: PaymentAt) -> &mut Payment {
        &mut self.payments[at.0].0
    }

    /// The total that a payment has allocated to invoices.
    pub fn placed(&self, at: PaymentAt) -> Cents {
        self.payments[at.0].1
    }

    fn set_share(&mut self, payment: PaymentAt, invoice: InvoiceAt, change: Cents) {
        *self.shares.entry((payment, invoice)).or_default() += change;
        self.shares_by_invoice.insert((invoice, payment));
        self.payments[payment.0].1 += change;
    }
}

impl<'a> Book<'a> {
    pub fn open(accounts: Accounts, context: &'a Context) -> Result<Self, Error> {
        let mut book = Self {
            context,
            invoices: accounts.invoices.clone(),
            payments: accounts.payments.iter().map(|payment| (payment.clone(), Cents::ZERO)).collect(),
            invoice_ids: accounts.invoices.iter().map(|it| it.id.clone()).zip((0..).map(InvoiceAt)).collect(),
            shares: BTreeMap::new(),
            shares_by_invoice: BTreeSet::new(),
            credit_notes: accounts.credit_notes.clone(),
            questions: accounts.questions.clone(),
            before: Accounts::default(),
            links: Vec::new(),
            entries: Vec::new(),
            lost_reservations: BTreeMap::new(),
            debit_cuts: Vec::new(),
            has_answers: false,
            ids_made: 0,
        };
        let payment_ids: HashMap<&PaymentId, PaymentAt> =
            accounts.payments.iter().map(|payment| &payment.id).zip((0..).map(PaymentAt)).collect();
        for share in &accounts.shares {
            let payment = *payment_ids.get(&share.payment_id).ok_or_else(|| Error::not_found("payment"))?;
            book.set_share(payment, book.find_invoice(&share.invoice_id)?, share.amount_cents);
        }
        Ok(Self { before: accounts, ..book })
    }

    pub fn find_invoice(&self, id: &InvoiceId) -> Result<InvoiceAt, Error> {
        self.invoice_ids.get(id).copied().ok_or_else(|| Error::not_found("invoice"))
    }

    /// The invoices with these ids, oldest first.
    pub fn find_invoices(&self, ids: &[InvoiceId]) -> Result<Vec<InvoiceAt>, Error> {
        Ok(self.oldest_first(ids.iter().map(|id| self.find_invoice(id)).collect::<Result<_, _>>()?))
    }

    pub fn find_payment(&self, id: &PaymentId) -> Result<PaymentAt, Error> {
        let found = self.payments.iter().position(|(payment, _)| payment.id == *id);
        found.map(PaymentAt).ok_or_else(|| Error::not_found("payment"))
    }

    fn oldest_first(&self, mut invoices: Vec<InvoiceAt>) -> Vec<InvoiceAt> {
        invoices.sort_by_key(|&at| (self.invoice(at).due_date, &self.invoice(at).id));
        invoices
    }

    fn earliest_first(&self, mut payments: Vec<PaymentAt>) -> Vec<PaymentAt> {
        payments.sort_by_key(|&at| (self.payment(at).debit_date, &self.payment(at).id));
        payments
    }

    pub fn customers(&self) -> BTreeSet<CustomerId> {
        let invoiced = self.invoices.iter().map(|invoice| &invoice.customer_id);
        let paying = self.payments.iter().map(|(payment, _)| &payment.customer_id);
        let ids: BTreeSet<&CustomerId> =
            invoiced.chain(paying).chain(self.questions.iter().map(|it| &it.customer_id)).collect();
        ids.into_iter().cloned().collect()
    }

    /// A customer's invoices, oldest first.
    pub fn invoices_of(&self, customer_id: &CustomerId) -> Vec<InvoiceAt> {
        let all = (0..self.invoices.len()).map(InvoiceAt);
        self.oldest_first(all.filter(|&at| self.invoice(at).customer_id == *customer_id).collect())
    }

    /// The payments that match, earliest first.
    pub fn payments_where(&self, is_wanted: impl Fn(&Payment) -> bool) -> Vec<PaymentAt> {
        self.earliest_first((0..self.payments.len()).map(PaymentAt).filter(|&at| is_wanted(self.payment(at))).collect())
    }

    /// The invoices of its own customer that a payment is or was allocated to, oldest first.
    pub fn invoices_under(&self, payment: PaymentAt) -> Vec<InvoiceAt> {
        let shares = self.shares.range((payment, InvoiceAt(0))..=(payment, InvoiceAt(usize::MAX)));
        let is_theirs = |&at: &InvoiceAt| self.invoice(at).customer_id == self.payment(payment).customer_id;
        self.oldest_first(shares.map(|(&(_, invoice), _)| invoice).filter(is_theirs).collect())
    }

    /// The payments with this claim that are allocated to an invoice, earliest first.
    pub fn payments_on(&self, invoice: InvoiceAt, claim: Claim) -> Vec<PaymentAt> {
        let pairs = self.shares_by_invoice.range((invoice, PaymentAt(0))..=(invoice, PaymentAt(usize::MAX)));
        let is_on = |&at: &PaymentAt| self.payment(at).claim() == claim && self.share(at, invoice).is_positive();
        self.earliest_first(pairs.map(|&(_, payment)| payment).filter(is_on).collect())
    }

    pub fn share(&self, payment: PaymentAt, invoice: InvoiceAt) -> Cents {
        self.shares.get(&(payment, invoice)).copied().unwrap_or_default()
    }

    /// The unallocated part of a payment. It is negative while more is allocated than the payment is worth.
    pub fn unallocated(&self, at: PaymentAt) -> Cents {
        match self.payment(at).claim() {
            Claim::Paid => self.payment(at).value() - self.placed(at),
            Claim::Pending => self.payment(at).expected() - self.placed(at),
            Claim::Released => Cents::ZERO,
        }
    }

    /// Allocates `amount` of a payment to an invoice, or unallocates it if negative. Only a received payment gets an
    /// entry for this.
    pub fn allocate(&mut self, payment: PaymentAt, invoice: InvoiceAt, amount: Cents) {
        if amount == Cents::ZERO {
            return;
        }
        self.set_share(payment, invoice, amount);
        let (claim, kind) = (self.payment(payment).claim(), self.payment(payment).kind);
        if let Some(covered) = self.invoice_mut(invoice).covered_by(claim, kind) {
            *covered += amount;
        }
        if claim == Claim::Paid {
            let kind = if amount.is_positive() { EntryKind::Allocated } else { EntryKind::Unallocated };
            let (customer_id, id) = (self.payment(payment).customer_id.clone(), self.payment(payment).id.clone());
            let invoice_id = self.invoice(invoice).id.clone();
            let entry = self.enter(customer_id, kind, amount.abs());
            (entry.payment_id, entry.invoice_id) = (Some(id), Some(invoice_id));
        }
    }

    /// Allocates the unallocated part of a payment to these invoices in turn, up to the `room` of each.
    pub fn fill(&mut self, payment: PaymentAt, invoices: &[InvoiceAt], room: impl Fn(&Invoice) -> Cents) {
        for &invoice in invoices {
            if !self.unallocated(payment).is_positive() {
                return;
            }
            self.allocate(payment, invoice, self.unallocated(payment).min(room(self.invoice(invoice))).or_zero());
        }
    }

    /// Gives `date` to the entries that `step` makes.
    pub fn on_day(&mut self, date: Date, step: impl FnOnce(&mut Self)) {
        let made = self.entries.len();
        step(self);
        self.entries.iter_mut().skip(made).for_each(|entry| entry.date = date);
    }

    /// Unallocates up to `amount` of a payment, latest invoice first, and returns what came off each.
    pub fn unallocate(&mut self, payment: PaymentAt, mut amount: Cents) -> Vec<(InvoiceAt, Cents)> {
        let mut lifted: Vec<(InvoiceAt, Cents)> = Vec::new();
        for invoice in if amount.is_positive() { self.invoices_under(payment) } else { Vec::new() }.into_iter().rev() {
            let part = amount.take(self.share(payment, invoice));
            self.allocate(payment, invoice, -part);
            lifted.extend(part.is_positive().then_some((invoice, part)));
        }
        lifted
    }

    pub fn new_id<Id: From<String>>(&mut self, prefix: &str) -> Id {
        self.ids_made += 1;
        format!("{prefix}_{}{:06x}", self.context.id_seed, self.ids_made).into()
    }

    fn enter(&mut self, customer_id: CustomerId, kind: EntryKind, amount: Cents) -> &mut Entry {
        let entry = Entry {
            id: self.new_id("ent"),
            customer_id,
            kind,
            amount_cents: amount,
            invoice_id: None,
            payment_id: None,
            date: self.context.today,
            actor: self.context.actor.clone(),
            source: self.context.source,
            source_id: self.context.source_id.clone(),
            undoes: None,
            note: None,
            created_at: self.context.now,
        };
        self.entries.push_mut(entry)
    }

    pub fn enter_on_invoice(&mut self, at: InvoiceAt, kind: EntryKind, amount: Cents) -> &mut Entry {
        let Invoice { id, customer_id, .. } = self.invoice(at);
        let (id, customer_id) = (id.clone(), customer_id.clone());
        let entry = self.enter(customer_id, kind, amount);
        entry.invoice_id = Some(id);
        entry
    }

    pub fn enter_on_payment(&mut self, at: PaymentAt, kind: EntryKind, amount: Cents) -> &mut Entry {
        let Payment { id, customer_id, .. } = self.payment(at);
        let (id, customer_id) = (id.clone(), customer_id.clone());
        let entry = self.enter(customer_id, kind, amount);
        entry.payment_id = Some(id);
        entry
    }

    /// Adds an entry that has a note and changes no amount.
    pub fn remark(&mut self, customer_id: &CustomerId, note: String) -> &mut Entry {
        let entry = self.enter(customer_id.to_owned(), EntryKind::Adjusted, Cents::ZERO);
        entry.note = Some(note);
        entry
    }

    pub fn add_invoice(&mut self, invoice: Invoice) -> InvoiceAt {
        let at = InvoiceAt(self.invoices.len());
        self.invoice_ids.insert(invoice.id.clone(), at);
        self.invoices.push(invoice);
        at
    }

    pub fn add_payment(&mut self, payment: Payment) -> PaymentAt {
        self.payments.push((payment, Cents::ZERO));
        PaymentAt(self.payments.len() - 1)
    }

    /// Builds a settled payment of the ledger's own, such as goodwill. It has no value until an entry gives it one.
    pub fn settled(
        &mut self,
        customer_id: &CustomerId,
        kind: PaymentKind,
        amount: Cents,
        date: Date,
        text: &str,
    ) -> Payment {
        let (id, debit) = (self.new_id("pay"), Debit { date, amount });
        Payment {
            state: PaymentState::Settled,
            ..Payment::new(id, customer_id, OWNER, kind, debit, text, self.context.now)
        }
    }

    /// Returns the new entries, and every row that differs from when the book was opened.
    pub fn close(mut self) -> Posting {
        for at in (0..self.payments.len()).map(PaymentAt) {
            self.payment_mut(at).unallocated_cents = self.unallocated(at);
        }
        let ids = |(payment, invoice): (PaymentAt, InvoiceAt)| (&self.payment(payment).id, &self.invoice(invoice).id);
        let stored: HashMap<(&PaymentId, &InvoiceId), Cents> =
            self.before.shares.iter().map(|it| ((&it.payment_id, &it.invoice_id), it.amount_cents)).collect();
        let shares = self.shares.iter().map(|(&pair, &amount)| (ids(pair), amount));
        let shares = shares.filter(|(ids, amount)| stored.get(ids).copied().unwrap_or_default() != *amount);
        let share = |((payment_id, invoice_id), amount_cents): ((&PaymentId, &InvoiceId), Cents)| Share {
            payment_id: payment_id.clone(),
            invoice_id: invoice_id.clone(),
            amount_cents,
        };
        let shares: Vec<Share> = shares.map(share).collect();

        let Accounts { invoices, payments, credit_notes, questions, .. } = self.before;
        let mut was_asked: HashMap<String, QuestionLine> =
            questions.into_iter().map(|it| (it.id.clone(), it)).collect();
        self.questions.retain(|line| was_asked.remove(&line.id).is_none_or(|before| before != *line));
        Posting {
            entries: self.entries,
            links: self.links,
            debit_cuts: self.debit_cuts,
            asked: self.questions,
            closed: BTreeSet::from_iter(was_asked.into_keys()).into_iter().collect(),
            invoices: changes(invoices, self.invoices),
            payments: changes(payments, self.payments.into_iter().map(|(payment, _)| payment)),
            shares,
            credit_notes: changes(credit_notes, self.credit_notes).into_iter().map(|change| change.after).collect(),
        }
    }
}

/// The rows that are new or changed. They are paired by position: rows keep their order, and new ones come last.
fn changes<Row: PartialEq>(before: Vec<Row>, after: impl IntoIterator<Item = Row>) -> Vec<Change<Row>> {
    let mut before = before.into_iter();
    let pairs = after.into_iter().map(|after| Change { before: before.next(), after });
    pairs.filter(|change| change.before.as_ref() != Some(&change.after)).collect()
}
