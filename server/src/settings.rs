//! Settings that several commands share.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use clap::{Args, ValueEnum};
use secrecy::SecretString;
use settlemate_connectors::pinch::{Endpoint, Pinch, PinchConfig};
use settlemate_domain::business::Mode;
use settlemate_engine::Engine;
use settlemate_store::{Clock, Location, Store};
use tokio::net::TcpListener;
use url::Url;

const DATA_FOLDER: &str = "settlemate-data";
pub const DEMO_FOLDER: &str = "settlemate-demo";
const DATABASE_FILE: &str = "settlemate.db";
const PINCH_TIMEOUT: Duration = Duration::from_secs(15);
const SHORTEST_SECRET: usize = 16;
const FEWEST_DIFFERENT_CHARACTERS: usize = 6;

/// A variable that is set but empty counts as not set.
pub fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().map(str::trim).filter(|value| !value.is_empty())
}

/// The secret, or why it will not do.
pub fn strong_secret(name: &str, value: &Option<String>) -> Result<SecretString, String> {
    let secret = given(value).ok_or_else(|| format!("{name} is not set"))?;
    let different = std::collections::HashSet::<char>::from_iter(secret.chars()).len();
    if secret.len() < SHORTEST_SECRET || different < FEWEST_DIFFERENT_CHARACTERS {
        return Err(format!("{name} is too weak: use at least {SHORTEST_SECRET} random characters"));
    }
    Ok(secret.into())
}

/// Makes the data folder, readable only by its owner.
pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).with_context(|| format!("could not make the folder {}", folder.display()))
}

pub async fn open_folder(folder: &Path) -> anyhow::Result<Store> {
    make_folder(folder)?;
    let opened = Store::open(&Location::File(folder.join(DATABASE_FILE)), Clock::system()).await;
    opened.with_context(|| format!("could not open the database in {}", folder.display()))
}

/// An engine for a command. Any work that it leaves for Pinch is done by the server.
pub fn without_pinch(store: Store) -> Engine {
    Engine::new(store, None, NonZeroU32::MIN)
}

#[derive(Args)]
pub struct Database {
    /// The data folder, which holds the SQLite file [default: settlemate-data]
    #[arg(long, env = "SETTLEMATE_DATA", value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// A database to use instead: postgres://… or sqlite:…
    #[arg(long, env = "DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
}

impl Database {
    fn folder(&self) -> &Path {
        self.data.as_deref().unwrap_or(Path::new(DATA_FOLDER))
    }

    pub async fn open(&self) -> anyhow::Result<Store> {
        let Some(url) = given(&self.database_url) else { return open_folder(self.folder()).await };
        Store::open(&Location::Url(url.to_owned()), Clock::system()).await.context("could not open DATABASE_URL")
    }
}

/// The books that a command works on, which may be in use by a running server.
#[derive(Args)]
pub struct Books {
    #[command(flatten)]
    database: Database,
    /// Use the demo's books, in settlemate-demo
    #[arg(long)]
    demo: bool,
}

impl Books {
    /// Whether opening these books would create them.
    pub fn are_missing(&self) -> bool {
        let folder = if self.demo { Path::new(DEMO_FOLDER) } else { self.database.folder() };
        (self.demo || given(&self.database.database_url).is_none()) && !folder.join(DATABASE_FILE).exists()
    }

    pub fn place(&self) -> String {
        match given(&self.database.database_url) {
            _ if self.demo => DEMO_FOLDER.to_owned(),
            Some(_) => "DATABASE_URL".to_owned(),
            None => self.database.folder().display().to_string(),
        }
    }

    pub async fn open_or_create(&self) -> anyhow::Result<Engine> {
        if self.demo && self.are_missing() {
            bail!("there is no demo in {DEMO_FOLDER} yet. Start it first, from this folder");
        }
        let store = if self.demo { open_folder(Path::new(DEMO_FOLDER)).await? } else { self.database.open().await? };
        Ok(without_pinch(store))
    }

