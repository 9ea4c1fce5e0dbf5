//! A database, and the private folder that goes with it.

use std::fs::{self, DirBuilder, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use secrecy::SecretString;
use settlemate_domain::id::BusinessId;
use settlemate_engine::host::{Registry, announce_backup};
use settlemate_engine::new_secret;
use settlemate_store::{Clock, Location, Store, Unusable};

const DATABASE_FILE: &str = "settlemate.db";
const BACKUPS: &str = "backups";
const KEY_FILE: &str = "settlemate.key";
/// How the names of everything that SettleMate puts in a data folder begin.
const OUR_FILES: [&str; 8] = [
    DATABASE_FILE,
    "settlemate-directory.db",
    "settlemate-businesses",
    KEY_FILE,
    BACKUPS,
    "credentials.json",
    "demo.lock",
    "simulator.jsonl",
];
const OWNER_ONLY: u32 = 0o700;
const STICKY: u32 = 0o1000;

pub struct Place {
    pub location: Location,
    /// The data folder. With a URL, it holds only backups.
    pub folder: PathBuf,
    pub backups_folder: PathBuf,
    /// It is the place that the settings name, and not that of a later business or of replaced books.
    pub is_root: bool,
    /// The name to use in messages. Never the URL, which may hold a password.
    pub name: String,
}

/// Makes a folder that only its owner can enter. An existing folder is made private too, unless it has some other use.
pub fn make_private(folder: &Path) -> anyhow::Result<()> {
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
        Self::root(Location::File(folder.join(DATABASE_FILE)), folder, folder.display().to_string())
    }

    pub fn url(url: &str, folder: &Path) -> Self {
        Self::root(Location::Url(url.to_owned()), folder, "DATABASE_URL".to_owned())
    }

    fn root(location: Location, folder: &Path, name: String) -> Self {
        Self { location, folder: folder.to_owned(), backups_folder: folder.join(BACKUPS), is_root: true, name }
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

    /// Makes the folder for backups.
    pub fn backups(&self) -> anyhow::Result<PathBuf> {
        make_private(&self.backups_folder).map(|()| self.backups_folder.clone())
    }

    /// The place of one business, in the database that this is the root of.
    pub async fn of_business(self, id: &BusinessId) -> anyhow::Result<Self> {
        let listings = self.location.listings().await.with_context(|| self.could_not_open())?;
        let listing = listings.into_iter().find(|listing| listing.id == *id);
        let listing =
            listing.with_context(|| format!("{} has no business {id}. See settlemate business list", self.name))?;
        Ok(Self {
            location: self.location.books(listing.books.as_deref())?,
            backups_folder: listing.backups_folder(&self.backups_folder),
            is_root: listing.books.is_none(),
            ..self
        })
    }

    pub fn could_not_open(&self) -> String {
        format!("could not open the database in {}", self.name)
    }

    /// Makes the data folder, and refuses books that must not be served, before anything is written beside them.
    async fn prepare(&self) -> anyhow::Result<()> {
        if let Location::File(_) = self.location {
            self.make_folder()?;
        }
        // An empty database file beside a backups folder has lost its data: a new business would have no backups.
        if self.location.file()?.is_some_and(|file| file.metadata().is_ok_and(|it| it.len() == 0))
            && self.backups_folder.exists()
        {
            return Err(Unusable::Emptied).with_context(|| self.could_not_open());
        }
        self.location.state_before_migration().await.map(drop).with_context(|| self.could_not_open())
    }

    /// Creates the books if need be, and backs them up before any migration.
    pub async fn open(&self) -> anyhow::Result<Store> {
        self.prepare().await?;
        let open = async {
            announce_backup(self.location.back_up_before_migration(&self.backups_folder).await?);
            Store::open(&self.location, Clock::system()).await
        };
        open.await.with_context(|| self.could_not_open())
    }

    /// Opens the directory of the database that this is the root of.
    pub async fn registry(&self) -> anyhow::Result<Registry> {
        let listings = self.location.listings().await.with_context(|| self.could_not_open())?;
        if listings.iter().any(|listing| listing.books.is_none()) {
            self.prepare().await?;
        }
        Registry::open(&self.location, self.backups_folder.clone()).await.with_context(|| self.could_not_open())
    }
}
