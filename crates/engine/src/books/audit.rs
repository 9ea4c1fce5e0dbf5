//! Reading and verifying the audit log.

use std::time::{Duration, Instant};

use settlemate_domain::audit::{AuditEntry, AuditFilter, ChainVerdict};
use settlemate_domain::page::PageRequest;
use settlemate_domain::{input, page, replies};
use tokio::sync::watch;

use super::{Books, CheckedChain};
use crate::attempt::{Access, Attempt};
use crate::lookups::customer_filter;
use crate::operation::{Operation, Route};
use crate::{Actor, Result};

/// How long a full check of the hash chain is trusted before every entry is checked again.
const FULL_CHECK_LASTS: Duration = Duration::from_secs(600);

input! {
    /// Read the audit log, latest first.
    pub struct ReadAuditLog {
        #[serde(flatten)]
        pub filter: AuditFilter,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct AuditPage { entries: Vec<AuditEntry> }
}

replies! {
    pub struct AuditLog { #[serde(flatten)] pub page: AuditPage, limit: i64 }
}

impl Operation for ReadAuditLog {
    type Area = Books;
    type Output = AuditLog;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/audit");

    async fn run(self, books: &Books, _: &Attempt) -> Result<AuditLog> {
        let Self { mut filter, page } = self;
        let mut db = if page.is_brief() { books.store.read_briefly().await } else { books.store.read().await }?;
        filter.payer_id = customer_filter(&mut db, filter.payer_id).await?;
        Ok(AuditLog { page: db.audit_page(&filter, &page).await?.into(), limit: page.limit() })
    }
}

impl Books {
    /// Verifies the hash chain of the whole audit log.
    pub async fn verify_audit(&self, actor: &Actor) -> Result<ChainVerdict> {
        actor.may_read_books()?;
        self.chain_check.lock().await.take();
        self.audit_chain_status(actor).await
    }

    /// Checks the entries added since the last check, and all of them if none was full in the last ten minutes.
    pub async fn audit_chain_status(&self, actor: &Actor) -> Result<ChainVerdict> {
        actor.may_read_books()?;
        let mut last = self.chain_check.lock().await;
        let (mut db, snapshot) = actor.read(&self.store).await?;
        let is_good = |checked: &CheckedChain| checked.fully_checked_at.elapsed() < FULL_CHECK_LASTS;
        let blank = || CheckedChain { entries: 0, head: String::new(), fully_checked_at: Instant::now() };
        let checked = last.take().filter(is_good).unwrap_or_else(blank);
        let verdict = db.verify_chain(&snapshot, (checked.entries, &checked.head)).await?;
        if let ChainVerdict::Intact { entries, head } = &verdict {
            *last = Some(CheckedChain { entries: *entries, head: head.clone(), ..checked });
        }
        Ok(verdict)
    }

    /// Whether an entry has this hash. Someone who can rewrite the whole database can also rebuild the chain, but not
    /// so that it still holds a hash which was noted down elsewhere.
    pub async fn audit_contains(&self, actor: &Actor, hash: &str) -> Result<bool> {
        Ok(actor.read(&self.store).await?.0.chain_contains(hash).await?)
    }

    /// A channel that gives the number of the latest audit entry whenever this process commits.
    pub fn audit_updates(&self, actor: &Actor) -> Result<watch::Receiver<i64>> {
        actor.may_read_books()?;
        Ok(self.store.audit_updates())
    }

    /// The number of the latest entry, whichever process wrote it.
    pub async fn latest_audit_seq(&self, actor: &Actor) -> Result<i64> {
        Ok(actor.read_briefly(&self.store).await?.1.audit_seq)
    }
}
