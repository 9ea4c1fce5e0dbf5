//! Limits on how often something may be tried, which hold across servers and restarts.

use jiff::SignedDuration;
use settlemate_domain::{Error, ErrorCode};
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
        if so_far >= self.most || store.write(count).await? > self.most {
            return Err(Error::new(ErrorCode::RateLimited, self.refusal).into());
        }
        Ok(())
    }
}
