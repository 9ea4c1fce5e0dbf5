//! Kills the server's writer at a chosen commit.

use std::sync::{Arc, Mutex};

use settlemate_store::{CommitPoint, CrashHook};
use tokio_util::sync::CancellationToken;

use super::World;

#[derive(Clone, Default)]
pub(super) struct Crash {
    /// How many commits to let by first, and on which side of the next.
    planned: Arc<Mutex<Option<(u32, CommitPoint)>>>,
    happened: CancellationToken,
}

impl Crash {
    pub fn crash_hook(&self) -> CrashHook {
        let crash = self.clone();
        Arc::new(move |point| {
            match crash.planned.lock().unwrap().as_mut().filter(|(_, side)| *side == point) {
                Some((0, _)) => crash.happened.cancel(),
                Some((left, _)) => *left -= 1,
                None => {}
            }
            crash.happened.is_cancelled()
        })
    }
}

impl World {
    /// Runs `work`, and crashes the server if it comes to that commit, counted from 0. Callers get an internal error
    /// in place of a closed connection. After a crash, only [`World::restart`] brings the server back.
    pub async fn crashing<T>(&self, at: Option<(u32, CommitPoint)>, work: impl Future<Output = T>) -> T {
        *self.crash.planned.lock().unwrap() = at;
        let stop_reading = async {
            self.crash.happened.cancelled().await;
            self.engine.abandon().await;
            std::future::pending().await
        };
        let result = tokio::select! { result = work => result, never = stop_reading => never };
        *self.crash.planned.lock().unwrap() = None;
        result
    }

    pub fn has_crashed(&self) -> bool {
        self.crash.happened.is_cancelled()
    }
}
