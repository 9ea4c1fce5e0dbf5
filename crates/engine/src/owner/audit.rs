//! Reading and verifying the audit log.

use std::time::{Duration, Instant};

use settlemate_domain::audit::{AuditEntry, AuditFilter, ChainVerdict, Outcome};
use settlemate_domain::fields::{Arguments, Field, Kind, optional};
use settlemate_domain::page::Page;
use tokio::sync::watch;

use super::{Listing, known_customer, listing};
use crate::{Actor, Engine, Result};

pub const FILTERS: &[Field] = &[
    optional("agentId", Kind::Id),
    optional("payerId", Kind::Id),
    optional("outcome", Kind::OneOf(Outcome::WORDS)),
    optional("from", Kind::Date),
    optional("to", Kind::Date),
];
/// How long a full check stands for the entries that it covered.
const FULL_CHECK_LASTS: Duration = Duration::from_secs(600);

pub(crate) struct CheckedChain {
    entries: i64,
    head: String,
    fully_checked_at: Instant,
}

impl Engine {
    /// Latest first.
    pub async fn audit_log(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<AuditEntry>> {
        actor.may_read_books()?;
        let Listing::<AuditFilter> { mut filter, page } = listing(FILTERS, arguments)?;
        let mut db = if page.is_brief() { self.store().read_briefly().await } else { self.store().read().await }?;
        filter.payer_id = known_customer(&mut db, filter.payer_id).await?;
        Ok(db.audit_page(&filter, &page).await?)
    }

    /// Checks every entry.
    pub async fn verify_audit(&self, actor: &Actor) -> Result<ChainVerdict> {
        actor.may_read_books()?;
        self.inner.chain_check.lock().await.take();
        self.audit_standing(actor).await
    }

    /// Checks the entries added since the last check, and all of them if none was full in the last ten minutes.
    pub async fn audit_standing(&self, actor: &Actor) -> Result<ChainVerdict> {
        actor.may_read_books()?;
        let mut last = self.inner.chain_check.lock().await;
        let (mut db, head) = self.books(actor).await?;
        let is_good = |checked: &CheckedChain| checked.fully_checked_at.elapsed() < FULL_CHECK_LASTS;
        let blank = || CheckedChain { entries: 0, head: String::new(), fully_checked_at: Instant::now() };
        let checked = last.take().filter(is_good).unwrap_or_else(blank);
        let verdict = db.verify_chain(&head, (checked.entries, &checked.head)).await?;
        if let ChainVerdict::Intact { entries, head } = &verdict {
            *last = Some(CheckedChain { entries: *entries, head: head.clone(), ..checked });
        }
        Ok(verdict)
    }

    /// Whether an entry has this hash. Someone who can rewrite the whole database can also rebuild the chain, but not
    /// so that it still holds a hash which was noted down elsewhere.
    pub async fn audit_contains(&self, actor: &Actor, hash: &str) -> Result<bool> {
        Ok(self.books(actor).await?.0.chain_contains(hash).await?)
    }

    /// Changes whenever this process commits, with the number of the latest entry.
    pub fn audit_updates(&self, actor: &Actor) -> Result<watch::Receiver<i64>> {
        actor.may_read_books()?;
        Ok(self.store().audit_updates())
    }

    /// The number of the latest entry, whichever process wrote it.
    pub async fn latest_audit_seq(&self, actor: &Actor) -> Result<i64> {
        Ok(self.books_briefly(actor).await?.1.audit_seq)
    }
}
