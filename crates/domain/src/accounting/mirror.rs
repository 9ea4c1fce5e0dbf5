//! One customer as the accounts have them, and which of their records are ours.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::Date;

use super::{Document, RecordKind, Write};
use crate::Cents;
use crate::calendar::long_date;
use crate::id::{CustomerId, InvoiceId, PaymentId};

/// A customer's documents in the accounts, with what is needed to compare them with the ledger.
#[derive(Clone, Debug, Default)]
pub struct Mirror {
    pub customer_id: CustomerId,
    /// The contact that new documents go under.
    pub contact_id: Option<String>,
    pub documents: Vec<Document>,
    pub links: Vec<Link>,
    pub collections: Vec<Collection>,
}

/// Ties a record in the accounts to one of ours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub document_id: String,
    /// The document's id, or that of a payment on it.
    pub external_id: String,
    /// An invoice's or a payment's id, or the reference that SettleMate wrote the record under.
    pub record_id: String,
    /// How much of a receipt is a payment that was here already. Zero if the owner has said that none is.
    pub paired_cents: Cents,
}

/// One payment through Pinch, or as much of it as belongs to this customer.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    /// Pinch's id for it, which is its reference in the accounts.
    pub pinch_id: String,
    /// The payment, or the parts of it that were moved here, and then any goodwill for its refunds.
    pub payment_ids: Vec<PaymentId>,
    /// What has been refunded through Pinch.
    pub refunded: Cents,
    /// What the owner has recorded as sent back another way.
    pub returned: Cents,
    /// It was collected before the link, so the bookkeeper may have entered it.
    pub is_earlier: bool,
    /// What SettleMate has written for it so far.
    pub written: Vec<Write>,
}

impl Collection {
    /// The reference of what is written for its refunds.
    pub fn refund_reference(&self) -> String {
        format!("Refund of {}", self.pinch_id)
    }
}

/// Money or credit in the accounts: a payment on an invoice, or a whole credit less its refunds.
#[derive(Clone, Debug)]
pub struct Receipt<'a> {
    pub id: String,
    pub document: &'a Document,
    pub date: Date,
    pub amount: Cents,
    pub reference: &'a str,
    /// The payments here that it is known to be, and how much of it each is.
    pub ours: Vec<(PaymentId, Cents)>,
    /// Whether its reference says that it is one of our collections.
    pub is_referenced: bool,
}

impl Receipt<'_> {
    pub fn is_money(&self) -> bool {
        self.document.kind != RecordKind::CreditNote
    }

    /// Whether it is a record of its own, and not the part of an invoice's amount paid that came with no detail.
    pub fn is_itemised(&self) -> bool {
        self.document.has(&self.id)
    }

    /// Names it for a sentence: `the payment of $500.00 of 3 March 2027 on invoice INV-7`.
    pub fn in_words(&self) -> String {
        let (amount, date) = (self.amount, long_date(self.date));
        match self.document.kind {
            RecordKind::Invoice => format!("the payment of {amount} of {date} on invoice {}", self.document.number),
            kind => format!("the {} of {amount} of {date}", kind.noun()),
        }
    }
}

/// The id of a Pinch payment within some text.
pub fn pinch_payment_in(text: &str) -> Option<&str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').find(|word| word.starts_with("pmt_"))
}

impl Mirror {
    /// Gives each record that SettleMate wrote its reference, which the accounts may leave out or someone may edit.
    pub fn restore_references(&mut self) {
        let written = self.links.iter().filter(|link| pinch_payment_in(&link.record_id).is_some());
        let written: HashMap<&str, &String> = written.map(|link| (&*link.external_id, &link.record_id)).collect();
        for Document { id, reference, payments, .. } in &mut self.documents {
            let payments = payments.iter_mut().map(|payment| (&payment.id, &mut payment.reference));
            for (id, reference) in payments.chain([(&*id, reference)]) {
                written.get(id.as_str()).inspect(|written| reference.clone_from(written));
            }
        }
    }

