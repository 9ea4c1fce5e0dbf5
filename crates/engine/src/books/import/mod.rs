//! Brings an accounting export into the books, whole or not at all. An import never debits anyone.
//!
//! A plan is made from reads alone, and is the preview. Committing plans again, writes the new rows unseen in short
//! transactions, and then shows them and changes the rest in one.

mod age;
mod commit;
mod credits;
mod customers;
mod differences;
mod effects;
mod finding;
mod history;
mod invoices;
mod parts;
mod plan;
mod running;
mod staging;
mod summary;
mod unlisted;
mod uploads;

pub use history::ImportRecord;
pub use plan::Decisions;
use settlemate_domain::business::Business;
use settlemate_domain::user::Role;
use settlemate_domain::{Error, Refusal};
pub use settlemate_importer::{Choices, DateOrder, Field, MAX_TERMS_DAYS, MAX_UNKNOWN_STATUSES, Outline};
use settlemate_importer::{Export, Options};
pub use settlemate_store::imports::ImportState;
use settlemate_store::{Tx, from_json};
pub use summary::{Line, List, MAX_LINES, MAX_QUESTION_LINES, Preview, Summary};

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::{Actor, Result};

const IMPORT: &str = "admin_import";

/// A file that has been read.
pub struct Reading {
    pub file_name: String,
    pub export: Export,
    /// The file's layout. The choices in it are remembered once the file is imported.
    pub outline: Outline,
}

impl Books {
    /// `options`, with what was chosen for earlier files.
    pub async fn import_options(&self, actor: &Actor, options: Options) -> Result<Options> {
        let (mut db, _) = actor.read(&self.store).await?;
        let known = db.import_choices().await?.into_iter();
        let remembered = known.map(|(signature, choices)| Ok((signature, from_json(&choices)?)));
        Ok(Options { remembered: remembered.collect::<Result<_>>()?, ..options })
    }

    /// What importing `export` would do. It writes nothing, so it blocks no other change.
    pub async fn preview_import(&self, actor: &Actor, export: &Export, decisions: Decisions) -> Result<Preview> {
        actor.may_act_as(Role::Bookkeeper)?;
        Ok(self.plan_import(export, &decisions).await?.0)
    }

    /// Runs one of the owner's import steps in a transaction, audited under the name `word`.
    async fn import_step<T: Send + 'static>(
        &self,
        actor: &Actor,
        word: &'static str,
        work: impl AsyncFn(&mut Tx, &mut Attempt) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let work = async move |tx: &mut Tx, attempt: &mut Attempt, (): &()| work(tx, attempt).await;
        Attempt::new(actor, Access::Bookkeeper(word)).commit(&self.store, (), work).await
    }

    /// Audits a step that was refused before it came to a transaction, and returns what to tell the owner.
    async fn refuse_import(&self, actor: &Actor, word: &'static str, file_name: &str, refusal: Refusal) -> Refusal {
        let (file_name, told) = (file_name.to_owned(), refusal.clone());
        let refuse = async move |_: &mut Tx, attempt: &mut Attempt| -> Result<()> {
            attempt.note("file", &file_name);
            Err(refusal.clone())
        };
        self.import_step(actor, word, refuse).await.err().unwrap_or(told)
    }

    async fn authorise_import(&self, actor: &Actor, word: &'static str) -> Result<()> {
        match actor.may_act_as(Role::Bookkeeper) {
            Ok(()) => Ok(()),
            Err(error) => Err(self.refuse_import(actor, word, "", error.into()).await),
        }
    }
}

fn check_not_linked(business: &Business) -> Result<()> {
    let message = "Xero is linked, so invoices and contacts come from there. Disconnect it to import files again.";
    (!business.is_linked).ok_or_else(|| conflict(message))
}

fn conflict(message: impl Into<String>) -> Refusal {
    Error::conflict(message).into()
}
