//! What to write to the accounts.
//!
//! No list of things to send is kept. What the accounts have of each collection is compared with what they should have,
//! and the next step between the two is taken. So a bounce, a refund, a lost reply and a bookkeeper's deletion are all
//! put right in the same way.

use std::collections::HashMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Collection, Document, Mirror, Receipt, RecordKind};
use crate::Cents;
use crate::books::{Claim, Invoice, Payment, PaymentKind, PaymentState};
use crate::id::{InvoiceId, PaymentId};
use crate::ledger::{Accounts, LineKind, QuestionKind, QuestionLine, Share, refund_debt_id};

/// One change to the accounts. Money goes into and out of the clearing account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    #[serde(flatten)]
    pub action: Action,
    pub amount: Cents,
    pub date: Date,
    /// What it is found by afterwards.
    pub reference: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    AddContact {
        name: String,
        email: Option<String>,
    },
    Pay {
        invoice_id: String,
    },
    Overpay {
        contact_id: String,
    },
    /// A credit note, for a refund to be paid against.
    Credit {
        contact_id: String,
    },
    /// An invoice for a refund whose payment then bounced.
    Bill {
        contact_id: String,
        number: String,
    },
    Refund {
        kind: RecordKind,
        document_id: String,
    },
    DeletePayment {
        kind: RecordKind,
        document_id: String,
        payment_id: String,
    },
    Unallocate {
        kind: RecordKind,
        document_id: String,
        allocation_id: String,
    },
    Void {
        kind: RecordKind,
        document_id: String,
    },
    /// A payout's fees. They are given back if the amount is negative.
    Fees,
    /// A payout's transfer to the bank, or from it if the amount is negative.
    Transfer,
    Note {
        invoice_id: String,
        text: String,
    },
}

impl Action {
    /// The contact that its new document goes under.
    pub fn contact_id(&mut self) -> Option<&mut String> {
        match self {
            Self::Overpay { contact_id } | Self::Credit { contact_id } | Self::Bill { contact_id, .. } => {
                Some(contact_id)
            }
            _ => None,
        }
    }
}

impl Write {
    pub fn lacks_contact(&self) -> bool {
        self.action.clone().contact_id().is_some_and(|id| id.is_empty())
    }

    /// Whether two are the same change, perhaps planned on different days.
    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.action, self.amount, &self.reference) == (&other.action, other.amount, &other.reference)
    }

    /// The existing document that it changes.
    pub fn document(&self) -> Option<(RecordKind, &str)> {
        match &self.action {
            Action::Pay { invoice_id } => Some((RecordKind::Invoice, invoice_id)),
            Action::Refund { kind, document_id }
            | Action::DeletePayment { kind, document_id, .. }
            | Action::Unallocate { kind, document_id, .. }
            | Action::Void { kind, document_id } => Some((*kind, document_id)),
            _ => None,
        }
    }

    /// Says what it does, after "to": `enter a payment of $500.00`.
    pub fn in_words(&self) -> String {
        let amount = self.amount;
        match &self.action {
            Action::AddContact { name, .. } => format!("add {name} as a contact"),
            Action::Pay { .. } => format!("enter a payment of {amount}"),
            Action::Overpay { .. } => format!("enter an overpayment of {amount}"),
            Action::Credit { .. } => format!("raise a credit note of {amount} for a refund"),
            Action::Bill { number, .. } => format!("raise invoice {number} for {amount}"),
            Action::Refund { .. } => format!("enter a refund of {amount}"),
            Action::DeletePayment { .. } => format!("delete a payment of {amount}"),
            Action::Unallocate { kind, .. } => format!("take {amount} of a {} off its invoice", kind.noun()),
            Action::Void { kind, .. } => format!("void a {} of {amount}", kind.noun()),
            Action::Fees => format!("enter {amount} of Pinch's fees"),
            Action::Transfer => format!("enter a payout of {amount}"),
            Action::Note { .. } => "leave a note".to_owned(),
        }
    }
}

