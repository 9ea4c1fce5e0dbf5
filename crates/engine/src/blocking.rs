//! Long work, kept off the threads that answer requests.

use std::sync::Arc;

use settlemate_domain::{Error, ErrorCode};
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::Result;

pub(crate) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let interrupted = |_| Error::new(ErrorCode::InternalError, "The work was interrupted before it could finish.");
    Ok(tokio::task::spawn_blocking(work).await.map_err(interrupted)?)
}

/// Lets costly work of one kind run one piece at a time.
#[derive(Default)]
pub(crate) struct Queue(Arc<Mutex<()>>);

pub(crate) struct Turn(OwnedMutexGuard<()>);

impl Queue {
    pub async fn turn(&self) -> Turn {
        Turn(self.0.clone().lock_owned().await)
    }
}

impl Turn {
    /// The turn lasts as long as the work, which goes on even if the client hangs up.
    pub async fn run<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        off_thread(move || {
            let _held = self.0;
            work()
        })
        .await
    }
}
