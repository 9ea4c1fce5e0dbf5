//! The ledger as a whole: a customer's statement, how fresh the books are, and checking them.

use std::collections::HashSet;

use serde::Deserialize;
use settlemate_domain::business::Business;
use settlemate_domain::fields::{Arguments, Kind, required};
use settlemate_domain::ledger::{self, Event, Source, StatementLine};
use settlemate_domain::page::Page;
use settlemate_store::imports::Imported;
use settlemate_store::{Db, JobKind, Tx};

use super::{Listing, known_customer, listing};
use crate::attempt::{Action, Attempt, NoArguments};
use crate::jobs::Next;
use crate::ledger::{Origin, post, present};
use crate::{Actor, Engine, Result};

/// What [`Engine::verify_books`] found.
#[derive(Debug, Default)]
pub struct BooksVerdict {
    pub customers: usize,
    pub entries: usize,
    /// In sentences. There are none if the books are right.
    pub problems: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OfCustomer {
    payer_id: String,
}

/// Each customer's id, number of entries and problems.
async fn verify(db: &mut Db, ids: &[&str]) -> Result<Vec<(String, usize, Vec<String>)>> {
    let (accounts, mut entries) = (db.accounts(ids).await?, db.entries_of(ids).await?);
    let check = |(id, account): (String, ledger::Accounts)| {
        let entries = entries.remove(&id).unwrap_or_default();
        (id, entries.len(), ledger::verify(&account, &entries))
    };
    Ok(accounts.into_iter().map(check).collect())
}

impl Engine {
    /// A customer's entries with a running balance, latest first.
    pub async fn customer_statement(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<StatementLine>> {
        let (mut db, _) = self.books(actor).await?;
        let Listing::<OfCustomer> { filter, page } = listing(&[required("payerId", Kind::Id)], arguments)?;
        let customer_id = present(known_customer(&mut db, Some(filter.payer_id)).await?)?;
        Ok(db.statement_page(&customer_id, &page).await?)
    }

    /// Takes the owner's word that nothing has been paid which is not here, so that the books date from now.
    pub async fn confirm_books(&self, actor: &Actor) -> Result<()> {
        let confirm = async |tx: &mut Tx, _: &mut Attempt, _: &NoArguments| {
            let imported = Imported { as_at: Some(tx.today()), ..tx.imported().await? };
            if imported.shown_batch == 0 {
                return Err(settlemate_domain::Error::conflict(
                    "Nothing has been imported, so the books cannot be old.",
                )
                .into());
            }
            tx.save_imported(&imported).await?;
            let business = Business { imported_at: Some(tx.now()), ..tx.head().business.clone() };
            Ok(tx.save_business(&business).await?)
        };
        self.attempt(actor, Action::Owner("admin_confirm_books", &[]), &Arguments::new(), confirm).await
    }

    /// Recomputes every stored balance from the entries. It can run beside a server.
    pub async fn verify_books(&self, actor: &Actor) -> Result<BooksVerdict> {
        self.review_upgraded_accounts().await?;
        let (mut db, _) = self.books(actor).await?;
        let (mut verdict, mut suspects) = (BooksVerdict::default(), HashSet::<String>::new());
        let mut ids = db.customer_ids_after("").await?;
        while let Some(last) = ids.last() {
            for (id, entries, problems) in verify(&mut db, &Vec::from_iter(ids.iter().map(String::as_str))).await? {
                (verdict.customers, verdict.entries) = (verdict.customers + 1, verdict.entries + entries);
                suspects.extend((!problems.is_empty()).then_some(id));
            }
            ids = db.customer_ids_after(last).await?;
        }
        verdict.problems = db.wrong_totals().await?;
        drop(db);
        // An account may have changed as it was being read, so it is read again while nothing can.
        for id in suspects {
            let again = async move |tx: &mut Tx| -> Result<Vec<String>> {
                let name = present(tx.customer(&id).await?)?.name;
                let problems = verify(tx, &[&id]).await?.into_iter().flat_map(|(_, _, problems)| problems);
                Ok(problems.map(|problem| format!("{name} ({id}): {problem}")).collect())
            };
            verdict.problems.extend(self.store().write(again).await?);
        }
        verdict.problems.sort();
        Ok(verdict)
    }

    /// An upgrade leaves the money that it found to be put against debts. That is done before anything is served.
    pub(crate) async fn review_upgraded_accounts(&self) -> Result<()> {
        let ids = self.store().read_briefly().await?.job_subjects(JobKind::ReviewAccount).await?;
        for id in ids {
            self.review_account(&id).await?;
        }
        Ok(())
    }

    pub(crate) async fn review_account(&self, customer_id: &str) -> Result<Next> {
        let id = customer_id.to_owned();
        let review = async move |tx: &mut Tx| -> Result<Next> {
            post(tx, &Origin::system(Source::Upgrade), &id, Event::Reviewed).await?;
            tx.drop_job(JobKind::ReviewAccount, &id).await?;
            Ok(Next::Done)
        };
        self.store().write(review).await
    }
}
