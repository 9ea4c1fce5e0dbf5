//! A connection as the books keep it.

use secrecy::ExposeSecret;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::connection::{Service, TestResult};
use settlemate_store::{Db, Tx, from_json, to_json};

use super::Services;
use super::calls::CallSecrets;
use super::mail::ConnectMail;
use super::pinch::PinchSecrets;
use super::texts::ConnectTexts;
use crate::Result;
use crate::host::Hosting;
use crate::vault::Encrypted;

/// Kept as JSON, so a field that is renamed needs a `serde` attribute that keeps its old name.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Saved {
    /// All that a client is made from, as JSON. With none, the business has not connected this service itself.
    pub secrets: Option<Encrypted>,
    /// The settings that may be shown again.
    pub settings: Vec<(String, String)>,
    /// The address of the person who connected it.
    pub saved_by: Option<String>,
    pub test: Option<TestResult>,
}

impl Saved {
    pub async fn load(db: &mut Db, service: Service) -> Result<Self> {
        Ok(db.connection(service.as_str()).await?.as_deref().map(from_json).transpose()?.unwrap_or_default())
    }

    pub async fn save(&self, tx: &mut Tx, service: Service) -> Result<()> {
        tx.save_connection(service.as_str(), &to_json(self)?).await?;
        let business = tx.snapshot().business.clone();
        Ok(tx.save_business(&Business { connections_version: business.connections_version + 1, ..business }).await?)
    }
}

impl Hosting {
    pub(super) fn open<T: DeserializeOwned>(&self, secrets: &Encrypted) -> Result<T> {
        Ok(from_json(self.decrypt(secrets)?.expose_secret())?)
    }

    /// The clients that a saved connection stands for.
    pub(super) fn clients(&self, service: Service, secrets: &Encrypted, mode: Option<Mode>) -> Result<Services> {
        match service {
            Service::Pinch => self.open::<PinchSecrets>(secrets)?.clients(self, mode),
            Service::Mail => self.open::<ConnectMail>(secrets)?.clients(self),
            Service::Texts => self.open::<ConnectTexts>(secrets)?.clients(self),
            Service::Calls => self.open::<CallSecrets>(secrets)?.clients(self),
        }
    }
}
