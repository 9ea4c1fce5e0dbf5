//! Where the books are kept.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use settlemate_engine::Engine;
use settlemate_store::{Clock, Location, Store};

use super::given;

const DATA_FOLDER: &str = "settlemate-data";
pub const DEMO_FOLDER: &str = "settlemate-demo";
const DATABASE_FILE: &str = "settlemate.db";

/// Makes the data folder, readable only by its owner.
fn make_folder(folder: &Path) -> anyhow::Result<()> {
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
