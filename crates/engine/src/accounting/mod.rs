//! The live link to Xero.
//!
//! `reading` keeps a copy of the organisation's contacts and documents. `identity` finds each contact's customer, and
//! `comparing` puts a customer's copy to the ledger and works out what to write back. `writing` and `payouts` send that.
//! `sync` takes these in turn, and `checking` reads a customer afresh before a debit.

mod checking;
mod comparing;
pub mod connecting;
mod connection;
pub mod copies;
mod identity;
mod payouts;
mod reading;
pub mod setting_up;
pub mod status;
pub mod sync;
mod tokens;
mod writing;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use comparing::answered;
use secrecy::SecretString;
use settlemate_connectors::accounting::AccountingError;
use settlemate_connectors::xero::{App, Tokens, Xero, XeroConfig};
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_store::{Store, StoreError};
use tokio::sync::Mutex;

use crate::Result;
use crate::background::Tasks;
use crate::host::{Hosted, Hosting, ServersOwn};

/// Xero can take most of a minute over a full page of a large organisation.
pub const XERO_TIMEOUT: Duration = Duration::from_secs(60);

/// The handle for the link to the accounts.
#[derive(Clone)]
pub struct Accounting {
    store: Store,
    tasks: Tasks,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    settings: Option<XeroSettings>,
    /// Held during a sync. Two at once would do no harm, but would waste calls.
    syncing: Mutex<()>,
    /// A custom connection's token, with its app's id. It replaces no other, so each server may have its own.
    custom_token: Mutex<Option<(String, Tokens)>>,
    checks: checking::Checks,
}

/// What the server provides for a link.
struct XeroSettings {
    client: Xero,
    hosting: Arc<Hosting>,
    /// An app that is set by the server, and not in the browser.
    app: Option<App>,
    webhook_key: Option<SecretString>,
}

impl Accounting {
    pub(crate) fn new(store: Store, tasks: Tasks, hosted: Option<&Hosted>) -> Self {
        let settings = hosted.and_then(|hosted| {
            let (clock, simulator) = (store.clock().clone(), hosted.hosting.simulator.clone());
            let client =
                Xero::new(XeroConfig { simulator, timeout: XERO_TIMEOUT, clock: Arc::new(move || clock.now()) });
            let client = client.inspect_err(|error| tracing::error!(%error, "Xero cannot be reached")).ok()?;
            let ServersOwn { xero_app: app, xero_webhook_key: webhook_key, .. } = hosted.own();
            Some(XeroSettings { client, hosting: hosted.hosting.clone(), app, webhook_key })
        });
        Self { store, tasks, shared: Arc::new(Shared { settings, ..Shared::default() }) }
    }

    fn settings(&self) -> Result<&XeroSettings> {
        let closed = || Error::new(ErrorCode::SurfaceClosed, "Only a running server can reach Xero.").into();
        self.shared.settings.as_ref().ok_or_else(closed)
    }
}

/// Why a step of a sync did not finish.
#[derive(Clone, Debug)]
enum Stop {
    Accounts(AccountingError),
    Books(Refusal),
    /// It has had its turn, or the connection was changed under it, so it is to start again.
    Interrupted,
}

type Step<T> = std::result::Result<T, Stop>;

impl From<AccountingError> for Stop {
    fn from(error: AccountingError) -> Self {
        Self::Accounts(error)
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Books(refusal)
    }
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Self {
        Self::Books(error.into())
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        let (code, message) = match stop {
            Stop::Books(refusal) => return refusal,
            Stop::Interrupted => (ErrorCode::Conflict, "The link to Xero has just been changed. Try again.".to_owned()),
            Stop::Accounts(AccountingError::Disconnected(why)) => {
                (ErrorCode::OauthFailed, format!("Xero has to be connected again: {why}."))
            }
            Stop::Accounts(AccountingError::Limited { why, .. }) => {
                (ErrorCode::RateLimited, format!("Xero has to wait: {why}."))
            }
            Stop::Accounts(AccountingError::Refused(why)) => (ErrorCode::NetworkError, format!("Xero refused: {why}")),
            Stop::Accounts(error) => (ErrorCode::NetworkError, format!("Xero could not be reached: {error}.")),
        };
        Error::new(code, message).into()
    }
}
