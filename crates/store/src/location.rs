//! Where a business's books are.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use sqlx::postgres::PgConnectOptions;

use crate::files::{folder_of, make_folder, remove_with_companions};
use crate::{Db, Result, StoreError, Unusable};

/// A database as the settings name it. Its methods back it up, restore it and move it.
#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    /// `sqlite:…` or `postgres://…`
    Url(String),
    /// A schema of our own making, in the PostgreSQL database at `url`.
    Schema {
        url: String,
        name: String,
    },
}

/// A [`Location`] that has been parsed.
pub(crate) enum Address {
    File(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Location {
    pub(crate) fn address(&self) -> Result<Address> {
        match self {
            Self::File(file) => Ok(Address::File(file.clone())),
            Self::Url(url) if let Some(rest) = url.strip_prefix("sqlite:") => {
                Ok(Address::File(file_in_url(rest).ok_or(Unusable::NotAFile)?))
            }
            Self::Url(url) | Self::Schema { url, .. } if url.starts_with("postgres") => {
                Ok(Address::Postgres(Box::new(url.parse()?)))
            }
            Self::Url(_) | Self::Schema { .. } => Err(StoreError::UnknownDatabase),
        }
    }

    /// The SQLite file, or `None` for PostgreSQL.
    pub fn file(&self) -> Result<Option<PathBuf>> {
        Ok(if let Address::File(file) = self.address()? { Some(file) } else { None })
    }

    pub(crate) fn schema(&self) -> Option<&str> {
        if let Self::Schema { name, .. } = self { Some(name) } else { None }
    }

    /// Where the books called `name` are, in the database whose root this is. With no name, they are the root.
    pub fn books(&self, name: Option<&str>) -> Result<Self> {
        let Some(name) = name else { return Ok(self.clone()) };
        if !name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(StoreError::Corrupt(format!("{name:?} is not the name of a business's books")));
        }
        Ok(match (self.file()?, self) {
            (Some(file), _) => Self::File(beside(&file, "businesses").join(format!("{name}.db"))),
            (None, Self::Url(url)) => Self::Schema { url: url.clone(), name: format!("settlemate_{name}") },
            (None, _) => return Err(StoreError::UnknownDatabase),
        })
    }

    pub(crate) fn directory(&self) -> Result<Self> {
        Ok(self.file()?.map_or_else(|| self.clone(), |file| Self::File(beside(&file, "directory.db"))))
    }

    /// Makes the folder or the schema that new books need.
    pub async fn make_room(&self) -> Result<()> {
        match self.file()? {
            Some(file) => make_folder(folder_of(&file)),
            None => self.alter_schema("CREATE SCHEMA", "").await,
        }
    }

    /// Deletes the file, or the schema if it is of our own making.
    pub async fn erase(&self) -> Result<()> {
        match self.file()? {
            Some(file) => remove_with_companions(&file),
            None => self.alter_schema("DROP SCHEMA IF EXISTS", "CASCADE").await,
        }
    }

    async fn alter_schema(&self, verb: &str, option: &str) -> Result<()> {
        let Some(name) = self.schema() else { return Ok(()) };
        let mut db = Db::open(self).await?;
        db.script(format!("{verb} {name} {option}; COMMIT")).await?;
        db.close().await;
        Ok(())
    }
}

/// `settlemate-directory.db` for `settlemate.db`, so that two databases in one folder share nothing.
fn beside(file: &Path, ending: &str) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{ending}"));
    file.with_file_name(name)
}

/// The file in what follows `sqlite:`. SQLite's usual options are allowed and ignored, unless they ask for memory.
fn file_in_url(url: &str) -> Option<PathBuf> {
    let (name, options) = url.split_once('?').unwrap_or((url, ""));
    let name = percent_decode_str(name.strip_prefix("//").unwrap_or(name)).decode_utf8().ok()?;
    let is_allowed = |option: &str| {
        option != "mode=memory" && matches!(option.split_once('='), Some(("mode" | "cache" | "immutable" | "vfs", _)))
    };
    let is_file = !name.is_empty() && name != ":memory:" && !name.starts_with("file:");
    (is_file && options.split_terminator('&').all(is_allowed)).then(|| name.into_owned().into())
}