    /// Our invoice for each of the accounts' that has one, by the document's id.
    pub fn invoice_ids(&self) -> HashMap<&str, InvoiceId> {
        let links = self.links.iter().filter(|link| link.record_id.starts_with("inv_"));
        links.map(|link| (link.document_id.as_str(), link.record_id.as_str().into())).collect()
    }

    /// What the accounts show as owing, less unallocated credit.
    pub fn net_owing(&self) -> Cents {
        self.documents.iter().map(|it| if it.is_invoice() { it.open_cents } else { -it.open_cents }).sum()
    }

    fn by_id(&self) -> HashMap<&str, &Document> {
        self.documents.iter().map(|document| (document.id.as_str(), document)).collect()
    }

    /// The documents to read again, because two of them disagree about an allocation, or one names a stranger.
    pub fn out_of_step(&self) -> BTreeSet<(RecordKind, String)> {
        let (by_id, mut found) = (self.by_id(), BTreeSet::new());
        for document in &self.documents {
            for allocation in &document.allocations {
                let other = by_id.get(allocation.document_id.as_str());
                let theirs = other.map(|other| other.allocated_with(&document.id));
                if theirs != Some(document.allocated_with(&allocation.document_id)) {
                    found.insert((allocation.kind, allocation.document_id.clone()));
                    found.extend(other.map(|_| (document.kind, document.id.clone())));
                }
            }
        }
        found
    }

    /// Every receipt, with the payments here that its reference or a link shows it to be.
    pub fn receipts(&self) -> Vec<Receipt<'_>> {
        let by_id = self.by_id();
        let collections: HashMap<&str, &Collection> = self.collections.iter().map(|it| (&*it.pinch_id, it)).collect();
        let mut pairs: HashMap<&str, Vec<&Link>> = HashMap::new();
        for link in self.links.iter().filter(|link| link.paired_cents.is_positive()) {
            pairs.entry(&link.external_id).or_default().push(link);
        }
        let mut receipts: Vec<Receipt<'_>> = self.documents.iter().flat_map(|it| receipts_on(it, &by_id)).collect();
        for receipt in &mut receipts {
            // A credit note that only mentions a payment is the bookkeeper's own.
            let collection = pinch_payment_in(receipt.reference).and_then(|id| collections.get(id));
            let collection = collection.filter(|it| receipt.is_money() || receipt.reference == it.refund_reference());
            let (lead, mut left) = (collection.and_then(|it| it.payment_ids.first()), receipt.amount);
            receipt.is_referenced = lead.is_some();
            receipt.ours = match (lead, pairs.get(receipt.id.as_str())) {
                (Some(lead), _) => vec![(lead.clone(), left)],
                (None, Some(links)) => {
                    links.iter().map(|link| (link.record_id.as_str().into(), left.take(link.paired_cents))).collect()
                }
                (None, None) => Vec::new(),
            };
        }
        receipts
    }
}

fn receipts_on<'a>(document: &'a Document, by_id: &HashMap<&str, &Document>) -> Vec<Receipt<'a>> {
    let receipt = |id: String, date: Date, amount: Cents, reference: &'a str| Receipt {
        id,
        document,
        date,
        amount,
        reference,
        ours: Vec::new(),
        is_referenced: false,
    };
    let unpaid = document.total_cents - document.paid();
    if !document.is_invoice() {
        let whole = receipt(document.id.clone(), document.issued_on, unpaid.or_zero(), &document.reference);
        return Vec::from_iter((!document.is_void()).then_some(whole));
    }
    // Whatever else has come off the invoice counts too, so that a record which was not read never raises a debt.
    let is_read = |id: &str| by_id.get(id).is_some_and(|credit| !credit.is_void());
    let credited: Cents = document.allocations.iter().filter(|it| is_read(&it.document_id)).map(|it| it.amount).sum();
    let rest = unpaid - credited - document.open_cents;
    let rest = rest.is_positive().then(|| receipt(format!("{}.rest", document.id), document.issued_on, rest, ""));
    document.payments.iter().map(|it| receipt(it.id.clone(), it.date, it.amount, &it.reference)).chain(rest).collect()
}
