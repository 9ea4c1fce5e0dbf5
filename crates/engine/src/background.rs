//! Work that outlives a request, or is kept off the threads that answer requests.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use jiff::Timestamp;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Queue;
use tokio::sync::{Mutex, OwnedMutexGuard, watch};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use crate::Result;

/// When a job should run again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Done,
    /// Not finished, so run again after the usual wait.
    Later,
    At(Timestamp),
}

#[derive(Default)]
pub(crate) struct Workers {
    /// The lock that is held while jobs are handed out.
    pub turn: Mutex<()>,
    /// How many workers are busy in each queue.
    pub busy: watch::Sender<BTreeMap<Queue, i64>>,
    pub have_started: AtomicBool,
    pub stop: CancellationToken,
}

/// The tasks that a shutdown waits for.
#[derive(Clone, Default)]
pub(crate) struct Tasks(TaskTracker);

impl Tasks {
    pub fn spawn<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> JoinHandle<T> {
        self.0.spawn(work)
    }

    /// Runs `work` to its end, even if the client that asked for it hangs up.
    pub async fn detach<T: Send + 'static>(&self, work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
        let interrupted =
            || Error::new(ErrorCode::InternalError, "The request was interrupted; its outcome is not known.");
        self.spawn(work.in_current_span()).await.unwrap_or_else(|_| Err(interrupted().into()))
    }

    pub async fn finish(&self) {
        self.0.close();
        self.0.wait().await;
    }
}

pub(crate) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let interrupted = |_| Error::new(ErrorCode::InternalError, "The work was interrupted before it could finish.");
    Ok(tokio::task::spawn_blocking(work).await.map_err(interrupted)?)
}

/// As [`off_thread`], for work that awaits and also blocks, as a backup does while it reads a whole file.
pub(crate) async fn off_runtime<T: Send + 'static>(work: impl AsyncFnOnce() -> T + Send + 'static) -> Result<T> {
    off_thread(move || tokio::runtime::Handle::current().block_on(work())).await
}

/// Lets costly work of one kind run one piece at a time.
#[derive(Clone, Default)]
pub(crate) struct OneAtATime(Arc<Mutex<()>>);

pub(crate) struct Turn(OwnedMutexGuard<()>);

impl OneAtATime {
    pub async fn turn(&self) -> Turn {
        Turn(self.0.clone().lock_owned().await)
    }
}

impl Turn {
    /// Runs `work` on a blocking thread. The lock is held until it ends, even if the client hangs up.
    pub async fn run<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        off_thread(move || {
            let _held = self.0;
            work()
        })
        .await
    }
}
