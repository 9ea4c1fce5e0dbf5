//! Posts what an imported file shows of one customer: their invoices, their credits, and what it leaves out.

use std::sync::Arc;

use jiff::civil::Date;

use super::book::{Book, InvoiceAt};
use super::{Amendment, Answers, CreditNote, LineKind, QuestionLine};
use crate::books::{Claim, Invoice, Payment, number_key};
use crate::id::{CustomerId, InvoiceId};
use crate::{Cents, Error};

/// What one file from the accounting system shows of one customer.
#[derive(Clone, Debug)]
pub struct Extract {
    pub customer_id: CustomerId,
    /// The file's date. It cannot include a later payment.
    pub as_at: Date,
    /// The invoices that are new to SettleMate, with the file's amounts in their `stated_` fields.
    pub new_invoices: Vec<Invoice>,
    pub invoices: Vec<ListedInvoice>,
    pub credits: Vec<ListedCredit>,
    /// The ids of invoices that the file would list if they were still owing, unless it was filtered.
    pub left_out: Vec<InvoiceId>,
    /// The numbers of the unapplied credits that the file does not list.
    pub left_out_credits: Vec<String>,
    /// An identity question for each other customer that the file lists some of these invoices under.
    pub identities: Vec<QuestionLine>,
    /// The owner's answers, shared by every customer in the file.
    pub answers: Arc<Answers>,
}

/// The file's row for an invoice that SettleMate already has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedInvoice {
    pub invoice_id: InvoiceId,
    /// The invoice's total, or zero if it is void.
    pub total: Cents,
    /// Whether the file gives only the amount owing, so that `total` is inferred.
    pub is_net: bool,
    pub owing: Cents,
    /// The new due date, if it has changed.
    pub due_date: Option<Date>,
    /// The customer that the file has it under, if that is another.
    pub listed_under: Option<CustomerId>,
}

/// The file's row for a credit, with the amount that is still unapplied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedCredit {
    pub number: String,
    pub remaining: Cents,
    pub kind: CreditKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CreditKind {
    CreditNote,
    /// An overpayment or a prepayment.
    Payment,
    /// A report's negative row, which may be either.
    Unknown,
}

impl Extract {
    pub fn new(customer_id: &CustomerId, as_at: Date) -> Self {
        Self {
            customer_id: customer_id.to_owned(),
            as_at,
            new_invoices: Vec::new(),
            invoices: Vec::new(),
            credits: Vec::new(),
            left_out: Vec::new(),
            left_out_credits: Vec::new(),
            identities: Vec::new(),
            answers: Arc::default(),
        }
    }
}

