//! `settlemate mcp` and `settlemate smoke`, which use a server that is running.

use std::process::ExitCode;

use anyhow::Context;
use clap::Args;
use secrecy::SecretString;
use settlemate_clients::{Checklist, Server, bridge, smoke};
use url::Url;

use crate::settings::given;

#[derive(Args)]
struct Address {
    /// Where SettleMate is running
    #[arg(long, env = "SETTLEMATE_URL", default_value = "http://127.0.0.1:8787")]
    url: Url,
}

#[derive(Args)]
pub struct AdminKey {
    /// The server's ADMIN_KEY
    #[arg(long, env = "ADMIN_KEY", hide_env_values = true, value_name = "KEY")]
    admin_key: Option<String>,
}

impl AdminKey {
    pub fn required(&self) -> anyhow::Result<SecretString> {
        given(&self.admin_key).map(Into::into).context("set ADMIN_KEY to the server's. The demo prints its own")
    }
}

#[derive(Args)]
pub struct Mcp {
    #[command(flatten)]
    address: Address,
    /// The key of the agent's grant
    #[arg(long, env = "SETTLEMATE_AGENT_KEY", hide_env_values = true, value_name = "KEY")]
    agent_key: Option<String>,
}

impl Mcp {
    pub async fn run(self) -> anyhow::Result<()> {
        let key =
            given(&self.agent_key).context("set SETTLEMATE_AGENT_KEY to a key from the dashboard's Agents page")?;
        bridge::run(Server::at(&self.address.url)?, key.into()).await
    }
}

#[derive(Args)]
pub struct Smoke {
    #[command(flatten)]
    address: Address,
    #[command(flatten)]
    admin_key: AdminKey,
    /// The server's VOICE_SECRET, to check the voice routes too
    #[arg(long, env = "VOICE_SECRET", hide_env_values = true, value_name = "SECRET")]
    voice_secret: Option<String>,
}

impl Smoke {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let (server, key) = (Server::at(&self.address.url)?, self.admin_key.required()?);
        let mut checks = Checklist::default();
        smoke::run(&mut checks, server, key, given(&self.voice_secret).map(Into::into)).await;
        Ok(checks.finish())
    }
}
