//! The rows that one event works on, and the small steps that keep their amounts in line with the entries.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::civil::Date;

use super::{Accounts, Change, Context, CreditNote, DebitCut, Entry, EntryKind, Posting, QuestionLine, Share};
use crate::audit::OWNER;
use crate::books::{Claim, Invoice, Payment, PaymentKind, PaymentState};
use crate::id::{CustomerId, InvoiceId, PaymentId};
use crate::schedule::Debit;
use crate::{Cents, Error};

/// An invoice's place in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InvoiceAt(usize);

/// A payment's place in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PaymentAt(usize);

pub(super) struct Book<'a> {
    pub context: &'a Context,
    before: Accounts,
    invoices: Vec<Invoice>,
    /// Each with the sum of its shares.
    payments: Vec<(Payment, Cents)>,
    invoice_ids: HashMap<InvoiceId, InvoiceAt>,
    shares: BTreeMap<(PaymentAt, InvoiceAt), Cents>,
    shares_by_invoice: BTreeSet<(InvoiceAt, PaymentAt)>,
    pub credit_notes: Vec<CreditNote>,
    pub questions: Vec<QuestionLine>,
    entries: Vec<Entry>,
    /// The waiting debits that have lost some of what they reserved, and whether that was to a doubt.
    pub squeezed: BTreeMap<PaymentAt, bool>,
    pub debit_cuts: Vec<DebitCut>,
    /// The owner has just answered, so what that leads to is not asked until the next file.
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

    /// The sum of a payment's shares.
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
            entries: Vec::new(),
            squeezed: BTreeMap::new(),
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

    /// Oldest first.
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

    /// Oldest first.
    pub fn invoices_of(&self, customer_id: &CustomerId) -> Vec<InvoiceAt> {
        let all = (0..self.invoices.len()).map(InvoiceAt);
        self.oldest_first(all.filter(|&at| self.invoice(at).customer_id == *customer_id).collect())
    }

    /// Earliest first.
    pub fn payments_where(&self, is_wanted: impl Fn(&Payment) -> bool) -> Vec<PaymentAt> {
        self.earliest_first((0..self.payments.len()).map(PaymentAt).filter(|&at| is_wanted(self.payment(at))).collect())
    }

    /// The invoices that a payment is on or has been on, oldest first.
    pub fn invoices_under(&self, payment: PaymentAt) -> Vec<InvoiceAt> {
        let shares = self.shares.range((payment, InvoiceAt(0))..=(payment, InvoiceAt(usize::MAX)));
        let is_theirs = |&at: &InvoiceAt| self.invoice(at).customer_id == self.payment(payment).customer_id;
        self.oldest_first(shares.map(|(&(_, invoice), _)| invoice).filter(is_theirs).collect())
    }

    /// The payments with this claim that are on an invoice, earliest first.
    pub fn payments_on(&self, invoice: InvoiceAt, claim: Claim) -> Vec<PaymentAt> {
        let pairs = self.shares_by_invoice.range((invoice, PaymentAt(0))..=(invoice, PaymentAt(usize::MAX)));
        let is_on = |&at: &PaymentAt| self.payment(at).claim() == claim && self.share(at, invoice).is_positive();
        self.earliest_first(pairs.map(|&(_, payment)| payment).filter(is_on).collect())
    }

    pub fn share(&self, payment: PaymentAt, invoice: InvoiceAt) -> Cents {
        self.shares.get(&(payment, invoice)).copied().unwrap_or_default()
    }

    /// What a payment could still put on invoices. It is negative while it is on more than it is worth.
    pub fn spare(&self, at: PaymentAt) -> Cents {
        match self.payment(at).claim() {
            Claim::Paid => self.payment(at).value() - self.placed(at),
            Claim::Pending => self.payment(at).expected() - self.placed(at),
            Claim::Released => Cents::ZERO,
        }
    }

    /// Puts `amount` of a payment on an invoice or, if it is negative, takes it off.
    pub fn place(&mut self, payment: PaymentAt, invoice: InvoiceAt, amount: Cents) {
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

    /// Puts what a payment has spare on these invoices in turn, up to the `room` of each.
    pub fn fill(&mut self, payment: PaymentAt, invoices: &[InvoiceAt], room: impl Fn(&Invoice) -> Cents) {
        for &invoice in invoices {
            if !self.spare(payment).is_positive() {
                return;
            }
            self.place(payment, invoice, self.spare(payment).min(room(self.invoice(invoice))).or_zero());
        }
    }

    /// Gives `date` to the entries that `step` makes.
    pub fn on_day(&mut self, date: Date, step: impl FnOnce(&mut Self)) {
        let made = self.entries.len();
        step(self);
        self.entries.iter_mut().skip(made).for_each(|entry| entry.date = date);
    }

    /// Takes up to `amount` of a payment off its invoices, the latest first, and returns what came off each.
    pub fn lift(&mut self, payment: PaymentAt, mut amount: Cents) -> Vec<(InvoiceAt, Cents)> {
        let mut lifted: Vec<(InvoiceAt, Cents)> = Vec::new();
        for invoice in if amount.is_positive() { self.invoices_under(payment) } else { Vec::new() }.into_iter().rev() {
            let part = amount.take(self.share(payment, invoice));
            self.place(payment, invoice, -part);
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

    /// Records something that changes no amount.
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

    /// A payment that the ledger itself makes. It is worth nothing until that is entered.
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

    pub fn close(mut self) -> Posting {
        for at in (0..self.payments.len()).map(PaymentAt) {
            self.payment_mut(at).unallocated_cents = self.spare(at);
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

/// Rows keep their places, and new ones come last.
fn changes<Row: PartialEq>(before: Vec<Row>, after: impl IntoIterator<Item = Row>) -> Vec<Change<Row>> {
    let mut before = before.into_iter();
    let pairs = after.into_iter().map(|after| Change { before: before.next(), after });
    pairs.filter(|change| change.before.as_ref() != Some(&change.after)).collect()
}