impl Book<'_> {
    /// Raises and updates invoices from the file, reconciles its total paid with the payments here, and applies the
    /// owner's answers.
    pub(super) fn take_in_extract(&mut self, extract: Extract) -> Result<(), Error> {
        let Extract {
            customer_id,
            as_at,
            new_invoices,
            invoices,
            credits,
            left_out: unlisted,
            left_out_credits,
            identities,
            answers,
        } = extract;
        let (customer_id, stated_before) = (&customer_id, self.stated(&customer_id));
        for at in self.payments_where(|it| it.customer_id == *customer_id && it.is_ruled_out) {
            self.payment_mut(at).is_ruled_out = false;
        }
        for invoice in new_invoices {
            let is_void = invoice.is_void;
            let at = self.raise(Invoice { is_void: false, ..invoice });
            if is_void {
                self.void(at);
            }
        }
        for listed in invoices {
            self.restate_invoice(listed)?;
        }
        let mut new_credit = Cents::ZERO;
        for ListedCredit { number, remaining, kind } in credits {
            let rise = remaining - std::mem::replace(self.credit_note(customer_id, &number), remaining);
            let could_be_it =
                |it: &Payment| it.customer_id == *customer_id && (kind == CreditKind::Unknown || !it.kind.is_money());
            let ours: Cents =
                self.payments_where(could_be_it).into_iter().map(|at| self.payment(at).unknown_to_accounts()).sum();
            new_credit += if kind == CreditKind::Payment { Cents::ZERO } else { (rise - ours).or_zero() };
        }
        let mut left_out: Vec<InvoiceAt> = Vec::new();
        for at in self.find_invoices(&unlisted)? {
            // An answer given by id is applied later, once its line has been asked, so that the other lines are as they
            // were in the preview.
            let is_asked = answers.by_id.contains_key(&LineKind::LeftOut.line_id(&self.invoice(at).id));
            match answers.by_kind.get(&LineKind::LeftOut).filter(|_| !is_asked) {
                Some(false) => {}
                None if !self.is_paid_by_transfer(at) => left_out.push(at),
                _ => self.invoice_mut(at).stated_owing_cents = Some(Cents::ZERO),
            }
        }
        for line in identities {
            if !self
                .questions
                .iter()
                .any(|asked| asked.customer_id == line.customer_id && asked.subject == line.subject)
            {
                self.ask(line);
            }
        }
        self.compare_with_accounts(customer_id, as_at, (&left_out, &left_out_credits), new_credit);
        self.follow_accounts(customer_id);
        self.apply_credit(customer_id);
        if self.stated(customer_id) != stated_before {
            for at in self.payments_where(|it| it.customer_id == *customer_id && it.is_from_accounts()) {
                let payment = self.payment_mut(at);
                payment.shown_on = payment.shown_on.max(payment.value().is_positive().then_some(as_at));
            }
            self.ask_about_unidentified(customer_id, as_at);
        }
        self.answer(customer_id, &answers);
        Ok(())
    }

    /// A snapshot for telling whether a file changed anything: what the accounts show as paid on each invoice and as
    /// unapplied, and how much of the payments here they are known to include.
    fn stated(&self, customer_id: &CustomerId) -> (Vec<(InvoiceAt, Cents)>, Cents, Cents) {
        let paid = self.invoices_of(customer_id).into_iter().map(|at| (at, self.invoice(at).stated_paid()));
        (paid.filter(|(_, paid)| paid.is_positive()).collect(), self.unapplied(customer_id), self.counted(customer_id))
    }

    /// Whether transfers and cash recorded here cover all that the accounts last showed as owing on an invoice.
    fn is_paid_by_transfer(&self, at: InvoiceAt) -> bool {
        let direct = self.payments_on(at, Claim::Paid).into_iter().filter(|&it| self.payment(it).kind.is_direct());
        let paid: Cents = direct.map(|it| self.share(it, at).min(self.payment(it).uncounted())).sum();
        self.invoice(at).stated_owing_cents <= Some(paid)
    }

    /// Updates an invoice from its row in the file, voiding it if the total is zero.
    fn restate_invoice(&mut self, listed: ListedInvoice) -> Result<(), Error> {
        let at = self.find_invoice(&listed.invoice_id)?;
        let invoice = self.invoice_mut(at);
        let (was_paid, is_new_total) = (invoice.stated_paid(), invoice.stated_total_cents != Some(listed.total));
        (invoice.stated_total_cents, invoice.stated_owing_cents) = (Some(listed.total), Some(listed.owing));
        invoice.stated_customer_id = listed.listed_under;
        invoice.net_as_at.take_if(|_| !listed.is_net);
        let fall = was_paid - invoice.stated_paid();
        if fall.is_positive() {
            self.uncount(&self.invoice(at).customer_id.clone(), Some(at), fall);
        }
        if listed.total == Cents::ZERO {
            self.void(at);
            return Ok(());
        }
        // A correction that was made here stands until the accounts change the total themselves.
        let amount = is_new_total.then_some(listed.total);
        self.amend(Amendment {
            invoice_id: listed.invoice_id,
            amount,
            due_date: listed.due_date,
            ..Amendment::default()
        })
    }

    /// The unapplied amount of a credit in the accounts, added as zero if new. Case and leading zeros are ignored.
    pub(super) fn credit_note(&mut self, customer_id: &CustomerId, number: &str) -> &mut Cents {
        let is_it =
            |note: &CreditNote| note.customer_id == *customer_id && number_key(&note.number) == number_key(number);
        let at = self.credit_notes.iter().position(is_it).unwrap_or_else(|| {
            let (customer_id, number) = (customer_id.to_owned(), number.to_owned());
            self.credit_notes.push(CreditNote { customer_id, number, remaining_cents: Cents::ZERO });
            self.credit_notes.len() - 1
        });
        #[expect(clippy::indexing_slicing, reason = "it was found or added just now")]
        &mut self.credit_notes[at].remaining_cents
    }

    /// Reallocates payments to the invoices that the accounts show as paid. No total changes.
    pub(super) fn follow_accounts(&mut self, customer_id: &CustomerId) {
        let invoices = self.invoices_of(customer_id);
        let lacks = |it: &Invoice| (it.stated_paid() - it.settled()).min(it.balance());
        let paid = self.payments_where(|it| it.customer_id == *customer_id && it.claim() == Claim::Paid);
        let short: Vec<InvoiceAt> =
            invoices.iter().copied().filter(|&at| lacks(self.invoice(at)).is_positive()).collect();
        paid.iter().for_each(|&payment| self.fill(payment, &short, lacks));

        let mut short = short.into_iter().peekable();
        for source in invoices {
            for payment in self.payments_on(source, Claim::Paid).into_iter().rev() {
                let mut counted = self.payment(payment).counted_cents.min(self.share(payment, source));
                while let Some(&target) = short.peek().filter(|_| self.payment(payment).kind.can_move()) {
                    let surplus = self.invoice(source).settled() - self.invoice(source).stated_paid();
                    let part = counted.take(surplus.min(lacks(self.invoice(target))));
                    self.reallocate(payment, source, target, part);
                    if lacks(self.invoice(target)).is_positive() {
                        break;
                    }
                    short.next();
                }
            }
        }
    }
}
