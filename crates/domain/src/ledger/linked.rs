//! Posts what the linked accounts show of one customer.
//!
//! Their invoices are followed, and so is every receipt that someone else entered. A payment that Pinch collected or the
//! owner recorded is never changed by what the accounts have of it, or lack. Taking in the same mirror twice does
//! nothing more.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::book::{Book, InvoiceAt, PaymentAt};
use super::pairing::Attribution;
use super::{Amendment, EntryKind, LineKind, QuestionKind, QuestionLine};
use crate::accounting::{Document, Link, Mirror, Receipt, RecordKind};
use crate::books::{Claim, Invoice, InvoiceOrigin, Payment, PaymentKind, PaymentState};
use crate::id::{CustomerId, InvoiceId};
use crate::{Cents, Error};

/// Our invoice for each of the accounts', by the document's id.
pub(super) type Linked<'a> = HashMap<&'a str, InvoiceAt>;

impl Book<'_> {
    pub(super) fn take_in_mirror(&mut self, mirror: &Mirror) -> Result<(), Error> {
        let customer_id = &mirror.customer_id;
        // Records with ids settle whatever a file left in doubt.
        let is_overtaken = |line: &mut QuestionLine| line.kind.question() == QuestionKind::Accounts;
        let was_asked: HashSet<String> = self.questions.extract_if(.., is_overtaken).map(|line| line.id).collect();
        self.credit_notes.iter_mut().for_each(|note| note.remaining_cents = Cents::ZERO);

        let (linked, receipts) = (self.follow_invoices(mirror)?, mirror.receipts());
        self.follow_returned_overpayments(mirror, &receipts);
        let mut attribution = self.attribute(mirror, &receipts, &linked, &was_asked);
        let in_accounts: HashSet<InvoiceAt> = linked.values().copied().collect();
        self.follow_receipts(mirror, &receipts, &mut attribution, &in_accounts);
        self.follow_allocations(&receipts, &attribution, mirror, &linked);
        for at in self.invoices_of(customer_id).into_iter().filter(|at| !in_accounts.contains(at)) {
            self.ask_if_absent(at);
        }
        Ok(())
    }

    fn follow_invoices<'a>(&mut self, mirror: &'a Mirror) -> Result<Linked<'a>, Error> {
        let (ids, mut linked) = (mirror.invoice_ids(), Linked::new());
        let documents = || mirror.documents.iter().filter(|document| document.is_invoice());
        for document in documents() {
            let Some(id) = ids.get(document.id.as_str()) else { continue };
            let at = self.find_invoice(id)?;
            // A void frees its number, so voids go first.
            if document.is_void() && self.invoice(at).stated_total_cents != Some(Cents::ZERO) {
                self.void(at);
            }
            linked.insert(&document.id, at);
        }
        let live = self.invoices_of(&mirror.customer_id).into_iter().map(|at| self.invoice(at));
        let mut numbers: HashSet<String> = live.filter(|it| !it.is_void).map(|it| it.number.clone()).collect();
        for document in documents() {
            let at = linked.get(document.id.as_str()).copied();
            let is_as_numbered = at.is_some_and(|at| self.invoice(at).number == document.number);
            let number = match is_as_numbered || (!document.is_void() && numbers.insert(document.number.clone())) {
                true => document.number.clone(),
                false => format!("{} ({:.8})", document.number, document.id),
            };
            let at = match at {
                Some(at) => self.restate(at, document, number).map(|()| at)?,
                None if document.is_void() => continue,
                None => self.raise_linked(&mirror.customer_id, document, number),
            };
            let invoice = self.invoice_mut(at);
            (invoice.stated_total_cents, invoice.stated_owing_cents) =
                (Some(document.total_cents), Some(document.open_cents));
            (invoice.net_as_at, invoice.stated_customer_id) = (None, None);
            linked.insert(&document.id, at);
        }
        Ok(linked)
    }

    fn raise_linked(&mut self, customer_id: &CustomerId, document: &Document, number: String) -> InvoiceAt {
        let (id, now) = (self.new_id::<InvoiceId>("inv"), self.context.now);
        self.link(document, &document.id, &id, Cents::ZERO);
        let blank = Invoice::new(id, number, customer_id, document.due_date, document.total_cents, now);
        let (description, issued_on) = (document.reference.clone(), Some(document.issued_on));
        self.raise(Invoice { description, issued_on, origin: InvoiceOrigin::Import, ..blank })
    }

    /// Gives an invoice its document's details. One that was voided here stays void. The ledger can change the amount
    /// of a refund's, which then stands until the accounts change it.
    fn restate(&mut self, at: InvoiceAt, document: &Document, number: String) -> Result<(), Error> {
        let invoice = self.invoice(at);
        let is_unchanged = invoice.stated_total_cents.is_none_or(|total| total == document.total_cents);
        if invoice.is_void || document.is_void() || (invoice.origin == InvoiceOrigin::Refund && is_unchanged) {
            return Ok(());
        }
        self.amend(Amendment {
            invoice_id: invoice.id.clone(),
            amount: Some(document.total_cents),
            due_date: Some(document.due_date),
            number: Some(number),
            description: Some(document.reference.clone()).filter(|text| !text.is_empty()),
        })
    }

    pub(super) fn link(&mut self, document: &Document, external_id: &str, record_id: &str, paired_cents: Cents) {
        let (document_id, external_id, record_id) = (document.id.clone(), external_id.to_owned(), record_id.to_owned());
        self.links.push(Link { document_id, external_id, record_id, paired_cents });
    }

    /// Enters what the bookkeeper has sent back of an overpayment of ours, beyond the refunds that are known here.
    fn follow_returned_overpayments(&mut self, mirror: &Mirror, receipts: &[Receipt<'_>]) {
        let credits: Vec<&Receipt<'_>> = receipts.iter().filter(|it| !it.document.is_invoice()).collect();
        for collection in &mirror.collections {
            let Some(lead) = collection.payment_ids.first() else { continue };
            let theirs = || credits.iter().filter(|it| it.ours.iter().any(|(id, _)| id == lead)).map(|it| it.document);
            if !theirs().any(|document| document.kind == RecordKind::Overpayment) {
                continue;
            }
            let Ok(at) = self.find_payment(lead) else { continue };
            let (refunds, reference) = (theirs().flat_map(|it| &it.payments), collection.refund_reference());
            let by_others: Cents = refunds.filter(|it| it.reference != reference).map(|it| it.amount).sum();
            let known = collection.refunded + collection.returned;
            let unknown = by_others.min(theirs().map(Document::paid).sum::<Cents>() - known).or_zero();
            let payment = self.payment(at);
            let change = (known + unknown - payment.refunded_cents).min(payment.value());
            if change != Cents::ZERO && payment.claim() == Claim::Paid {
                self.revalue(at, |payment| payment.refunded_cents += change);
                self.enter_on_payment(at, EntryKind::Refunded, change).note = Some("In your accounts".to_owned());
                self.unallocate(at, -self.unallocated(at));
            }
        }
    }

    /// Keeps a payment here for each receipt that is not one of ours, and takes back any other that came from the
    /// accounts. What a file showed as paid stays only on the invoices that the link does not cover.
    fn follow_receipts(
        &mut self,
        mirror: &Mirror,
        receipts: &[Receipt<'_>],
        attribution: &mut Attribution,
        in_accounts: &HashSet<InvoiceAt>,
    ) {
        let from_accounts = self.payments_where(|it| it.is_from_accounts() && it.claim() == Claim::Paid);
        let mut others: BTreeMap<String, PaymentAt> =
            from_accounts.into_iter().map(|at| (self.payment(at).id.to_string(), at)).collect();
        let mut rows: BTreeMap<&str, PaymentAt> = BTreeMap::new();
        for link in &mirror.links {
            rows.extend(others.remove(&link.record_id).map(|at| (link.external_id.as_str(), at)));
        }
        for at in others.into_values() {
            let mut kept = Cents::ZERO;
            for invoice in self.invoices_under(at) {
                let is_from_file =
                    self.invoice(invoice).stated_total_cents.is_some() && !in_accounts.contains(&invoice);
                match is_from_file && self.payment(at).kind != PaymentKind::Transfer {
                    true => kept += self.share(at, invoice),
                    false => self.allocate(at, invoice, -self.share(at, invoice)),
                }
            }
            let date = self.payment(at).debit_date;
            self.on_day(date, |book| book.set_value(at, kept, "Now known from your accounts' own records"));
            self.payment_mut(at).counted_cents = Cents::ZERO;
        }
        const CHANGED: &str = "Changed or removed in your accounts";
        for (receipt, parts) in receipts.iter().zip(attribution) {
            let amount = receipt.amount - parts.iter().map(|&(_, amount)| amount).sum();
            let at = match rows.remove(receipt.id.as_str()) {
                Some(at) => {
                    let why = if parts.is_empty() { CHANGED } else { "It is a payment that was here already" };
                    self.set_value(at, amount, why);
                    at
                }
                None if amount.is_positive() => self.enter_receipt(&mirror.customer_id, receipt, amount),
                None => continue,
            };
            parts.push((at, amount));
        }
        rows.into_values().for_each(|at| self.set_value(at, Cents::ZERO, CHANGED));
    }

    fn enter_receipt(&mut self, customer_id: &CustomerId, receipt: &Receipt<'_>, amount: Cents) -> PaymentAt {
        let (kind, noun) = match receipt.document.kind {
            RecordKind::CreditNote => (PaymentKind::Credit, format!("Credit note {}", receipt.document.number)),
            RecordKind::Invoice => (PaymentKind::Transfer, "Payment".to_owned()),
            _ => (PaymentKind::Transfer, "Unallocated payment".to_owned()),
        };
        let reference = if receipt.reference.is_empty() { String::new() } else { format!(": {}", receipt.reference) };
        let (text, date) = (format!("{noun} in your accounts{reference}"), receipt.date.min(self.context.today));
        let payment = self.settled(customer_id, kind, amount, date, &text);
        self.link(receipt.document, &receipt.id, &payment.id, Cents::ZERO);
        let at = self.add_payment(Payment { counted_cents: amount, ..payment });
        let entry = self.credit(at, amount);
        (entry.date, entry.source_id) = (date, Some(receipt.id.clone()));
        at
    }

    /// Makes a payment from the accounts worth `value`. One that is worth nothing is cancelled.
    fn set_value(&mut self, at: PaymentAt, value: Cents, why: &str) {
        let change = value - self.payment(at).value();
        if change.is_positive() {
            let payment = self.payment_mut(at);
            payment.amount_cents = payment.amount_cents.max(payment.received_cents + change);
            self.credit(at, change);
        } else if change < Cents::ZERO {
            self.take_back(at, -change, why);
            self.unallocate(at, -self.unallocated(at));
        }
        let payment = self.payment_mut(at);
        payment.counted_cents = value;
        if change < Cents::ZERO && payment.received_cents == Cents::ZERO {
            (payment.state, payment.cancel_reason) = (PaymentState::Cancelled, Some(why.to_owned()));
        }
    }

    /// Puts each payment on the invoices that the accounts have it on. No total changes.
    fn follow_allocations(
        &mut self,
        receipts: &[Receipt<'_>],
        attribution: &Attribution,
        mirror: &Mirror,
        linked: &Linked<'_>,
    ) {
        let mut credited: HashMap<&str, Vec<(InvoiceAt, Cents)>> = HashMap::new();
        for document in &mirror.documents {
            let Some(&invoice) = linked.get(document.id.as_str()) else { continue };
            for allocation in &document.allocations {
                credited.entry(&allocation.document_id).or_default().push((invoice, allocation.amount));
            }
        }
        let mut wanted: BTreeMap<(PaymentAt, InvoiceAt), Cents> = BTreeMap::new();
        for (receipt, parts) in receipts.iter().zip(attribution) {
            let mut places = match linked.get(receipt.document.id.as_str()) {
                Some(&invoice) => vec![(invoice, receipt.amount)],
                None => credited.remove(receipt.id.as_str()).unwrap_or_default(),
            };
            for &(payment, mut left) in parts.iter().filter(|&&(at, _)| self.payment(at).claim() == Claim::Paid) {
                for (invoice, room) in &mut places {
                    *wanted.entry((payment, *invoice)).or_default() += left.take(room.take(left));
                }
            }
        }
        let spare = |book: &Self, payment: PaymentAt, invoice: InvoiceAt| {
            let wanted = wanted.get(&(payment, invoice)).copied().unwrap_or_default();
            if book.payment(payment).kind.can_move() { book.share(payment, invoice) - wanted } else { Cents::ZERO }
        };
        for &(payment, invoice) in wanted.keys() {
            let lacking = -spare(self, payment, invoice);
            if !lacking.is_positive() {
                continue;
            }
            let sources = self.invoices_under(payment);
            let movable: Cents = sources.iter().map(|&source| spare(self, payment, source).or_zero()).sum();
            let lacking = lacking.min(self.unallocated(payment) + movable);
            let mut in_the_way = lacking - self.invoice(invoice).balance();
            for other in self.payments_on(invoice, Claim::Paid).into_iter().rev() {
                self.allocate(other, invoice, -in_the_way.take(spare(self, other, invoice)));
            }
            let mut left = lacking.min(self.invoice(invoice).balance());
            let (part, date) = (left.take(self.unallocated(payment)), self.payment(payment).debit_date);
            let is_first = self.placed(payment) == Cents::ZERO && sources.is_empty();
            self.on_day(if is_first { date } else { self.context.today }, |book| book.allocate(payment, invoice, part));
            for source in sources {
                self.reallocate(payment, source, invoice, left.take(spare(self, payment, source)));
            }
        }
    }

    /// Asks about an unpaid invoice that came from a file, and that the accounts do not have.
    fn ask_if_absent(&mut self, at: InvoiceAt) {
        let invoice = self.invoice(at);
        let (balance, was_owing) = (invoice.balance(), invoice.stated_owing_cents > Some(Cents::ZERO));
        if balance.is_positive() && was_owing && invoice.stated_customer_id.is_none() {
            let statement = format!(
                "Invoice {}, which came from a file and is not in your accounts, has been paid, credited or voided.",
                invoice.number
            );
            let today = self.context.today;
            self.questions.push(QuestionLine::new(
                LineKind::Absent,
                &invoice.customer_id,
                &invoice.id,
                balance,
                today,
                statement,
            ));
        }
    }

    /// Applies the answer about an absent invoice, which the accounts are then no longer expected to have.
    pub(super) fn settle_absent(&mut self, at: InvoiceAt, is_closed: bool) {
        let invoice = self.invoice_mut(at);
        (invoice.stated_total_cents, invoice.stated_owing_cents) = (Some(invoice.stated_paid()), Some(Cents::ZERO));
        let (customer_id, balance) = (invoice.customer_id.clone(), invoice.balance());
        if is_closed && balance.is_positive() {
            let (today, text) = (self.context.today, "Not in your accounts");
            let credit = self.settled(&customer_id, PaymentKind::Credit, balance, today, text);
            let credit = self.add_payment(credit);
            self.credit(credit, balance);
            self.allocate(credit, at, balance);
        }
    }

    /// Puts invoices in doubt until the owner says who the customer that the accounts have them under is.
    pub(super) fn list_elsewhere(&mut self, invoice_ids: &[InvoiceId], line: QuestionLine) -> Result<(), Error> {
        for at in self.find_invoices(invoice_ids)? {
            self.invoice_mut(at).stated_customer_id = Some(line.subject_id());
        }
        self.ask(line);
        Ok(())
    }
}
