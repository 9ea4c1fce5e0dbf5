//! Checking a copy of the books, and saying what it holds.

use std::fmt;

use jiff::Timestamp;
use rusqlite::ErrorCode;
use settlemate_domain::audit::ChainVerdict;
use settlemate_domain::business::Mode;

use crate::db::{row_struct, sql};
use crate::schema::BOOKS;
use crate::{Clock, Db, Location, Result, StoreError, Unusable};

/// What a copy of the books holds, to be printed.
pub struct Contents {
    counts: Counts,
    is_chain_checked: bool,
}

row_struct! {
    /// Only what the first migration made, so that books of any version can be described.
    struct Counts {
        name: Option<String>,
        mode: Option<Mode>,
        customers: i64,
        invoices: i64,
        payments: i64,
        audit_seq: i64,
        audit_hash: String,
        last_entry_at: Option<Timestamp>,
    }
}

impl Db {
    /// Describes the books. If they have had every migration, it checks the audit chain too.
    pub(super) async fn contents(&mut self) -> Result<Contents> {
        let is_latest = BOOKS.is_latest(self.version(&BOOKS).await?.ok_or(Unusable::NoBooks)?);
        if is_latest {
            let snapshot = self.snapshot(&Clock::system(), false).await?;
            if let ChainVerdict::Broken { seq, problem } = self.verify_chain(&snapshot, (0, "")).await? {
                return Err(Unusable::BrokenChain(seq, problem).into());
            }
        }
        let select = "SELECT name, mode, audit_seq, audit_hash, (SELECT count(*) FROM customers) AS customers,
            (SELECT count(*) FROM invoices) AS invoices, (SELECT count(*) FROM payments) AS payments,
            (SELECT ts FROM audit WHERE seq = audit_seq) AS last_entry_at FROM business";
        Ok(Contents { counts: self.one(sql!(select)).await?, is_chain_checked: is_latest })
    }

    /// SQLite's own checks, of a file's pages, indexes, constraints and foreign keys.
    pub(super) async fn check_file(&mut self) -> Result<()> {
        let problems = "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
            UNION ALL SELECT 'a row of ' || \"table\" || ' refers to one that is missing' FROM pragma_foreign_key_check
            LIMIT 1";
        self.optional(sql!(problems)).await?.map_or(Ok(()), |problem| Err(Unusable::Damaged(problem).into()))
    }
}

impl Location {
    /// Reads every page of a SQLite file. PostgreSQL looks after its own.
    pub async fn check_pages(&self) -> Result<()> {
        let check = async {
            let mut db = Db::open(self).await?;
            if db.is_sqlite() {
                db.check_file().await?;
            }
            db.close().await;
            Ok(())
        };
        check.await.map_err(as_damage)
    }
}

/// Puts `SQLITE_CORRUPT` and `SQLITE_NOTADB` in plain words.
pub(super) fn as_damage(error: StoreError) -> StoreError {
    match error.sqlite_code() {
        Some(ErrorCode::DatabaseCorrupt) => Unusable::Damaged("part of it is missing or unreadable".to_owned()).into(),
        Some(ErrorCode::NotADatabase) => Unusable::NoBooks.into(),
        _ => error,
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counts { name, mode, customers, invoices, payments, audit_seq, audit_hash, last_entry_at } = &self.counts;
        let mode = mode.map_or_else(|| "never served".to_owned(), |mode| format!("{mode} mode"));
        writeln!(out, "  Business   {} ({mode})", name.as_deref().unwrap_or("Not named"))?;
        writeln!(out, "  Customers  {customers}\n  Invoices   {invoices}\n  Payments   {payments}")?;
        match last_entry_at {
            None => write!(out, "  Audit log  empty"),
            Some(at) if self.is_chain_checked => {
                write!(out, "  Audit log  intact up to entry {audit_seq} of {at:.0}, whose hash is {audit_hash}")
            }
            Some(at) => write!(out, "  Audit log  up to entry {audit_seq} of {at:.0}; checked when it is restored"),
        }
    }
}
