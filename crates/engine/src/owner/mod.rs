//! What the owner can see and change, from the dashboard, the REST routes or the command line.

pub(crate) mod ageing;
pub(crate) mod approvals;
pub(crate) mod audit;
mod backups;
mod books;
mod contract;
pub(crate) mod customers;
pub(crate) mod grants;
pub(crate) mod invoices;
mod lookups;
mod payments;
pub(crate) mod questions;
mod reports;
mod sample;
mod sample_books;
mod seed;
pub(crate) mod settings;

pub(crate) use audit::CheckedChain;
pub use books::BooksVerdict;
pub(crate) use customers::customer_rows;
pub use grants::GrantWithKey;
pub(crate) use grants::{blank_grant, save_with_new_key};
pub use seed::DEMO_AGENT;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use settlemate_domain::Error;
use settlemate_domain::fields::{self, Arguments, Field};
use settlemate_domain::page::{CURSOR, LIMIT, PageRequest};
use settlemate_store::{Db, Head};

use crate::{Actor, Engine, Result};

#[derive(Deserialize)]
pub(crate) struct Listing<Filter> {
    #[serde(flatten)]
    pub filter: Filter,
    #[serde(flatten)]
    pub page: PageRequest,
}

pub(crate) fn listing<Filter: DeserializeOwned>(filters: &[Field], arguments: &Arguments) -> Result<Listing<Filter>> {
    Ok(fields::read(&[filters, &[LIMIT, CURSOR]].concat(), arguments)?)
}

/// Our id for a customer who may have been named by Pinch's. An unknown one is an error, never an empty list.
pub(crate) async fn known_customer(db: &mut Db, id: Option<String>) -> Result<Option<String>> {
    let Some(id) = id else { return Ok(None) };
    Ok(Some(db.customer(&id).await?.ok_or_else(|| Error::not_found("customer"))?.id))
}

/// An optional field after a `PATCH`. Leaving it out keeps it, and naming it in `clear` removes it.
fn patched<T: Clone>(old: Option<T>, new: &Option<T>, clear: &[String], name: &str) -> Option<T> {
    new.clone().or(old.filter(|_| !clear.iter().any(|cleared| cleared == name)))
}

impl Engine {
    /// See [`settlemate_store::Store::read_briefly`].
    pub(crate) async fn books_briefly(&self, actor: &Actor) -> Result<(Db, Head)> {
        actor.may_read_books()?;
        Ok(self.store().read_briefly_with_head().await?)
    }

    pub(crate) async fn books(&self, actor: &Actor) -> Result<(Db, Head)> {
        actor.may_read_books()?;
        Ok(self.store().read_with_head().await?)
    }
}
