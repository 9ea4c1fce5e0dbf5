//! Where a business's books are.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use sqlx::postgres::PgConnectOptions;

use crate::{Result, StoreError, Unusable};

/// A database as the settings name it. Its methods back it up, restore it and move it.
#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    /// `sqlite:…` or `postgres://…`
    Url(String),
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
            Self::Url(url) if url.starts_with("postgres") => Ok(Address::Postgres(Box::new(url.parse()?))),
            Self::Url(_) => Err(StoreError::UnknownDatabase),
        }
    }

    /// The SQLite file, or `None` for PostgreSQL.
    pub fn file(&self) -> Result<Option<PathBuf>> {
        Ok(if let Address::File(file) = self.address()? { Some(file) } else { None })
    }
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
