//! Where the books are kept.

mod place;

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::Args;
use settlemate_engine::Engine;
use settlemate_store::Store;

pub use self::place::Place;
use super::given;

const DATA_FOLDER: &str = "settlemate-data";
pub const DEMO_FOLDER: &str = "settlemate-demo";

pub async fn open_folder(folder: &Path) -> anyhow::Result<Store> {
    Place::folder(folder).open().await
}

/// An engine with no Pinch client, for a command. Any work that it queues for Pinch is done by the server.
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
    pub fn place(&self) -> Place {
        let folder = self.data.as_deref().unwrap_or(Path::new(DATA_FOLDER));
        given(&self.database_url).map_or_else(|| Place::folder(folder), |url| Place::url(url, folder))
    }

    pub async fn open(&self) -> anyhow::Result<Store> {
        self.place().open().await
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
    fn chosen(&self) -> Place {
        if self.demo { Place::folder(Path::new(DEMO_FOLDER)) } else { self.database.place() }
    }

    /// Whether opening these books would create them.
    pub fn are_missing(&self) -> bool {
        self.chosen().is_missing()
    }

    pub fn place(&self) -> String {
        self.chosen().name
    }

    pub fn existing(&self) -> anyhow::Result<Place> {
        if self.demo && self.are_missing() {
            bail!("there is no demo in {DEMO_FOLDER} yet. Start it first, from this folder");
        }
        self.chosen().existing()
    }

    pub async fn open_or_create(&self) -> anyhow::Result<Engine> {
        if self.demo { self.open().await } else { Ok(without_pinch(self.database.open().await?)) }
    }

    pub async fn open(&self) -> anyhow::Result<Engine> {
        Ok(without_pinch(self.existing()?.open().await?))
    }
}
