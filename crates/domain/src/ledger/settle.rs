//! Rebalances an account after an event: applies credit to open invoices, then shares what is still owed among debits
//! and doubts, and cuts the debits that no longer fit.
//!
//! A debit that cannot be stopped has the first claim on a debt, then a doubt, then the debits that are waiting.

use std::collections::BTreeSet;

use super::book::{Book, InvoiceAt, PaymentAt};
use super::{DebitCut, LineKind, QuestionKind};
use crate::Cents;
use crate::books::{Claim, Invoice, Payment, PaymentKind, PaymentState};
use crate::id::CustomerId;

const TOO_MUCH: &str = "It would take more than is owed";
const IN_DOUBT: &str = "It may take more than is owed";

impl Book<'_> {
    /// Rebalances every customer in the book. With `keeps_debits`, a debit that no longer fits is left as it is.
    pub(super) fn settle(&mut self, keeps_debits: bool) {
        for customer_id in self.customers() {
            let invoices = self.invoices_of(&customer_id);
            let live = self.payments_where(|it| it.customer_id == customer_id && it.claim() != Claim::Released);
            for &payment in &live {
                self.unallocate(payment, -self.unallocated(payment));
            }
            let mut debits: Vec<PaymentAt> =
                live.into_iter().filter(|&at| self.payment(at).claim() == Claim::Pending).collect();
            // A debit that has been deleted at Pinch to make way for its replacement cannot be taken.
            debits.retain(|&at| self.payment(at).replaced_by.is_none() || self.payment(at).pinch_id.is_some());
            invoices.iter().for_each(|&at| self.invoice_mut(at).doubt_cents = Cents::ZERO);

            self.apply_credit(&customer_id);
            for &invoice in &invoices {
                self.cut_reservations(invoice, -self.invoice(invoice).unreserved(), false);
            }
            let open: Vec<InvoiceAt> =
                invoices.into_iter().filter(|&at| self.invoice(at).balance().is_positive()).collect();
            self.reserve_for_unstoppable(&debits, &open);
            self.drop_overtaken_lines(&customer_id);
            self.ask_about_presumptions(&customer_id);
            self.set_doubts(&customer_id, &open);
            for &debit in &debits {
                if self.was_kept(debit) {
                    self.fill(debit, &open, Invoice::collectable);
                }
            }
            if keeps_debits {
                continue;
            }
            self.shorten_plans(&debits);
            debits.iter().for_each(|&debit| self.cut_if_too_much(debit));
            // Until Pinch confirms a stop the debit may still be taken, so nothing else may collect that much.
            for &debit in &debits {
                if self.payment(debit).wanted() < self.payment(debit).expected() {
                    self.fill(debit, &open, Invoice::collectable);
                }
            }
        }
    }

    /// Whether an earlier event left this scheduled debit uncut, although it could not reserve its whole amount.
    fn was_kept(&self, at: PaymentAt) -> bool {
        let debit = self.payment(at);
        let is_whole = debit.state == PaymentState::Scheduled && debit.wanted() == debit.expected();
        is_whole && debit.is_ours_and_waiting() && debit.replaced_by.is_none() && debit.unallocated_cents.is_positive()
    }

    /// Allocates a customer's credit: to the invoices that it was on before, then to what no debit has reserved, and
    /// then to the oldest.
    pub(super) fn apply_credit(&mut self, customer_id: &CustomerId) {
        let invoices = &self.invoices_of(customer_id);
        let is_payable = |invoice: &Invoice| invoice.balance().is_positive() && invoice.stated_customer_id.is_none();
        for payment in self.payments_where(|it| it.customer_id == *customer_id && it.claim() == Claim::Paid) {
            if self.unallocated(payment).is_positive() {
                let payable =
                    |all: &[InvoiceAt]| all.iter().copied().filter(|&at| is_payable(self.invoice(at))).collect();
                let (former, open): (Vec<InvoiceAt>, Vec<InvoiceAt>) =
                    (payable(&self.invoices_under(payment)), payable(invoices));
                self.fill(payment, &former, Invoice::unreserved);
                self.fill(payment, &open, Invoice::unreserved);
                self.fill(payment, &open, Invoice::balance);
                let is_new_and_net = |&at: &InvoiceAt| !former.contains(&at) && self.invoice(at).net_as_at.is_some();
                if !self.has_answers
                    && self.invoices_under(payment).iter().filter(|at| open.contains(at)).any(is_new_and_net)
                {
                    self.ask_if_same_payment(payment);
                }
            }
        }
    }

    /// The pending debits on an invoice, in the order in which they lose their reservations: those that we can stop
    /// first, and among them those already being stopped, then the latest.
    fn debits_in_cut_order(&self, invoice: InvoiceAt) -> Vec<PaymentAt> {
        let mut debits = self.payments_on(invoice, Claim::Pending);
        debits.reverse();
        debits.sort_by_key(|&at| (!self.payment(at).is_ours_and_waiting(), self.payment(at).cancel_reason.is_none()));
        debits
    }

    /// Takes `amount` of reservations off an invoice.
    pub(super) fn cut_reservations(&mut self, invoice: InvoiceAt, mut amount: Cents, is_for_doubt: bool) {
        for debit in if amount.is_positive() { self.debits_in_cut_order(invoice) } else { Vec::new() } {
            let part = amount.take(self.share(debit, invoice));
            if part.is_positive() {
                self.allocate(debit, invoice, -part);
                self.lost_reservations.entry(debit).or_insert(is_for_doubt);
            }
        }
    }

    /// Makes up to `amount` of an invoice collectable, at the cost of waiting debits if need be, and returns how much.
    fn make_room(&mut self, invoice: InvoiceAt, amount: Cents, is_for_doubt: bool) -> Cents {
        let short = amount - self.invoice(invoice).collectable();
        if short.is_positive() {
            let waiting =
                self.debits_in_cut_order(invoice).into_iter().filter(|&at| self.payment(at).is_ours_and_waiting());
            let stoppable: Cents = waiting.map(|debit| self.share(debit, invoice)).sum();
            self.cut_reservations(invoice, short.min(stoppable), is_for_doubt);
        }
        amount.min(self.invoice(invoice).collectable()).or_zero()
    }

    /// Reserves the customer's other debts for debits that cannot be stopped and whose own invoices no longer have
    /// room.
    fn reserve_for_unstoppable(&mut self, debits: &[PaymentAt], open: &[InvoiceAt]) {
        for &debit in debits {
            if !self.payment(debit).is_ours_and_waiting() && self.unallocated(debit).is_positive() {
                self.fill(debit, &self.invoices_under(debit), Invoice::collectable);
                self.fill(debit, open, Invoice::collectable);
                // A card payment that is not approved yet may well fail, so it stops no agreed debit.
                let may_displace = self.payment(debit).kind != PaymentKind::Link;
                for &invoice in open.iter().rev().filter(|_| may_displace) {
                    let room = self.make_room(invoice, self.unallocated(debit), false);
                    self.allocate(debit, invoice, room);
                }
            }
        }
    }

    /// Updates the amounts on a customer's question lines, and drops the lines that later events have settled.
    fn drop_overtaken_lines(&mut self, customer_id: &CustomerId) {
        let lines = std::mem::take(&mut self.questions).into_iter().filter_map(|mut line| {
            if line.customer_id != *customer_id {
                return Some(line);
            }
            if line.kind.question() == QuestionKind::Identity {
                let invoices = self.invoices_of(customer_id).into_iter().map(|at| self.invoice(at));
                let listed = invoices.filter(|it| it.stated_customer_id.as_deref() == Some(&line.subject));
                line.doubt_cents = listed.map(Invoice::balance).reduce(|sum, balance| sum + balance)?;
            }
            if line.kind == LineKind::Absent {
                let balance = self.invoice(self.find_invoice(&line.subject_id()).ok()?).balance();
                line.doubt_cents = Some(balance).filter(|balance| balance.is_positive())?;
            }
            // A payment that is not among these rows has not changed.
            let payment = self.find_payment(&line.subject_id()).ok().map(|at| self.payment(at));
            if let (LineKind::SamePayment | LineKind::NeverPaid, Some(payment)) = (line.kind, payment) {
                line.amount_cents = Some(line.amount_cents.min(payment.uncounted())).filter(|it| it.is_positive())?;
            }
            Some(line)
        });
        self.questions = lines.collect();
    }

    /// Marks amounts on open invoices as in doubt, so that they are not collected: first on the invoices that the
    /// accounts point to, and last on those that a waiting debit has reserved.
    fn set_doubts(&mut self, customer_id: &CustomerId, open: &[InvoiceAt]) {
        let absent = self.questions.iter().filter(|line| line.kind == LineKind::Absent);
        let absent: BTreeSet<InvoiceAt> =
            absent.filter_map(|line| self.find_invoice(&line.subject_id()).ok()).collect();
        for &at in open {
            if self.invoice(at).stated_customer_id.is_some() || absent.contains(&at) {
                self.doubt(at, self.invoice(at).balance());
            }
        }
        let lines = self.questions.iter().filter(|it| it.customer_id == *customer_id && it.kind.explains_total());
        let mut left: Cents = lines.map(|line| line.doubt_cents).sum();
        for at in self.left_out(customer_id) {
            left -= self.doubt(at, left.min(self.invoice(at).balance()));
        }
        let shown_as_paid = |it: &Invoice| it.stated_owing_cents.map_or(Cents::ZERO, |it_owes| it.balance() - it_owes);
        let rooms: [&dyn Fn(&Invoice) -> Cents; 3] = [&shown_as_paid, &Invoice::collectable, &Invoice::balance];
        for room in rooms {
            for &at in open.iter().rev() {
                left -= self.doubt(at, left.min(room(self.invoice(at))));
            }
        }
        // A refund that may yet fail takes nothing from a debit.
        for payment in self.payments_where(|it| it.customer_id == *customer_id && it.refunding_cents.is_positive()) {
            let mut left = self.payment(payment).refunding_cents;
            for at in self.invoices_under(payment).into_iter().rev().chain(open.iter().copied()) {
                self.doubt(at, left.take(self.invoice(at).collectable()));
            }
        }
    }

    /// Puts up to `amount` of an invoice in doubt, and returns how much.
    fn doubt(&mut self, at: InvoiceAt, amount: Cents) -> Cents {
        let doubted = self.make_room(at, amount, true);
        self.invoice_mut(at).doubt_cents += doubted;
        doubted
    }

    /// Refills instalments that lost reservations from the last ones, so that a plan shrinks from its end whichever
    /// invoice was paid.
    fn shorten_plans(&mut self, debits: &[PaymentAt]) {
        let is_running = |it: &Payment| it.plan_id.is_some() && it.is_ours_and_waiting() && it.cancel_reason.is_none();
        let instalments: Vec<PaymentAt> = debits.iter().copied().filter(|&at| is_running(self.payment(at))).collect();
        for (index, &early) in instalments.iter().enumerate() {
            let Some(&is_for_doubt) = self.lost_reservations.get(&early) else { continue };
            for &late in instalments.iter().skip(index + 1).rev() {
                for (invoice, amount) in self.unallocate(late, self.payment(early).wanted() - self.placed(early)) {
                    self.allocate(early, invoice, amount);
                    self.lost_reservations.insert(late, is_for_doubt);
                }
            }
        }
    }

    /// Lowers or stops a debit that would take more than it has reserved. Only one that Pinch has scheduled can be
    /// lowered.
    fn cut_if_too_much(&mut self, at: PaymentAt) {
        let (payment, reserved, lost_reservations) =
            (self.payment(at), self.placed(at), self.lost_reservations.get(&at).copied());
        let (from, is_scheduled) = (payment.wanted(), payment.state == PaymentState::Scheduled);
        // A request that is replacing debits has not reserved their part yet.
        if reserved >= from
            || payment.state == PaymentState::Processing
            || !(is_scheduled || lost_reservations.is_some())
        {
            return;
        }
        let (is_for_doubt, is_ours) = (lost_reservations.unwrap_or_default(), !payment.is_set_up_elsewhere());
        let to = if is_scheduled && payment.authority_id.is_some() && payment.replaced_by.is_none() {
            reserved
        } else {
            Cents::ZERO
        };
        let payment = self.payment_mut(at);
        if is_ours {
            payment.lower_to_cents = Some(to);
            payment.cancel_reason =
                (to == Cents::ZERO).then(|| if is_for_doubt { IN_DOUBT } else { TOO_MUCH }.to_owned());
        }
        let payment = payment.clone();
        self.debit_cuts.push(DebitCut { payment, from, to, is_for_doubt });
    }
}
