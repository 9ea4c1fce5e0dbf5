//! Who is who: merging two customers' records, and the names and numbers that a file may still use.

use settlemate_domain::books::{Customer, Invoice};
use settlemate_domain::contact::name_key;
use settlemate_domain::id::CustomerId;

use crate::db::sql;
use crate::{Result, Tx};

/// The tables whose rows simply become the other customer's. The ledger moves invoices and payments.
const MOVED_IN_A_MERGE: &[&str] = &[
    "authorities",
    "requests",
    "plans",
    "calls",
    "promises",
    "alerts",
    "messages",
    "checkouts",
    "approvals",
    "bank_lines",
    "shared_payers",
    "former_names",
    "wrong_addresses",
    "accounting_contacts",
];

impl Tx {
    /// From now on, the authorities that a customer has cover only the debts that are theirs today.
    pub async fn restrict_authorities(&mut self, customer_id: &CustomerId) -> Result<()> {
        let update = "UPDATE authorities SET giver_id = coalesce(giver_id, $1) WHERE customer_id = $1";
        self.change(sql!(update, customer_id)).await
    }

    /// Gives all but the ledger rows of `from` to another customer.
    ///
    /// The old record stays, so that its id and the audit log's entries about it still lead somewhere.
    pub async fn merge_records(&mut self, from: &Customer, into_id: &CustomerId) -> Result<()> {
        let at_pinch = "UPDATE authorities SET pinch_payer_id = coalesce(pinch_payer_id, $2) WHERE customer_id = $1";
        self.change(sql!(at_pinch, from.id, from.pinch_payer_id)).await?;
        self.remember_name(from, &from.id).await?;
        let names = "UPDATE former_names SET merged_from = coalesce(merged_from, $1) WHERE customer_id = $1";
        self.change(sql!(names, from.id)).await?;
        for table in MOVED_IN_A_MERGE {
            let update = sql!("UPDATE ").push(table).push(" SET customer_id = ").bind(into_id);
            self.change(update.push(" WHERE customer_id = ").bind(&from.id)).await?;
        }
        for change in [
            "UPDATE accounting_writes SET subject = $2 WHERE subject = $1",
            "UPDATE all_customers SET merged_into = $2, is_archived = TRUE WHERE id = $1 OR merged_into = $1",
            "UPDATE all_customers SET has_bank_match = has_bank_match OR (SELECT has_bank_match FROM customers WHERE id = $1),
                shares_pinch = shares_pinch OR (SELECT shares_pinch FROM customers WHERE id = $1)
             WHERE id = $2",
        ] {
            self.change(sql!(change, from.id, into_id)).await?;
        }
        self.end_links(&from.id).await
    }

    /// Records the name and contact details of `known` as former ones of a customer, so that a file can still match.
    pub async fn remember_name(&mut self, known: &Customer, customer_id: &CustomerId) -> Result<()> {
        let insert = "INSERT INTO former_names (name_key, customer_id, email, mobile) VALUES ($1, $2, $3, $4)";
        self.change(sql!(insert, name_key(&known.name), customer_id, known.email, known.mobile)).await
    }

    /// Keeps the number that the accounts have for an invoice, as it is given another here.
    pub async fn remember_number(&mut self, invoice: &Invoice) -> Result<()> {
        let insert = "INSERT INTO former_numbers VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.change(sql!(insert, invoice.id, invoice.number)).await
    }
}
