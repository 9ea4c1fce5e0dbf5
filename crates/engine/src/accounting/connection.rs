//! The stored connection: its app and tokens, what was chosen, and how far reading has got.

use jiff::Timestamp;
use jiff::civil::Date;
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use settlemate_connectors::xero::App;
use settlemate_domain::Error;
use settlemate_domain::accounting::{ChartAccount, LinkState, Organisation, PostingAccounts, Progress, Tenant};
use settlemate_store::{Db, Tx, from_json, to_json};

use super::XeroSettings;
use crate::Result;
use crate::vault::Encrypted;

const SERVICE: &str = "xero";
/// The subject of the alert that asks for the link to be looked at.
pub(super) const ALERT: &str = "xero";

/// Kept as JSON, so a field that is renamed needs a `serde` attribute that keeps its old name.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Connection {
    pub state: LinkState,
    /// Rises whenever an owner changes what is connected, so that a sync which began before then saves nothing.
    pub epoch: i64,
    pub app: Option<StoredApp>,
    pub webhook_key: Option<Encrypted>,
    pub sign_in: Option<SignIn>,
    pub tokens: Option<StoredTokens>,
    /// Until then, by real time, one server is refreshing the tokens and no other may.
    pub refreshing_until: Option<Timestamp>,
    /// The organisations to choose from.
    pub tenants: Vec<Tenant>,
    pub tenant: Option<Tenant>,
    pub organisation: Option<Organisation>,
    /// The day on which the organisation and its chart were last read. `None` has them read again.
    pub organisation_read_on: Option<Date>,
    pub chart: Vec<ChartAccount>,
    pub accounts: PostingAccounts,
    /// Pinch's own link to Xero is on.
    pub pinch_posts: bool,

    pub cursor: String,
    /// When the latest reading of changes began. `None` has another begin.
    pub polled_at: Option<Timestamp>,
    pub is_polling: bool,
    /// The cursor of a sweep that is under way.
    pub sweep: Option<String>,
    pub swept_on: Option<Date>,
    pub progress: Option<Progress>,
    /// The time of the latest receipt or bank transaction that someone else entered.
    pub entered_at: Option<Timestamp>,
    pub problem: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredApp {
    pub client_id: String,
    pub secret: Option<Encrypted>,
    pub is_custom: bool,
}

/// A sign-in that an owner has begun.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SignIn {
    pub state_hash: String,
    pub verifier: Encrypted,
    pub by: String,
    /// By real time.
    pub until: Timestamp,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StoredTokens {
    pub access: Encrypted,
    pub refresh: Encrypted,
    pub expires_at: Timestamp,
}

impl Connection {
    pub async fn load(db: &mut Db) -> Result<Self> {
        Ok(db.connection(SERVICE).await?.as_deref().map(from_json).transpose()?.unwrap_or_default())
    }

    pub async fn save(&self, tx: &mut Tx) -> Result<()> {
        Ok(tx.save_connection(SERVICE, &to_json(self)?).await?)
    }

    pub fn is_linked(&self) -> bool {
        self.state >= LinkState::Linked
    }

    /// Moves on from a successful sign-in: back to being linked, or else to reading the organisation.
    pub fn signed_in(&mut self) {
        self.state = if self.is_linked() { LinkState::Linked } else { LinkState::Reading };
        (self.epoch, self.organisation_read_on, self.polled_at, self.problem) = (self.epoch + 1, None, None, None);
    }
}

impl XeroSettings {
    pub(super) fn encrypt(&self, secret: &str) -> Result<Encrypted> {
        self.hosting.encrypt(secret)
    }

    pub(super) fn decrypt(&self, secret: &Encrypted) -> Result<SecretString> {
        self.hosting.decrypt(secret)
    }

    /// The server's app if it has one, and otherwise the owner's.
    pub(super) fn app(&self, connection: &Connection) -> Result<App> {
        match (&self.app, &connection.app) {
            (Some(app), _) => Ok(app.clone()),
            (None, Some(StoredApp { client_id, secret, is_custom })) => Ok(App {
                client_id: client_id.clone(),
                secret: secret.as_ref().map(|secret| self.decrypt(secret)).transpose()?,
                is_custom: *is_custom,
            }),
            (None, None) => Err(Error::conflict("Give the details of your Xero app first, under Settings.").into()),
        }
    }

    /// Whether the server's settings link Xero by themselves, with no owner to ask.
    pub(super) fn links_itself(&self) -> bool {
        self.app.as_ref().is_some_and(|app| app.is_custom)
    }
}
