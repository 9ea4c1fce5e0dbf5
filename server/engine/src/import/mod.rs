//! Brings an accounting export into the books, in one transaction. An import never debits anyone, and never raises
//! what is owed on an invoice that is already here.

mod credits;
mod customers;
mod invoices;

use serde::Serialize;
use serde_json::json;
use settlemate_domain::business::Business;
use settlemate_domain::fields::Arguments;
use settlemate_domain::{Cents, Refusal};
use settlemate_importer::Export;
use settlemate_store::{StoreError, Tx};

use crate::attempt::{Action, Attempt, NoArguments};
use crate::{Actor, Engine, Result, ledger};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    pub new_customers: i64,
    pub new_invoices: i64,
    /// What the new invoices have owing.
    pub new_owing_cents: Cents,
    /// Invoices that were here already, and now owe less or fall due later.
    pub changed_invoices: i64,
    pub lowered_by_cents: Cents,
    pub unchanged_invoices: i64,
    /// Invoices that owe nothing and were never here.
    pub closed_invoices: i64,
    pub new_credit_cents: Cents,
    #[serde(skip)]
    pub notes: Vec<String>,
}

/// Carries a preview out of its transaction, which only an error undoes.
struct Undone(Result<ImportReport>);

impl From<StoreError> for Undone {
    fn from(error: StoreError) -> Self {
        Self(Err(Refusal::from(error)))
    }
}

impl Engine {
    pub async fn import(&self, actor: &Actor, file_name: String, export: Export) -> Result<ImportReport> {
        let import = async move |tx: &mut Tx, attempt: &mut Attempt, _: &NoArguments| {
            attempt.note("file", file_name.as_str());
            let report = apply(tx, &export).await?;
            attempt.entry.params.extend(settlemate_domain::fields::arguments(json!(report)));
            attempt.entry.amount_cents = report.new_owing_cents;
            Ok(report)
        };
        self.attempt(actor, Action::Owner("admin_import", &[]), &Arguments::new(), import).await
    }

    /// Does the whole import and then undoes it, so the preview cannot differ from the real thing.
    pub async fn preview_import(&self, actor: &Actor, export: Export) -> Result<ImportReport> {
        actor.may_change_books()?;
        let rehearse =
            async move |tx: &mut Tx| Err::<std::convert::Infallible, Undone>(Undone(apply(tx, &export).await));
        let Err(Undone(report)) = self.store().write(rehearse).await;
        report
    }
}

async fn apply(tx: &mut Tx, export: &Export) -> Result<ImportReport> {
    let mut report = ImportReport::default();
    let customer_ids = customers::apply(tx, export, &mut report).await?;
    // Credits first: one that the accounts have since applied comes off here before its invoice is lowered.
    credits::apply(tx, export, &customer_ids, &mut report).await?;
    invoices::apply(tx, export, &customer_ids, &mut report).await?;
    for customer_id in tx.customers_in_excess().await? {
        ledger::rebalance(tx, &customer_id).await?;
    }
    let business = Business { imported_at: Some(tx.now()), ..tx.head().business.clone() };
    tx.save_business(&business).await?;
    Ok(report)
}
