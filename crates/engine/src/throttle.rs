//! Limits on how often something may be tried, which hold across servers and restarts.

use jiff::{SignedDuration, Timestamp};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::directory::Directory;
use settlemate_store::{Store, Tx};

use crate::Result;

#[derive(Clone, Copy)]
pub(crate) struct Throttle {
    pub most: i64,
    /// How long the count lasts, in real time, from the first try.
    pub window: SignedDuration,
    pub refusal: &'static str,
}

impl Throttle {
    /// Counts a try, or refuses it. Once `subject` is over the limit, its tries write nothing.
    pub(crate) async fn count(self, store: &Store, subject: &str) -> Result<()> {
        let subject = subject.to_owned();
        let so_far = store.read().await?.attempts(&subject, store.clock().real()).await?;
        let count = async move |tx: &mut Tx| tx.count_attempt(&subject, self.window).await;
        self.allow(so_far + 1)?;
        self.allow(store.write(count).await?)
    }

    /// As [`Self::count`], for what is tried before any business is known.
    pub(crate) async fn count_in(self, directory: &Directory, subject: &str, now: Timestamp) -> Result<()> {
        self.allow(directory.read().await?.attempts(subject, now).await? + 1)?;
        let mut tx = directory.write().await?;
        let count = tx.count_attempt(subject, now, self.window).await?;
        tx.commit().await?;
        self.allow(count)
    }

    fn allow(self, count: i64) -> Result<()> {
        (count <= self.most).ok_or_else(|| Error::new(ErrorCode::RateLimited, self.refusal).into())
    }
}
