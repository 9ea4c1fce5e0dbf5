//! Where the books are kept.

mod place;

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::Args;
use settlemate_domain::id::BusinessId;
use settlemate_engine::Engine;
use settlemate_engine::host::Registry;
use settlemate_store::Store;

pub use self::place::{Place, make_private};
use super::given;

const DATA_FOLDER: &str = "settlemate-data";
pub const DEMO_FOLDER: &str = "settlemate-demo";

pub async fn open_folder(folder: &Path) -> anyhow::Result<Store> {
    Place::folder(folder).open().await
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
}

/// The books that a command works on, which may be in use by a running server.
#[derive(Args)]
pub struct Books {
    #[command(flatten)]
    database: Database,
    /// Use the demo's books, in settlemate-demo
    #[arg(long)]
    demo: bool,
    /// The business, by the id that `settlemate business list` gives [default: the first]
    #[arg(long, value_name = "ID")]
    business: Option<String>,
}

impl Books {
    fn root(&self) -> Place {
        if self.demo { Place::folder(Path::new(DEMO_FOLDER)) } else { self.database.place() }
    }

    async fn chosen(&self) -> anyhow::Result<Place> {
        self.root().of_business(&self.business.as_deref().map_or_else(BusinessId::first, Into::into)).await
    }

    /// Whether opening these books would create them.
    pub async fn are_missing(&self) -> bool {
        self.business.is_none() && self.chosen().await.is_ok_and(|place| place.is_missing() && place.is_root)
    }

    pub fn place(&self) -> String {
        self.root().name
    }

    pub async fn existing(&self) -> anyhow::Result<Place> {
        if self.demo && self.are_missing().await {
            bail!("there is no demo in {DEMO_FOLDER} yet. Start it first, from this folder");
        }
        self.chosen().await?.existing()
    }

    pub async fn open_or_create(&self) -> anyhow::Result<Engine> {
        let is_new = !self.demo && self.are_missing().await;
        if is_new { Ok(Engine::new(self.root().open().await?)) } else { self.open().await }
    }

    pub async fn open(&self) -> anyhow::Result<Engine> {
        Ok(Engine::new(self.existing().await?.open().await?))
    }

    /// The server's businesses and people.
    pub async fn registry(&self) -> anyhow::Result<Registry> {
        if self.are_missing().await {
            self.existing().await?;
        }
        self.root().registry().await
    }
}
