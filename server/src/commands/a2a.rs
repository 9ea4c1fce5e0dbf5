//! `settlemate a2a`: a billing agent and a finance agent settle a bill over MCP.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum};
use settlemate_clients::a2a::{Endpoint, Model};
use settlemate_clients::{Server, a2a};
use settlemate_engine::new_secret;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use url::Url;

use super::connect::AdminKey;
use crate::settings::given;
use crate::signals::stop_signal;

const ANTHROPIC_MODEL: &str = "claude-sonnet-5-6";
const OPENAI_URL: &str = "https://api.openai.com/v1";

#[derive(Clone, Copy, ValueEnum)]
enum Scenario {
    /// The bill is $1,200, and is paid once
    Normal,
    /// The bill is $9,000, which is over the finance agent's limit
    Blocked,
}

#[derive(Clone, Copy, ValueEnum)]
enum Provider {
    Anthropic,
    /// The Responses API at OpenAI itself, and chat completions anywhere else
    Openai,
    /// The Responses API, wherever it is
    OpenaiResponses,
    Scripted,
}

#[derive(Args)]
pub struct A2a {
    #[arg(long, default_value = "normal")]
    scenario: Scenario,
    /// A server to run against, in any mode but live [default: a throwaway demo]
    #[arg(long, env = "SETTLEMATE_URL")]
    url: Option<Url>,
    #[command(flatten)]
    admin_key: AdminKey,
    /// What drives the agents [default: the first that is set of --openai-url, --anthropic-key and --openai-key, or else
    /// a script]
    #[arg(long)]
    provider: Option<Provider>,
    /// The model's name [default for Anthropic: claude-sonnet-5-6]
    #[arg(long, env = "SETTLEMATE_MODEL", value_name = "NAME")]
    model: Option<String>,
    /// Anthropic's API key
    #[arg(long, env = "ANTHROPIC_API_KEY", hide_env_values = true, value_name = "KEY")]
    anthropic_key: Option<String>,
    /// What serves /v1/messages
    #[arg(long, env = "ANTHROPIC_BASE_URL", default_value = "https://api.anthropic.com", value_name = "URL")]
    anthropic_url: String,
    /// What serves /chat/completions, such as http://127.0.0.1:8080/v1
    #[arg(long, env = "OPENAI_BASE_URL", value_name = "URL")]
    openai_url: Option<String>,
    /// Its API key, if it needs one
    #[arg(long, env = "OPENAI_API_KEY", hide_env_values = true, value_name = "KEY")]
    openai_key: Option<String>,
}

impl A2a {
    pub async fn run(self) -> anyhow::Result<()> {
        let model = self.model()?;
        let scenario = match self.scenario {
            Scenario::Normal => a2a::Scenario::Normal,
            Scenario::Blocked => a2a::Scenario::Blocked,
        };
        if let Some(url) = &self.url {
            return a2a::run(Server::at(url)?, self.admin_key.required()?, model, scenario).await;
        }
        let (folder, key, stopping) = (tempfile::tempdir()?, new_secret("sm_admin_"), stop_signal()?);
        let (mut demo, url) = start_demo(folder.path(), &key).await?;
        let outcome = stopping.run_until_cancelled(a2a::run(Server::at(&url)?, key.into(), model, scenario)).await;
        demo.kill().await?;
        outcome.context("stopped")?
    }

    fn model(&self) -> anyhow::Result<Model> {
        let (anthropic_key, openai_key) = (given(&self.anthropic_key), given(&self.openai_key));
        let (openai_url, name) = (given(&self.openai_url), given(&self.model));
        let provider = self.provider.unwrap_or(match (openai_url, anthropic_key, openai_key) {
            (None, None, None) => Provider::Scripted,
            (None, Some(_), _) => Provider::Anthropic,
            _ => Provider::Openai,
        });
        let endpoint = |url: &str, key: Option<&str>, model: Option<&str>| {
            let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            let url = url.context("the model's address must start with http:// or https://")?;
            anyhow::Ok(Endpoint { url, key: key.map(Into::into), model: model.map(str::to_owned) })
        };
        Ok(match provider {
            Provider::Scripted => Model::Scripted,
            Provider::Anthropic => {
                ensure!(anthropic_key.is_some(), "set ANTHROPIC_API_KEY, or use --provider scripted");
                Model::Anthropic(endpoint(&self.anthropic_url, anthropic_key, name.or(Some(ANTHROPIC_MODEL)))?)
            }
            Provider::Openai | Provider::OpenaiResponses => {
                let is_complete = openai_url.is_some() || (openai_key.is_some() && name.is_some());
                ensure!(is_complete, "give --openai-url, or OPENAI_API_KEY with --model; or use --provider scripted");
                let url = openai_url.unwrap_or(OPENAI_URL);
                let has_responses = url.starts_with(OPENAI_URL) || matches!(provider, Provider::OpenaiResponses);
                let endpoint = endpoint(url, openai_key, name)?;
                if has_responses { Model::Responses(endpoint) } else { Model::OpenAi(endpoint) }
            }
        })
    }
}

/// Starts `settlemate demo` as a child process, with none of the user's settings, and returns it with its URL.
async fn start_demo(folder: &Path, admin_key: &str) -> anyhow::Result<(Child, Url)> {
    let mut demo = Command::new(std::env::current_exe()?)
        .args(["demo", "--no-history", "--addr", "127.0.0.1:0"])
        .current_dir(folder)
        .env_clear()
        .env("ADMIN_KEY", admin_key)
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()?;
    let mut first_line = String::new();
    if let Some(output) = &mut demo.stdout {
        BufReader::new(output).read_line(&mut first_line).await?;
    }
    match first_line.split_whitespace().next_back().map(Url::parse) {
        Some(Ok(url)) => Ok((demo, url)),
        _ => bail!("the throwaway demo did not start"),
    }
}
