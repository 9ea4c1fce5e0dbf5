//! The one organisation at Xero.

use std::collections::HashMap;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::table::Table;
use crate::model::xero::{Account, BankTransaction, BankTransfer, Contact, Document, Grant, Payment, Record, text};

#[derive(Default)]
pub struct Organisation {
    pub contacts: Table<Contact>,
    pub accounts: Table<Account>,
    pub documents: Table<Document>,
    pub payments: Table<Payment>,
    pub transactions: Table<BankTransaction>,
    pub transfers: Table<BankTransfer>,
    pub grants: Table<Grant>,
    /// The last sales invoice to have each number, and the last contact to have each name, in lower case.
    numbered: HashMap<String, String>,
    named: HashMap<String, String>,
    /// The events whose webhooks have yet to be sent, as their category, type, id and time. A restart loses them.
    pub events: Vec<(&'static str, &'static str, String, Timestamp)>,
}

impl Organisation {
    /// An organisation with a short Australian chart of accounts.
    pub fn new() -> Self {
        let mut organisation = Self::default();
        let chart = [
            ("090", "Business Bank Account", "BANK", "BASEXCLUDED"),
            ("200", "Sales", "REVENUE", "OUTPUT"),
            ("260", "Other Revenue", "REVENUE", "OUTPUT"),
            ("404", "Bank Fees", "OVERHEADS", "EXEMPTEXPENSES"),
            ("429", "General Expenses", "OVERHEADS", "INPUT"),
        ];
        for (code, name, kind, tax) in chart {
            let id = format!("00000000-0000-4000-a000-000000000{code}");
            let Value::Object(fields) = json!({ "Code": code, "Name": name, "Type": kind, "TaxType": tax }) else {
                continue;
            };
            organisation.put(Record::Account(Account { id, fields, updated: Timestamp::UNIX_EPOCH }));
        }
        organisation
    }

    /// Adds a record, or replaces the one with its id.
    pub fn put(&mut self, record: Record) {
        match record {
            Record::Contact(it) => {
                self.named.insert(text(&it.fields, "Name").to_lowercase(), it.id.clone());
                self.contacts.put(it.id.clone(), it)
            }
            Record::Document(it) => {
                if it.kind == "ACCREC" && !matches!(it.status.as_str(), "VOIDED" | "DELETED") {
                    self.numbered.insert(it.number.to_lowercase(), it.id.clone());
                }
                self.documents.put(it.id.clone(), it)
            }
            Record::Account(it) => self.accounts.put(it.id.clone(), it),
            Record::Payment(it) => self.payments.put(it.id.clone(), it),
            Record::BankTransaction(it) => self.transactions.put(it.id.clone(), it),
            Record::BankTransfer(it) => self.transfers.put(it.id.clone(), it),
            Record::Grant(it) => self.grants.put(it.id.clone(), it),
        };
    }

    pub fn unsaved(&self) -> impl Iterator<Item = Record> {
        let contacts = self.contacts.unsaved().cloned().map(Record::Contact);
        contacts
            .chain(self.accounts.unsaved().cloned().map(Record::Account))
            .chain(self.documents.unsaved().cloned().map(Record::Document))
            .chain(self.payments.unsaved().cloned().map(Record::Payment))
            .chain(self.transactions.unsaved().cloned().map(Record::BankTransaction))
            .chain(self.transfers.unsaved().cloned().map(Record::BankTransfer))
            .chain(self.grants.unsaved().cloned().map(Record::Grant))
    }

    pub fn mark_saved(&mut self) {
        self.contacts.mark_saved();
        self.accounts.mark_saved();
        self.documents.mark_saved();
        self.payments.mark_saved();
        self.transactions.mark_saved();
        self.transfers.mark_saved();
        self.grants.mark_saved();
    }

    /// The sales invoice with this number, unless it is void.
    pub fn invoice_numbered(&self, number: &str) -> Option<&Document> {
        let found = self.documents.get(self.numbered.get(&number.to_lowercase())?)?;
        (found.number.eq_ignore_ascii_case(number) && !matches!(found.status.as_str(), "VOIDED" | "DELETED"))
            .then_some(found)
    }

    /// The active contact with this name.
    pub fn contact_named(&self, name: &str) -> Option<&Contact> {
        let found = self.contacts.get(self.named.get(&name.to_lowercase())?)?;
        let is_active = text(&found.fields, "ContactStatus") == "ACTIVE";
        (is_active && text(&found.fields, "Name").to_lowercase() == name.to_lowercase()).then_some(found)
    }

    pub fn paid(&self, document: &Document) -> i64 {
        document.payment_ids.iter().filter_map(|id| self.payments.get(id)).map(|payment| payment.amount).sum()
    }

    /// What is due on an invoice, or unallocated of a credit.
    pub fn open(&self, document: &Document) -> i64 {
        match document.status.as_str() {
            "VOIDED" | "DELETED" => 0,
            _ => document.total - self.paid(document) - document.allocated(),
        }
    }

    pub fn status<'a>(&self, document: &'a Document) -> &'a str {
        if document.status == "AUTHORISED" && self.open(document) == 0 { "PAID" } else { &document.status }
    }

    /// What has gone into an account, less what has left it.
    pub fn balance(&self, account_id: &str) -> i64 {
        let payments = self.payments.iter().filter(|it| it.account_id == account_id && !it.is_deleted);
        let signed = |payment: &Payment| {
            let is_in = self.documents.get(&payment.document_id).is_some_and(|it| it.is_invoice() == it.is_sale());
            if is_in { payment.amount } else { -payment.amount }
        };
        let transactions = self.transactions.iter().filter(|it| it.account_id == account_id);
        let moved = transactions.map(|it| if it.kind.starts_with("RECEIVE") { it.total } else { -it.total });
        payments.map(signed).chain(moved).sum()
    }
}
