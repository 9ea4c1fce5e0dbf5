//! `settlemate backup`, `restore` and `move`.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use jiff::Timestamp;
use settlemate_engine::Actor;
use settlemate_store::{Location, Store};

use crate::settings::{Books, Database, without_pinch};
use crate::signals::stop_signal;

/// On Ctrl-C the work is dropped, and takes its unfinished files with it.
async fn unless_stopped<T, E: Into<anyhow::Error>>(work: impl Future<Output = Result<T, E>>) -> anyhow::Result<T> {
    stop_signal()?.run_until_cancelled(work).await.context("it was stopped")?.map_err(Into::into)
}

#[derive(Args)]
pub struct Backup {
    /// The file to write, or a folder to write it in [default: backups, in the data folder]
    to: Option<PathBuf>,
    #[command(flatten)]
    books: Books,
}

impl Backup {
    pub async fn run(self) -> anyhow::Result<()> {
        let place = self.books.existing()?;
        let name = Timestamp::now().strftime("settlemate-%Y%m%dT%H%M%SZ.db").to_string();
        let file = match self.to {
            Some(folder) if folder.is_dir() || folder.to_string_lossy().ends_with('/') => folder.join(name),
            Some(file) => file,
            None => place.backups()?.join(name),
        };
        let contents = unless_stopped(place.location.back_up(&file)).await;
        let contents = contents.with_context(|| format!("{} was not backed up", place.name))?;
        println!("Backed up to {}\n{contents}", file.display());
        Ok(())
    }
}

#[derive(Args)]
pub struct Restore {
    /// A file that `settlemate backup` wrote, from either database
    backup: PathBuf,
    #[command(flatten)]
    database: Database,
}

impl Restore {
    pub async fn run(self) -> anyhow::Result<()> {
        let place = self.database.place();
        place.make_folder()?;
        let note = async |store: Store| anyhow::Ok(without_pinch(store).note_restore(&Actor::CommandLine).await?);
        let contents = unless_stopped(place.location.restore(&self.backup, &place.folder, note)).await;
        let contents = contents.with_context(|| format!("{} was not restored", self.backup.display()))?;
        println!("Restored into {}\n{contents}", place.name);
        println!("Agents and the autopilot are stopped. Start the server, and follow the alert on its overview.");
        Ok(())
    }
}

#[derive(Args)]
pub struct Move {
    /// An empty PostgreSQL database: postgres://…
    #[arg(long, env = "SETTLEMATE_MOVE_TO", hide_env_values = true, value_name = "URL")]
    to: String,
    #[command(flatten)]
    database: Database,
}

impl Move {
    pub async fn run(self) -> anyhow::Result<()> {
        let (mut place, target) = (self.database.place().existing()?, Location::Url(self.to));
        let contents = place.location.move_to(&target).await;
        let contents = contents.with_context(|| format!("could not move {}", place.name))?;
        println!("Moved to PostgreSQL\n{contents}");
        println!("The SQLite file is retired. Set DATABASE_URL to the new database, and start the server.");

        (place.location, place.name) = (target, "the new database".to_owned());
        let engine = without_pinch(place.open().await?);
        let noted = engine.note_move(&Actor::CommandLine).await;
        engine.shut_down().await;
        noted.context("the books were moved, but the audit log does not say so")
    }
}