/// For each of a customer's collections that `may_post` allows, Pinch's id and the next change that brings the accounts
/// into line with it. With no contact in the accounts, a change that needs one has a blank id.
pub fn next_writes(
    mirror: &Mirror,
    account: &Accounts,
    today: Date,
    may_post: impl Fn(&Collection, &Payment) -> bool,
) -> Vec<(String, Write)> {
    if mirror.collections.is_empty() || account.questions.iter().any(|it| it.kind.question() == QuestionKind::Identity)
    {
        return Vec::new();
    }
    let (receipts, by_document) = (mirror.receipts(), mirror.invoice_ids());
    let payments: HashMap<&PaymentId, &Payment> = account.payments.iter().map(|it| (&it.id, it)).collect();
    let invoices: HashMap<&InvoiceId, &Invoice> = account.invoices.iter().map(|it| (&it.id, it)).collect();
    let documents: HashMap<&InvoiceId, &Document> =
        mirror.documents.iter().filter_map(|it| Some((by_document.get(it.id.as_str())?, it))).collect();
    let mut shown: HashMap<&PaymentId, Vec<(&Receipt<'_>, Cents)>> = HashMap::new();
    for receipt in &receipts {
        receipt.ours.iter().for_each(|(id, amount)| shown.entry(id).or_default().push((receipt, *amount)));
    }
    let mut shares: HashMap<&PaymentId, Vec<&Share>> = HashMap::new();
    account.shares.iter().for_each(|share| shares.entry(&share.payment_id).or_default().push(share));
    let debts: Vec<&Document> =
        mirror.documents.iter().filter(|it| it.is_invoice() && it.reference.starts_with("Refund of ")).collect();

    let next = |collection: &Collection| {
        let ours: Vec<&Payment> = collection.payment_ids.iter().filter_map(|id| payments.get(id).copied()).collect();
        let lead = *ours.first()?;
        let is_asked_about =
            |line: &QuestionLine| line.kind == LineKind::SameMoney && line.subject.starts_with(&*lead.id);
        let is_with_bank = lead.claim() == Claim::Pending && lead.state != PaymentState::Dishonoured;
        if is_with_bank || account.questions.iter().any(is_asked_about) || !may_post(collection, lead) {
            return None;
        }
        let paid = ours.iter().filter(|it| it.claim() == Claim::Paid).filter_map(|it| shares.get(&it.id)).flatten();
        let reference = collection.refund_reference();
        let comparison = Comparison {
            collection,
            contact_id: mirror.contact_id.clone().unwrap_or_default(),
            today,
            lead,
            shown: ours.iter().filter_map(|it| shown.get(&it.id)).flatten().copied().collect(),
            places: paid.filter_map(|it| Some((*documents.get(&it.invoice_id)?, it.amount_cents))).collect(),
            debt: invoices.get(&refund_debt_id(&lead.id)).copied(),
            billed: debts.iter().copied().filter(|it| it.reference == reference && !it.is_void()).collect(),
            ours,
        };
        Some((collection.pinch_id.clone(), comparison.next_write()?))
    };
    mirror.collections.iter().filter_map(next).collect()
}

/// One collection, here and in the accounts.
struct Comparison<'a> {
    collection: &'a Collection,
    contact_id: String,
    today: Date,
    lead: &'a Payment,
    ours: Vec<&'a Payment>,
    /// Its receipts in the accounts, and how much of each it is.
    shown: Vec<(&'a Receipt<'a>, Cents)>,
    /// The accounts' invoices that it pays here.
    places: Vec<(&'a Document, Cents)>,
    /// The invoice for a refund of it that is owed because it then bounced.
    debt: Option<&'a Invoice>,
    /// That invoice in the accounts.
    billed: Vec<&'a Document>,
}

impl<'a> Comparison<'a> {
    fn next_write(&self) -> Option<Write> {
        // An earlier payment that the bookkeeper entered is theirs to keep up.
        if self.collection.is_earlier && self.shown.iter().any(|(receipt, _)| !receipt.is_referenced) {
            return None;
        }
        let money = self.shown.iter().filter(|(receipt, _)| receipt.is_money()).map(|&(_, amount)| amount);
        let held = money.sum::<Cents>() - self.documents(RecordKind::CreditNote).map(Document::paid).sum();
        let kept = self.kept();
        self.match_debt().or_else(|| self.match_credit_notes(kept)).or_else(|| match held - kept {
            Cents::ZERO => None,
            over if over.is_positive() => self.take_out(over),
            over => Some(self.put_in(-over)),
        })
    }

    fn documents(&self, kind: RecordKind) -> impl DoubleEndedIterator<Item = &'a Document> {
        self.shown.iter().map(|(receipt, _)| receipt.document).filter(move |document| document.kind == kind)
    }

    /// What the business has kept of it. Money that was sent back another way is left for the bookkeeper to enter.
    fn kept(&self) -> Cents {
        let money = self.ours.iter().filter(|it| it.kind.is_money());
        let (gross, refunded) = money.fold((Cents::ZERO, Cents::ZERO), |(gross, refunded), it| {
            (gross + it.received_cents - it.moved_cents.or_zero(), refunded + it.refunded_cents)
        });
        let refunds = self.documents(RecordKind::Overpayment).flat_map(|document| &document.payments);
        let reference = self.collection.refund_reference();
        let by_bookkeeper: Cents = refunds.filter(|it| it.reference != reference).map(|it| it.amount).sum();
        gross - refunded + (refunded - self.collection.refunded - by_bookkeeper).or_zero()
    }

    fn refunding(&self, action: Action, amount: Cents) -> Write {
        Write { action, amount, date: self.today, reference: self.collection.refund_reference() }
    }

    fn match_debt(&self) -> Option<Write> {
        let owed = self.debt.map_or(Cents::ZERO, Invoice::owed);
        match (self.billed.as_slice(), self.debt) {
            ([], Some(Invoice { number, .. })) if owed.is_positive() => {
                Some(self.refunding(Action::Bill { contact_id: self.contact_id.clone(), number: number.clone() }, owed))
            }
            // Voiding it would end the debt, so another total is left to show as a difference.
            ([_], _) if owed.is_positive() => None,
            (billed, _) => billed.last().map(|invoice| self.undo(invoice)),
        }
    }

    /// Keeps a credit note, refunded in full, for goodwill and for whatever went back of money that never arrived.
    fn match_credit_notes(&self, kept: Cents) -> Option<Write> {
        let goodwill = self.ours.iter().filter(|it| it.kind == PaymentKind::Goodwill).map(|it| it.received_cents);
        let notes: Vec<&Document> = self.documents(RecordKind::CreditNote).collect();
        let lacking = goodwill.sum::<Cents>().max(-kept) - notes.iter().map(|note| note.total_cents).sum();
        match lacking {
            Cents::ZERO => notes.iter().find(|it| it.open_cents.is_positive()).map(|it| self.refund(it, it.open_cents)),
            _ if lacking.is_positive() => {
                Some(self.refunding(Action::Credit { contact_id: self.contact_id.clone() }, lacking))
            }
            _ => notes.last().map(|note| self.undo(note)),
        }
    }

    fn refund(&self, credit: &Document, amount: Cents) -> Write {
        self.refunding(Action::Refund { kind: credit.kind, document_id: credit.id.clone() }, amount)
    }

    fn delete(&self, document: &Document, payment_id: &str, amount: Cents) -> Write {
        let (kind, document_id, payment_id) = (document.kind, document.id.clone(), payment_id.to_owned());
        self.refunding(Action::DeletePayment { kind, document_id, payment_id }, amount)
    }

    fn unallocate(&self, credit: &Document) -> Option<Write> {
        let (kind, document_id, last) = (credit.kind, credit.id.clone(), credit.allocations.last()?);
        Some(self.refunding(Action::Unallocate { kind, document_id, allocation_id: last.id.clone()? }, last.amount))
    }

    /// The next step in voiding a document of ours. Payments that others have put on an invoice are left alone.
    fn undo(&self, document: &Document) -> Write {
        let void = Action::Void { kind: document.kind, document_id: document.id.clone() };
        let refund = document.payments.last().filter(|_| !document.is_invoice());
        refund
            .map(|refund| self.delete(document, &refund.id, refund.amount))
            .or_else(|| self.unallocate(document))
            .unwrap_or_else(|| self.refunding(void, document.total_cents))
    }

    /// Takes money out: from an overpayment first, and then off invoices. A payment cannot be edited, so it is deleted
    /// whole, and any rest is entered again.
    fn take_out(&self, over: Cents) -> Option<Write> {
        let overpayments = || self.documents(RecordKind::Overpayment);
        let is_whole_payment =
            |(receipt, amount): &&(&Receipt<'_>, Cents)| receipt.document.is_invoice() && receipt.amount == *amount;
        let payment = self.shown.iter().filter(is_whole_payment).max_by_key(|(receipt, _)| receipt.is_referenced);
        overpayments()
            .find(|overpayment| overpayment.open_cents.is_positive())
            .map(|overpayment| self.refund(overpayment, over.min(overpayment.open_cents)))
            .or_else(|| payment.map(|(receipt, amount)| self.delete(receipt.document, &receipt.id, *amount)))
            .or_else(|| overpayments().find_map(|overpayment| self.unallocate(overpayment)))
    }

    /// Puts money on an invoice that it pays here, or else enters it as an overpayment.
    fn put_in(&self, lacking: Cents) -> Write {
        let room = |invoice: &Document| {
            let here: Cents = self.places.iter().filter(|(it, _)| it.id == invoice.id).map(|&(_, share)| share).sum();
            let there = self.shown.iter().map(|&(receipt, amount)| match receipt.document {
                document if document.id == invoice.id => amount,
                document => invoice.allocated_with(&document.id),
            });
            (here - there.sum()).min(invoice.open_cents)
        };
        let invoices = self.places.iter().map(|&(invoice, _)| invoice);
        let open = invoices.filter(|invoice| room(invoice).is_positive() && !self.was_taken_off(invoice));
        let (action, amount) = match open.min_by_key(|invoice| (invoice.due_date, &invoice.id)) {
            Some(invoice) => (Action::Pay { invoice_id: invoice.id.clone() }, lacking.min(room(invoice))),
            None => (Action::Overpay { contact_id: self.contact_id.clone() }, lacking),
        };
        Write { action, amount, date: self.lead.debit_date, reference: self.collection.pinch_id.clone() }
    }

    /// Whether someone has deleted our payment from an invoice. They may be about to void it, so it is not put back.
    fn was_taken_off(&self, invoice: &Document) -> bool {
        let written = self.collection.written.iter().filter(|it| it.document().is_some_and(|(_, id)| id == invoice.id));
        let paid = written.clone().filter(|it| matches!(it.action, Action::Pay { .. })).count();
        let deleted = written.filter(|it| matches!(it.action, Action::DeletePayment { .. })).count();
        paid > deleted + self.shown.iter().filter(|(receipt, _)| receipt.document.id == invoice.id).count()
    }
}
