//! The accounts' contacts and documents, and their links to our records.

use std::collections::HashMap;

use settlemate_domain::accounting::{Contact, Document, Link, RecordKind};
use settlemate_domain::books::number_key;
use settlemate_domain::contact::name_key;
use settlemate_domain::id::{CustomerId, InvoiceId};

use crate::db::{FromRow, LIST_CHUNK, Row, Value, from_row, record, row_struct, sql, values, word_columns};
use crate::{Db, Result, Tx, from_json, to_json};

word_columns!(RecordKind);
record!(Link => "accounting_links" { document_id, external_id, record_id, paired_cents });
from_row!(Document {
    id, kind, contact_id, number, reference, issued_on, due_date, total_cents, open_cents, updated_at
}, row => payments: row.json("payments")?, allocations: row.json("allocations")?);

#[derive(Clone, Debug)]
pub struct StoredContact {
    pub contact: Contact,
    /// The contact as it was when its customer last took its details.
    pub applied: Option<Contact>,
    pub customer_id: Option<CustomerId>,
    pub has_documents: bool,
    /// It or one of its documents has changed since its customer was last queued.
    pub is_changed: bool,
}

from_row!(StoredContact { customer_id, has_documents, is_changed }, row => contact: row.json("details")?,
    applied: row.get::<Option<String>>("applied")?.as_deref().map(from_json).transpose()?);

row_struct! {
    /// An invoice whose document is under a contact that is not its customer's.
    pub struct Misplaced {
        pub invoice_id: InvoiceId,
        pub number: String,
        pub holder_id: CustomerId,
        pub stated_customer_id: Option<CustomerId>,
        pub contact_id: String,
        /// That contact's customer, once it has one.
        pub owner_id: Option<CustomerId>,
    }
}

const SELECT_CONTACTS: &str = "SELECT *,
    EXISTS (SELECT 1 FROM accounting_documents WHERE contact_id = accounting_contacts.id) AS has_documents
    FROM accounting_contacts WHERE ";
const THEIR_DOCUMENTS: &str = " FROM accounting_contacts AS contacts
    JOIN accounting_documents AS documents ON contact_id = contacts.id";

impl Db {
    pub async fn accounting_contacts(&mut self, ids: &[&str]) -> Result<Vec<StoredContact>> {
        self.all_in(sql!(SELECT_CONTACTS).push("id"), ids, "").await
    }

    pub async fn contacts_of(&mut self, customer_ids: &[&CustomerId]) -> Result<Vec<StoredContact>> {
        self.all_in(sql!(SELECT_CONTACTS).push("customer_id"), customer_ids, " ORDER BY id").await
    }

    pub async fn contacts_named(&mut self, name: &str) -> Result<Vec<StoredContact>> {
        self.all(sql!(SELECT_CONTACTS).push("name_key = ").bind(name_key(name))).await
    }

    pub async fn changed_contacts(&mut self, limit: i64) -> Result<Vec<StoredContact>> {
        self.all(sql!(SELECT_CONTACTS).push("is_changed ORDER BY id LIMIT ").bind(limit)).await
    }

    pub async fn documents(&mut self, ids: &[&str]) -> Result<Vec<Document>> {
        self.all_in(sql!("SELECT * FROM accounting_documents WHERE id"), ids, "").await
    }

