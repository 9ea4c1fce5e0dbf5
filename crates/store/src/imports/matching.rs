//! What an imported file is compared with.

use std::collections::{HashMap, HashSet};

use settlemate_domain::Cents;
use settlemate_domain::books::{Customer, Invoice};
use settlemate_domain::contact::name_key;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::CreditNote;

use crate::db::{FromRow, Row, from_row, row_struct, sql};
use crate::{Db, Result};

const INVOICES_AT_ONCE: i64 = 4096;

/// A name that a customer has or has had, with the contact details that went with it.
pub struct KnownAs {
    pub name_key: String,
    pub email: Option<String>,
    pub mobile: Option<String>,
    /// The customer whose name it was, if they have been merged into this one.
    pub merged_from: Option<CustomerId>,
    pub customer: Customer,
}

row_struct! {
    /// A customer who owes something or is in credit.
    pub struct Debtor {
        pub id: CustomerId,
        pub name: String,
        /// What they owe, less their credit.
        pub net: Cents,
        pub can_be_reached: bool,
    }
}

from_row!(KnownAs { merged_from }, row => name_key: row.get("former_key")?, email: row.get("former_email")?,
    mobile: row.get("former_mobile")?, customer: Customer::from_row(row)?);

impl Db {
    /// Everyone who goes, or went, by one of these names.
    pub async fn known_as(&mut self, names: &[&str]) -> Result<Vec<KnownAs>> {
        let present = |customer: Customer| KnownAs {
            name_key: name_key(&customer.name),
            email: customer.email.clone(),
            mobile: customer.mobile.clone(),
            merged_from: None,
            customer,
        };
        let mut found: Vec<KnownAs> = self.customers_named(names).await?.into_iter().map(present).collect();
        let select = sql!(
            "SELECT customers.*, former.name_key AS former_key, former.email AS former_email, former.mobile AS former_mobile,
                merged_from
             FROM former_names AS former JOIN customers ON id = customer_id"
        );
        found.extend(self.all(select).await?);
        found.retain(|known| !known.customer.is_demo);
        Ok(found)
    }

    /// The ids of those who have become part of another.
    pub async fn merged_customers(&mut self) -> Result<HashSet<CustomerId>> {
        let select = sql!("SELECT id FROM customers WHERE is_archived AND merged_into IS NOT NULL");
        Ok(self.all(select).await?.into_iter().collect())
    }

    pub async fn customers_by_id(&mut self, ids: &[&CustomerId]) -> Result<HashMap<CustomerId, Customer>> {
        let found: Vec<Customer> = self.all_in(sql!("SELECT * FROM customers WHERE id"), ids, "").await?;
        Ok(found.into_iter().map(|customer| (customer.id.clone(), customer)).collect())
    }

    /// The invoices that were given another number here, each under the number that the accounts have for it.
    pub async fn renumbered_invoices(&mut self) -> Result<Vec<Invoice>> {
        let select = sql!(
            "SELECT invoices.*, former.number AS former FROM former_numbers AS former JOIN invoices ON id = invoice_id"
        );
        self.collect(select, |row: Row| Ok(Invoice { number: row.get("former")?, ..Invoice::from_row(&row)? })).await
    }

    /// The next ids of the invoices that the accounts last showed as owing.
    pub async fn owing_in_accounts_after(&mut self, id: &InvoiceId) -> Result<Vec<InvoiceId>> {
        let select =
            "SELECT id FROM invoices WHERE id > $1 AND stated_owing_cents > 0 AND NOT is_void ORDER BY id LIMIT $2";
        self.all(sql!(select, id, INVOICES_AT_ONCE)).await
    }

    pub async fn credit_notes(&mut self) -> Result<Vec<CreditNote>> {
        self.all(sql!("SELECT * FROM credit_notes")).await
    }

    /// The customers with a bounce or a refund, whose money the accounts may still be counting.
    pub async fn customers_with_unreversed(&mut self) -> Result<Vec<CustomerId>> {
        self.all(sql!("SELECT DISTINCT customer_id FROM payments WHERE unreversed_cents > 0")).await
    }

    /// The customers whose payments are marked as counted in the accounts for more than the accounts show as paid.
    pub async fn customers_overcounted(&mut self) -> Result<Vec<CustomerId>> {
        self.all(sql!(
            "SELECT customer_id FROM payments WHERE counted_cents > 0 GROUP BY customer_id
             HAVING sum(counted_cents) > (
                SELECT coalesce(sum(stated_total_cents - stated_owing_cents), 0) FROM invoices
                WHERE invoices.customer_id = payments.customer_id
             )"
        ))
        .await
    }

    pub async fn debtors_and_creditors(&mut self) -> Result<Vec<Debtor>> {
        let select = sql!(
            "SELECT id, name, balance_cents - coalesce(credit, 0) AS net, email IS NOT NULL OR mobile IS NOT NULL AS can_be_reached
             FROM customers LEFT JOIN (
                SELECT customer_id, CAST(sum(unallocated_cents) AS BIGINT) AS credit FROM payments
                WHERE unallocated_cents > 0 AND NOT is_pending GROUP BY customer_id
             ) AS credits ON customer_id = id
             WHERE balance_cents > 0 OR credit > 0"
        );
        self.all(select).await
    }
}
