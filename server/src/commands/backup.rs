//! `settlemate backup`, `restore` and `move`.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use jiff::Timestamp;
use settlemate_engine::Actor;
use settlemate_store::{Location, Store};

use crate::backups::encrypted::{PublicKey, decrypt, encrypt, is_encrypted, public_key};
use crate::settings::{Books, Database, without_pinch};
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
        let place = self.books.existing()?;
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
    #[command(flatten)]
    database: Database,
}

impl Restore {
    pub async fn run(self) -> anyhow::Result<()> {
        let place = self.database.place();
        place.make_folder()?;
        let note = async |store: Store| anyhow::Ok(without_pinch(store).books.note_restore(&Actor::CommandLine).await?);
        let contents = unless_stopped(async {
            if !is_encrypted(&self.backup) {
                return place.location.restore(&self.backup, &place.folder, note).await;
            }
            let identity =
                self.identity.as_ref().context("it is encrypted. Give its secret key's file with --identity")?;
            let plain = decrypt(&self.backup, identity, &place.folder)?;
            place.location.restore(plain.path(), &place.folder, note).await
        })
        .await;
        let contents = contents.with_context(|| format!("{} was not restored", self.backup.display()))?;
        println!("Restored into {}\n{contents}", place.name);
        println!(
            "Agents and the autopilot are stopped, and every password, agent's key and customer's link has ended."
        );
        println!("Run settlemate password reset EMAIL, start the server, and follow the alert on its overview.");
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
        let noted = engine.books.note_move(&Actor::CommandLine).await;
        engine.shut_down().await;
        noted.context("the books were moved, but the audit log does not say so")
    }
}
