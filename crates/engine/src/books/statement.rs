//! The ledger as a whole: a customer's statement, how fresh the books are, and checking them.

use std::collections::HashSet;

use settlemate_domain::business::Business;
use settlemate_domain::id::CustomerId;
use settlemate_domain::ledger::{Event, Source, StatementLine};
use settlemate_domain::page::PageRequest;
use settlemate_domain::{input, ledger, page, replies};
use settlemate_store::imports::Imported;
use settlemate_store::{Db, JobKind, Tx};

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::background::Next;
use crate::ledger::{Origin, post, present};
use crate::lookups::known_customer;
use crate::operation::{Operation, Route};
use crate::{Actor, Result};

/// What [`Books::verify_books`] found.
#[derive(Debug, Default)]
pub struct BooksVerdict {
    pub customers: usize,
    pub entries: usize,
    /// Each discrepancy, as a sentence. There are none if the books are right.
    pub problems: Vec<String>,
}

/// Each customer's id, number of entries and problems.
async fn verify(db: &mut Db, ids: &[&CustomerId]) -> Result<Vec<(CustomerId, usize, Vec<String>)>> {
    let (accounts, mut entries) = (db.accounts(ids).await?, db.entries_of(ids).await?);
    let check = |(id, account): (CustomerId, ledger::Accounts)| {
        let entries = entries.remove(&id).unwrap_or_default();
        (id, entries.len(), ledger::verify(&account, &entries))
    };
    Ok(accounts.into_iter().map(check).collect())
}

input! {
    /// List a customer's entries with a running balance, latest first.
    pub struct ShowStatement {
        pub payer_id: CustomerId,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Statement { entries: Vec<StatementLine> }
}

impl Operation for ShowStatement {
    type Area = Books;
    type Output = Statement;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payers/{payerId}/statement");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Statement> {
        let mut db = books.store.read().await?;
        let customer_id = known_customer(&mut db, &self.payer_id).await?.id;
        Ok(db.statement_page(&customer_id, &self.page).await?.into())
    }
}

input! {
    /// Say that the imported books are still right today.
    ///
    /// Nothing has been paid that is not here, so the books date from now.
    pub struct ConfirmBooks {}
}

replies! {
    pub struct Confirmed { confirmed: bool }
}

impl Operation for ConfirmBooks {
    type Area = Books;
    type Output = Confirmed;
    const ACCESS: Access = Access::Bookkeeper("admin_confirm_books");
    const ROUTE: Route = Route::Post("/books/confirm");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Confirmed> {
        let confirm = async |tx: &mut Tx, _: &mut Attempt, _: &Self| {
            let imported = Imported { as_at: Some(tx.today()), ..tx.imported().await? };
            if imported.shown_batch == 0 && !tx.snapshot().business.is_linked && !tx.has_linked_invoices().await? {
                return Err(settlemate_domain::Error::conflict(
                    "Nothing has been imported, so the books cannot be old.",
                )
                .into());
            }
            tx.save_imported(&imported).await?;
            let business = Business { imported_at: Some(tx.now()), ..tx.snapshot().business.clone() };
            Ok(tx.save_business(&business).await?)
        };
        attempt.commit(&books.store, self, confirm).await.map(|()| Confirmed { confirmed: true })
    }
}

impl Books {
    /// Recomputes every stored balance from the entries. It can run beside a server.
    pub async fn verify_books(&self, actor: &Actor) -> Result<BooksVerdict> {
        self.review_upgraded_accounts().await?;
        let (mut db, _) = actor.read(&self.store).await?;
        let (mut verdict, mut suspects) = (BooksVerdict::default(), HashSet::<CustomerId>::new());
        let mut ids = db.customer_ids_after(&CustomerId::default()).await?;
        while let Some(last) = ids.last() {
            for (id, entries, problems) in verify(&mut db, &Vec::from_iter(&ids)).await? {
                (verdict.customers, verdict.entries) = (verdict.customers + 1, verdict.entries + entries);
                suspects.extend((!problems.is_empty()).then_some(id));
            }
            ids = db.customer_ids_after(last).await?;
        }
        verdict.problems = db.wrong_totals().await?;
        drop(db);
        // An account may have changed while it was being read, so each suspect is checked again in a write transaction.
        for id in suspects {
            let again = async move |tx: &mut Tx| -> Result<Vec<String>> {
                let name = present(tx.customer(&id).await?)?.name;
                let problems = verify(tx, &[&id]).await?.into_iter().flat_map(|(_, _, problems)| problems);
                Ok(problems.map(|problem| format!("{name} ({id}): {problem}")).collect())
            };
            verdict.problems.extend(self.store.write(again).await?);
        }
        verdict.problems.sort();
        Ok(verdict)
    }

    /// Allocates to debts the money that a database upgrade left unallocated. It runs before anything is served.
    pub(crate) async fn review_upgraded_accounts(&self) -> Result<()> {
        let ids = self.store.read_briefly().await?.job_subjects(JobKind::ReviewAccount).await?;
        for id in ids {
            self.review_account(&id.into()).await?;
        }
        Ok(())
    }

    pub(crate) async fn review_account(&self, customer_id: &CustomerId) -> Result<Next> {
        let id = customer_id.to_owned();
        let review = async move |tx: &mut Tx| -> Result<Next> {
            post(tx, &Origin::system(Source::Upgrade), &id, Event::Reviewed).await?;
            tx.drop_job(JobKind::ReviewAccount, &id).await?;
            Ok(Next::Done)
        };
        self.store.write(review).await
    }
}