    /// Whether any link has ever read an invoice.
    pub async fn has_linked_invoices(&mut self) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM accounting_links")).await
    }

    /// Those of these invoices that have a document, each with its id.
    pub async fn invoice_documents(&mut self, ids: &[&InvoiceId]) -> Result<HashMap<InvoiceId, String>> {
        let select = sql!("SELECT record_id, document_id FROM accounting_links WHERE record_id");
        Ok(HashMap::from_iter(self.all_in(select, ids, "").await?))
    }

    /// The documents of each of these customers' contacts, oldest first.
    pub async fn documents_of(&mut self, customer_ids: &[&CustomerId]) -> Result<Vec<(CustomerId, Document)>> {
        let select = sql!("SELECT customer_id, documents.*").push(THEIR_DOCUMENTS).push(" WHERE customer_id IN ");
        let mut found: Vec<(CustomerId, Document)> = Vec::new();
        for ids in customer_ids.chunks(LIST_CHUNK) {
            let select = select.clone().list(ids).push(" ORDER BY issued_on, number, documents.id");
            found.extend(
                self.collect(select, |row: Row| Ok((row.get("customer_id")?, Document::from_row(&row)?))).await?,
            );
        }
        Ok(found)
    }

    /// The links of those documents.
    pub async fn links_of(&mut self, customer_ids: &[&CustomerId]) -> Result<Vec<(CustomerId, Link)>> {
        let select = sql!("SELECT customer_id, accounting_links.*").push(THEIR_DOCUMENTS);
        let select = select.push(" JOIN accounting_links ON document_id = documents.id WHERE customer_id IN ");
        let mut found: Vec<(CustomerId, Link)> = Vec::new();
        for ids in customer_ids.chunks(LIST_CHUNK) {
            let select = select.clone().list(ids).push(" ORDER BY record_id");
            found.extend(self.collect(select, |row: Row| Ok((row.get("customer_id")?, Link::from_row(&row)?))).await?);
        }
        Ok(found)
    }

    /// The ids of these contacts' invoices that had something due.
    pub async fn unpaid_documents(&mut self, contact_ids: &[String]) -> Result<Vec<String>> {
        let select = "SELECT id FROM accounting_documents WHERE kind = 'invoice' AND open_cents > 0 AND contact_id";
        self.all_in(sql!(select), contact_ids, "").await
    }

    /// The customers who have an imported invoice with the number of one of this contact's.
    pub async fn holders_of(&mut self, contact_id: &str) -> Result<Vec<CustomerId>> {
        self.all(sql!(
            "SELECT DISTINCT customer_id FROM accounting_documents AS documents
             JOIN invoices ON invoices.number_key = documents.number_key
             WHERE contact_id = $1 AND kind = 'invoice' AND stated_total_cents IS NOT NULL",
            contact_id
        ))
        .await
    }

    /// The contacts that seem to be those of customers with a debit waiting.
    pub async fn contacts_being_debited(&mut self) -> Result<Vec<String>> {
        self.all(sql!(
            "WITH debited AS (SELECT DISTINCT customer_id FROM payments WHERE state = 'scheduled')
             SELECT contact_id FROM accounting_documents WHERE kind = 'invoice'
                AND number_key IN (SELECT number_key FROM invoices WHERE customer_id IN (SELECT * FROM debited))
             UNION SELECT id FROM accounting_contacts
                WHERE name_key IN (SELECT name_key FROM customers WHERE id IN (SELECT * FROM debited))"
        ))
        .await
    }

    pub async fn misplaced_invoices(&mut self, customer_ids: &[&CustomerId]) -> Result<Vec<Misplaced>> {
        let select = sql!(
            "SELECT invoices.id AS invoice_id, invoices.number, invoices.customer_id AS holder_id, stated_customer_id,
                contact_id, contacts.customer_id AS owner_id
             FROM invoices JOIN accounting_links ON record_id = invoices.id
             JOIN accounting_documents AS documents ON documents.id = document_id
             LEFT JOIN accounting_contacts AS contacts ON contacts.id = contact_id
             WHERE coalesce(contacts.customer_id, '') <> invoices.customer_id AND invoices.customer_id"
        );
        self.all_in(select, customer_ids, " ORDER BY invoices.id").await
    }
}

impl Tx {
    /// Saves contacts as they have just been read, and marks them as changed.
    pub async fn save_contacts(&mut self, contacts: &[&Contact]) -> Result<()> {
        let row = |it: &&Contact| Ok(values![it.id, name_key(&it.name), to_json(it)?, true]);
        let rows: Vec<Vec<Value>> = contacts.iter().map(row).collect::<Result<_>>()?;
        let insert = sql!("INSERT INTO accounting_contacts (id, name_key, details, is_changed)");
        let update = " ON CONFLICT (id) DO UPDATE SET name_key = excluded.name_key, details = excluded.details, is_changed = TRUE";
        self.change_many(insert, update, &rows, Vec::clone).await
    }

    pub async fn mark_contacts_changed(&mut self, ids: &[&str]) -> Result<()> {
        for ids in ids.chunks(LIST_CHUNK) {
            let update = "UPDATE accounting_contacts SET is_changed = TRUE WHERE NOT is_changed AND id IN ";
            self.change(sql!(update).list(ids)).await?;
        }
        Ok(())
    }

    /// Notes that a contact has been dealt with as it is now, and whose it is.
    pub async fn settle_contact(&mut self, id: &str, customer_id: Option<&CustomerId>) -> Result<()> {
        let update =
            "UPDATE accounting_contacts SET is_changed = FALSE, customer_id = $2, applied = details WHERE id = $1";
        self.change(sql!(update, id, customer_id)).await
    }

    pub async fn save_documents(&mut self, documents: &[&Document]) -> Result<()> {
        let row = |it: &&Document| {
            let mut row = values![it => id, kind, contact_id, number, reference, issued_on, due_date, total_cents,
                open_cents, updated_at];
            row.extend(values![number_key(&it.number), to_json(&it.payments)?, to_json(&it.allocations)?]);
            Ok(row)
        };
        let rows: Vec<Vec<Value>> = documents.iter().map(row).collect::<Result<_>>()?;
        let insert = sql!(
            "INSERT INTO accounting_documents (id, kind, contact_id, number, reference, issued_on, due_date, total_cents,
                open_cents, updated_at, number_key, payments, allocations)"
        );
        let update = " ON CONFLICT (id) DO UPDATE SET contact_id = excluded.contact_id, number = excluded.number,
            reference = excluded.reference, issued_on = excluded.issued_on, due_date = excluded.due_date,
            total_cents = excluded.total_cents, open_cents = excluded.open_cents, updated_at = excluded.updated_at,
            number_key = excluded.number_key, payments = excluded.payments, allocations = excluded.allocations";
        self.change_many(insert, update, &rows, Vec::clone).await
    }

    pub async fn save_links(&mut self, links: &[Link]) -> Result<()> {
        let update =
            " ON CONFLICT (document_id, external_id, record_id) DO UPDATE SET paired_cents = excluded.paired_cents";
        self.insert_or(links, update).await
    }
}
