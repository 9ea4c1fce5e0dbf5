//! Limits on how often something may be tried, which hold across servers and restarts.

use jiff::SignedDuration;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Tx;

use crate::{Engine, Result};

#[derive(Clone, Copy)]
pub(crate) struct Throttle {
    pub most: i64,
    /// In real time, from the first try.
    pub window: SignedDuration,
    pub refusal: &'static str,
}

impl Engine {
    /// Counts a try, or refuses it. Once `subject` is over the limit, its tries write nothing.
    pub(crate) async fn count_try(&self, throttle: Throttle, subject: &str) -> Result<()> {
        let (store, subject) = (self.store(), subject.to_owned());
        let so_far = store.read().await?.attempts(&subject, store.clock().real()).await?;
        let count = async move |tx: &mut Tx| tx.count_attempt(&subject, throttle.window).await;
        if so_far >= throttle.most || store.write(count).await? > throttle.most {
            return Err(Error::new(ErrorCode::RateLimited, throttle.refusal).into());
        }
        Ok(())
    }
}
