//! Xero's settings, and the key that connections' secrets are encrypted under.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use clap::Args;
use secrecy::SecretString;
use settlemate_connectors::xero::{App, Xero, XeroConfig};
use settlemate_engine::Vault;
use settlemate_engine::accounting::XeroSettings;
use settlemate_store::Clock;
use url::Url;

use super::{Place, given, strong_secret};

/// Xero can take most of a minute over a full page of a large organisation.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct XeroApp {
    /// The client id of a Xero app [default: entered under Settings]
    #[arg(long, env = "XERO_CLIENT_ID", value_name = "ID")]
    xero_client_id: Option<String>,
    /// That app's secret. A PKCE app has none
    #[arg(long, env = "XERO_CLIENT_SECRET", hide_env_values = true, value_name = "SECRET")]
    xero_client_secret: Option<String>,
    /// The app is a custom connection, which is then linked with no sign-in
    #[arg(long, env = "XERO_CUSTOM_CONNECTION", value_parser = clap::builder::FalseyValueParser::new())]
    xero_custom_connection: bool,
}

#[derive(Args)]
pub struct AccountingSettings {
    #[command(flatten)]
    app: XeroApp,
    /// The key that Xero signs its webhooks with [default: entered under Settings]
    #[arg(long, env = "XERO_WEBHOOK_KEY", hide_env_values = true, value_name = "KEY")]
    xero_webhook_key: Option<String>,
    /// The key that Xero's tokens are encrypted under [default: a file in the data folder]
    #[arg(long = "key", env = "SETTLEMATE_KEY", hide_env_values = true, value_name = "KEY")]
    key: Option<String>,
}

pub fn xero_client(clock: Clock, simulator: Option<Url>) -> anyhow::Result<Xero> {
    Ok(Xero::new(XeroConfig { simulator, timeout: TIMEOUT, clock: Arc::new(move || clock.now()) })?)
}

impl XeroApp {
    pub fn app(&self) -> anyhow::Result<Option<App>> {
        let (client_id, secret) = (given(&self.xero_client_id), given(&self.xero_client_secret));
        let is_custom = self.xero_custom_connection;
        ensure!(
            !is_custom || (client_id.is_some() && secret.is_some()),
            "XERO_CUSTOM_CONNECTION needs XERO_CLIENT_ID and XERO_CLIENT_SECRET"
        );
        Ok(client_id.map(|id| App { client_id: id.to_owned(), secret: secret.map(Into::into), is_custom }))
    }
}

impl AccountingSettings {
    /// A data folder that cannot be written to is only noted, since a server with no link needs no key.
    pub fn connect(
        &self,
        client: Xero,
        public_url: Url,
        place: &Place,
        notes: &mut Vec<String>,
    ) -> anyhow::Result<XeroSettings> {
        let key: Option<SecretString> = match given(&self.key) {
            Some(_) => Some(strong_secret("SETTLEMATE_KEY", &self.key).map_err(|why| anyhow!(why))?),
            None => place
                .key()
                .map_err(|why| notes.push(format!("Xero cannot be signed in to until SETTLEMATE_KEY is set: {why:#}.")))
                .ok(),
        };
        let (app, webhook_key) = (self.app.app()?, given(&self.xero_webhook_key).map(Into::into));
        Ok(XeroSettings { client, public_url, vault: key.as_ref().map(Vault::new), app, webhook_key })
    }
}
