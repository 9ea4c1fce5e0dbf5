//! `settlemate backup`, `restore` and `move`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use jiff::Timestamp;
use settlemate_engine::host::Registry;
use settlemate_engine::{Actor, Engine};
use settlemate_store::{Contents, Location, Store};

use crate::backups::encrypted::{PublicKey, decrypt, encrypt, is_encrypted, public_key};
use crate::settings::{Books, Database, Place};
use crate::signals::stop_signal;

/// Runs `work` until it ends or Ctrl-C drops it. Dropping it removes its unfinished files.
async fn unless_stopped<T, E: Into<anyhow::Error>>(work: impl Future<Output = Result<T, E>>) -> anyhow::Result<T> {
    stop_signal()?.run_until_cancelled(work).await.context("it was stopped")?.map_err(Into::into)
}

#[derive(Args)]
pub struct Backup {
    /// The file to write, or a folder to write it in [default: backups, in the data folder]
    to: Option<PathBuf>,
    /// Encrypt it to this age public key (age1…), for a copy that is to leave the machine. May be repeated
    #[arg(long, value_name = "KEY", value_parser = public_key)]
    encrypt_to: Vec<PublicKey>,
    #[command(flatten)]
    books: Books,
}

impl Backup {
    pub async fn run(self) -> anyhow::Result<()> {
        let place = self.books.existing().await?;
        let ending = if self.encrypt_to.is_empty() { "db" } else { "db.age" };
        let name = format!("{}.{ending}", Timestamp::now().strftime("settlemate-%Y%m%dT%H%M%SZ"));
        let file = match self.to {
            Some(folder) if folder.is_dir() || folder.to_string_lossy().ends_with('/') => folder.join(name),
            Some(file) => file,
            None => place.backups()?.join(name),
        };
        let contents = unless_stopped(async {
            if self.encrypt_to.is_empty() {
                return anyhow::Ok(place.location.back_up(&file).await?);
            }
            // Keep the unencrypted file in our own backups folder. The destination may be a shared disk.
            let folder = tempfile::Builder::new().prefix(".settlemate-").tempdir_in(place.backups()?)?;
            let plain = folder.path().join("plain.db");
            let contents = place.location.back_up(&plain).await?;
            encrypt(&plain, &file, &self.encrypt_to).with_context(|| file.display().to_string())?;
            Ok(contents)
        })
        .await;
        let contents = contents.with_context(|| format!("{} was not backed up", place.name))?;
        println!("Backed up to {}\n{contents}", file.display());
        Ok(())
    }
}

#[derive(Args)]
pub struct Restore {
    /// A file that `settlemate backup` wrote, from either database
    backup: PathBuf,
    /// The file that holds the secret age key, if the backup is encrypted
    #[arg(long, value_name = "FILE")]
    identity: Option<PathBuf>,
    /// Put it in place of this business's books, which are kept, retired. Safe while a server is running
    #[arg(long, value_name = "ID")]
    business: Option<String>,
    /// Add it to the server as a new business
    #[arg(long, conflicts_with = "business")]
    add: bool,
    #[command(flatten)]
    database: Database,
}

impl Restore {
    pub async fn run(self) -> anyhow::Result<()> {
        let place = self.database.place();
        place.make_folder()?;
        let restored = unless_stopped(async {
            if !is_encrypted(&self.backup) {
                return self.restore(&self.backup, &place).await;
            }
            let identity =
                self.identity.as_ref().context("it is encrypted. Give its secret key's file with --identity")?;
            self.restore(decrypt(&self.backup, identity, &place.folder)?.path(), &place).await
        })
        .await;
        let (into, contents) = restored.with_context(|| format!("{} was not restored", self.backup.display()))?;
        println!("Restored into {into}\n{contents}");
        println!("Agents and the autopilot are stopped, and every agent's key and customer's link has ended.");
        println!("A backup has no passwords: for anyone new to this server, run settlemate password reset EMAIL.");
        println!("Then sign in, and follow the alert on the overview.");
        Ok(())
    }

    /// Returns where it went, and what it holds.
    async fn restore(&self, backup: &Path, place: &Place) -> anyhow::Result<(String, Contents)> {
        if self.business.is_none() && !self.add {
            let is_served = place.location.listings().await?.iter().any(|listing| listing.books.is_none());
            ensure!(is_served, "the first business's books are no longer there. Give --business or --add");
            let note =
                async |store: Store| anyhow::Ok(Engine::new(store).books.note_restore(&Actor::CommandLine).await?);
            return Ok((place.name.clone(), place.location.restore(backup, &place.folder, note).await?));
        }
        let registry = Registry::open(&place.location, place.backups_folder.clone()).await?;
        let restored = async {
            let old = registry.listings().await?.into_iter().find(|it| self.business.as_deref() == Some(&*it.id));
            ensure!(self.add || old.is_some(), "there is no such business. See settlemate business list");
            registry.restore(backup, old.as_ref()).await
        };
        let restored = restored.await;
        registry.close().await;
        restored.map(|(id, contents)| (format!("the business {id}"), contents))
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
        let moved = place.location.move_to(&target).await.with_context(|| format!("could not move {}", place.name))?;
        println!("Moved to PostgreSQL");
        moved.iter().for_each(|contents| println!("{contents}"));
        println!("The SQLite file is retired. Set DATABASE_URL to the new database, and start the server.");

        (place.location, place.name) = (target, "the new database".to_owned());
        let registry = place.registry().await?;
        let note = async {
            for listing in registry.listings().await? {
                let engine = registry.open_for_command(&listing).await?;
                let noted = engine.books.note_move(&Actor::CommandLine).await;
                engine.shut_down().await;
                noted?;
            }
            anyhow::Ok(())
        };
        let noted = note.await;
        registry.close().await;
        noted.context("the books were moved, but the audit log does not say so")
    }
}