    pub async fn open(&self) -> anyhow::Result<Engine> {
        if !self.demo && self.are_missing() {
            bail!("there are no books in {}. Give --data, DATABASE_URL or --demo", self.place());
        }
        self.open_or_create().await
    }
}

#[derive(Args)]
pub struct Listening {
    /// Where to listen
    #[arg(long, env = "SETTLEMATE_ADDR", default_value = "127.0.0.1:8787")]
    addr: SocketAddr,
    /// The address that browsers and agents use, if it is not the one above
    #[arg(long, env = "SETTLEMATE_PUBLIC_URL", value_name = "URL")]
    public_url: Option<Url>,
    /// Calls a second allowed to one agent key
    #[arg(long, env = "SETTLEMATE_AGENT_RATE", default_value = "100", value_name = "CALLS")]
    pub agent_rate: NonZeroU32,
}

pub async fn listen(addr: SocketAddr) -> anyhow::Result<TcpListener> {
    TcpListener::bind(addr).await.with_context(|| format!("could not listen on {addr}. Choose another with --addr"))
}

impl Listening {
    /// The listener, and the address to give out.
    pub async fn bind(&self) -> anyhow::Result<(TcpListener, Url)> {
        let listener = listen(self.addr).await?;
        let mut local = listener.local_addr()?;
        if local.ip().is_unspecified() {
            local.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
        }
        let url = self.public_url.clone().map_or_else(|| format!("http://{local}").parse(), Ok)?;
        if !matches!(url.scheme(), "http" | "https") || url.path() != "/" {
            bail!("SETTLEMATE_PUBLIC_URL must be like https://pay.example.com, with no path");
        }
        Ok((listener, url))
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PinchMode {
    Sandbox,
    Live,
}

#[derive(Args)]
pub struct PinchSettings {
    /// Pinch's application id, app_…
    #[arg(long, env = "PINCH_APPLICATION_ID", value_name = "ID")]
    pinch_application_id: Option<String>,
    /// Pinch's secret key
    #[arg(long, env = "PINCH_SECRET_KEY", hide_env_values = true, value_name = "KEY")]
    pinch_secret_key: Option<String>,
    /// Live debits real accounts
    #[arg(long, env = "PINCH_MODE", default_value = "sandbox")]
    pinch_mode: PinchMode,
    /// Send Pinch's traffic to a simulator on this machine instead
    #[arg(long, env = "SETTLEMATE_SIMULATOR_URL", value_name = "URL")]
    simulator_url: Option<Url>,
}

pub fn pinch_client(endpoint: Endpoint, application_id: &str, secret_key: SecretString) -> anyhow::Result<Pinch> {
    Ok(Pinch::new(PinchConfig {
        endpoint,
        application_id: application_id.to_owned(),
        secret_key,
        timeout: PINCH_TIMEOUT,
    })?)
}

/// The simulator takes any credentials.
pub fn simulator_client(url: Url) -> anyhow::Result<Pinch> {
    pinch_client(Endpoint::Simulator(url), "app_simulator", "simulator".into())
}

impl PinchSettings {
    /// The mode, and a client if there are credentials for one.
    pub fn connect(&self) -> anyhow::Result<(Mode, Option<Pinch>)> {
        let (mode, endpoint) = match (&self.simulator_url, self.pinch_mode) {
            (Some(_), PinchMode::Live) => bail!("PINCH_MODE=live and SETTLEMATE_SIMULATOR_URL cannot be used together"),
            (Some(url), PinchMode::Sandbox) => (Mode::Simulator, Endpoint::Simulator(url.clone())),
            (None, PinchMode::Sandbox) => (Mode::Sandbox, Endpoint::Sandbox),
            (None, PinchMode::Live) => (Mode::Live, Endpoint::Live),
        };
        let pinch = match (given(&self.pinch_application_id), given(&self.pinch_secret_key), &self.simulator_url) {
            (Some(id), Some(key), _) => Some(pinch_client(endpoint, id, key.into())?),
            (_, _, Some(url)) => Some(simulator_client(url.clone())?),
            _ => None,
        };
        Ok((mode, pinch))
    }
}
