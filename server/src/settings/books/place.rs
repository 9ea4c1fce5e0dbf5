//! A database, and the private folder that goes with it.

use std::fs::{self, DirBuilder, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use secrecy::SecretString;
use settlemate_engine::new_secret;
use settlemate_store::{Clock, Location, Store, Unusable};

const DATABASE_FILE: &str = "settlemate.db";
const BACKUPS: &str = "backups";
const KEY_FILE: &str = "settlemate.key";
/// How the names of everything that SettleMate puts in a data folder begin.
const OUR_FILES: [&str; 6] = [DATABASE_FILE, KEY_FILE, BACKUPS, "credentials.json", "demo.lock", "simulator.jsonl"];
const OWNER_ONLY: u32 = 0o700;
const STICKY: u32 = 0o1000;

pub struct Place {
    pub location: Location,
    /// The data folder. With a URL, it holds only backups.
    pub folder: PathBuf,
    /// The name to use in messages. Never the URL, which may hold a password.
    pub name: String,
}

/// Makes a folder that only its owner can enter. An existing folder is made private too, unless it has some other use.
fn make_private(folder: &Path) -> anyhow::Result<()> {
    let make = || -> io::Result<()> {
        DirBuilder::new().mode(OWNER_ONLY).recursive(true).create(folder)?;
        let found = folder.metadata()?;
        let is_ours = |entry: io::Result<fs::DirEntry>| {
            entry.is_ok_and(|entry| OUR_FILES.iter().any(|name| entry.file_name().to_string_lossy().starts_with(name)))
        };
        let may_close = found.uid() == rustix::process::geteuid().as_raw() && found.mode() & STICKY == 0;
        if may_close && found.mode() & 0o077 != 0 && fs::read_dir(folder)?.all(is_ours) {
            fs::set_permissions(folder, Permissions::from_mode(OWNER_ONLY))?;
        }
        Ok(())
    };
    make().with_context(|| format!("could not make the folder {}", folder.display()))
}

impl Place {
    pub fn folder(folder: &Path) -> Self {
        let location = Location::File(folder.join(DATABASE_FILE));
        Self { location, folder: folder.to_owned(), name: folder.display().to_string() }
    }

    pub fn url(url: &str, folder: &Path) -> Self {
        Self { location: Location::Url(url.to_owned()), folder: folder.to_owned(), name: "DATABASE_URL".to_owned() }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.location.file(), Ok(Some(file)) if !file.exists())
    }

    pub fn existing(self) -> anyhow::Result<Self> {
        ensure!(!self.is_missing(), "there are no books in {}. Give --data, DATABASE_URL or --demo", self.name);
        Ok(self)
    }

    pub fn make_folder(&self) -> anyhow::Result<()> {
        make_private(&self.folder)
    }

    /// The key that connections' secrets are encrypted under. It is made at first use, and is in no backup.
    pub fn key(&self) -> anyhow::Result<SecretString> {
        let file = self.folder.join(KEY_FILE);
        let read = || -> anyhow::Result<String> {
            if !file.exists() {
                self.make_folder()?;
                let mut new = tempfile::Builder::new().prefix(KEY_FILE).tempfile_in(&self.folder)?;
                new.write_all(new_secret("").as_bytes())?;
                new.as_file().sync_all()?;
                // This fails if another server has just made one, which is then read.
                drop(new.persist_noclobber(&file));
            }
            Ok(fs::read_to_string(&file)?)
        };
        Ok(read().with_context(|| format!("could not keep a key in {}", file.display()))?.trim().into())
    }

    pub fn backups_folder(&self) -> PathBuf {
        self.folder.join(BACKUPS)
    }

    /// Makes the folder for backups.
    pub fn backups(&self) -> anyhow::Result<PathBuf> {
        let backups = self.backups_folder();
        make_private(&backups).map(|()| backups)
    }

    /// Creates the database if need be, and backs it up before any migration.
    pub async fn open(&self) -> anyhow::Result<Store> {
        if let Location::File(_) = self.location {
            self.make_folder()?;
        }
        let could_not_open = || format!("could not open the database in {}", self.name);
        // An empty database file beside a backups folder has lost its data: a new business would have no backups.
        if self.location.file()?.is_some_and(|file| file.metadata().is_ok_and(|it| it.len() == 0))
            && self.backups_folder().exists()
        {
            return Err(Unusable::Emptied).with_context(could_not_open);
        }
        if let Some(state) = self.location.state_before_migration().await.with_context(could_not_open)? {
            let backed_up = self.back_up_once(&format!("before-migration-{state}.db")).await;
            backed_up.with_context(|| format!("{} could not be backed up, so it was not migrated", self.name))?;
        }
        Store::open(&self.location, Clock::system()).await.with_context(could_not_open)
    }

    /// Backs up to `name` unless that file exists, so that neither a migration that keeps failing nor servers that
    /// start together make more than one.
    async fn back_up_once(&self, name: &str) -> anyhow::Result<()> {
        let file = self.backups()?.join(name);
        match self.location.back_up(&file).await {
            Err(error) if !file.exists() => return Err(error.into()),
            _ => eprintln!("The database needs migrating. It is backed up in {}", file.display()),
        }
        Ok(())
    }
}
