//! Xero's settings.

use std::sync::Arc;

use anyhow::ensure;
use clap::Args;
use secrecy::SecretString;
use settlemate_connectors::xero::{App, Xero, XeroConfig};
use settlemate_engine::accounting::XERO_TIMEOUT;
use settlemate_store::Clock;
use url::Url;

use super::given;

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
    pub app: XeroApp,
    /// The key that Xero signs its webhooks with [default: entered under Settings]
    #[arg(long, env = "XERO_WEBHOOK_KEY", hide_env_values = true, value_name = "KEY")]
    xero_webhook_key: Option<String>,
}

pub fn xero_client(clock: Clock, simulator: Option<Url>) -> anyhow::Result<Xero> {
    Ok(Xero::new(XeroConfig { simulator, timeout: XERO_TIMEOUT, clock: Arc::new(move || clock.now()) })?)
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
    pub fn webhook_key(&self) -> Option<SecretString> {
        given(&self.xero_webhook_key).map(Into::into)
    }
}
