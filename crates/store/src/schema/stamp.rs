//! A mark in a SQLite file's header that keeps a copy of the books from being served as if it were the books.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::db::{Db, sql};
use crate::{Result, Unusable};

const BACKUP: i64 = i32::from_be_bytes(*b"SMbk") as i64;
const MOVED: i64 = i32::from_be_bytes(*b"SMmv") as i64;
const HEADER_BYTES: u64 = 100;

#[derive(Clone, Copy)]
pub(crate) enum Stamp {
    None,
    Backup { checksum: i64 },
    Moved,
}

impl Db {
    pub(crate) async fn stamp(&mut self) -> Result<Stamp> {
        if !self.is_sqlite() {
            return Ok(Stamp::None);
        }
        let select = "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version";
        match self.one(sql!(select)).await? {
            (0, _) => Ok(Stamp::None),
            (BACKUP, checksum) => Ok(Stamp::Backup { checksum }),
            (MOVED, _) => Ok(Stamp::Moved),
            _ => Err(Unusable::NoBooks.into()),
        }
    }

    pub(crate) async fn set_stamp(&mut self, stamp: Stamp) -> Result<()> {
        let (kind, checksum) = match stamp {
            Stamp::None => (0, 0),
            Stamp::Backup { checksum } => (BACKUP, checksum),
            Stamp::Moved => (MOVED, 0),
        };
        self.script(format!("BEGIN; PRAGMA application_id = {kind}; PRAGMA user_version = {checksum}; COMMIT")).await
    }
}

/// A checksum of all but the header, which holds it. SQLite's own check would not notice a changed amount.
pub(crate) fn checksum(file: &Path) -> Result<i64> {
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 20, File::open(file)?), Sha256::new());
    reader.seek(SeekFrom::Start(HEADER_BYTES))?;
    while !reader.fill_buf()?.is_empty() {
        hasher.update(reader.buffer());
        reader.consume(reader.buffer().len());
    }
    let [first, second, third, fourth, ..]: [u8; 32] = hasher.finalize().into();
    Ok(i32::from_be_bytes([first, second, third, fourth]).into())
}
