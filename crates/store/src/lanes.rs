//! The lanes that writers take turns in. There are only so many, so an idle business holds no thread or connection.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::db::{Pool, Purpose};
use crate::{Db, Location, Result, StoreError};

/// How many businesses one server writes for at the same instant.
const LANES: usize = 16;

pub(crate) struct Lanes {
    database: Location,
    turns: Arc<Semaphore>,
    /// The latest to be used is taken first, so a quiet server needs only one.
    free: Mutex<Vec<Lane>>,
}

/// A runtime for a writer's thread. On PostgreSQL it has the connection too, which only that runtime can drive.
pub(crate) struct Lane {
    pub runtime: Runtime,
    pub pool: Option<Pool>,
    pub db: Option<Db>,
}

impl Lanes {
    pub fn new(database: &Location) -> Arc<Self> {
        Arc::new(Self { database: database.clone(), turns: Arc::new(Semaphore::new(LANES)), free: Mutex::default() })
    }

    pub async fn wait_for_turn(&self) -> Result<OwnedSemaphorePermit> {
        self.turns.clone().acquire_owned().await.map_err(|_| StoreError::Closed)
    }

    /// Whether another writer may be waiting for a turn.
    pub fn are_all_taken(&self) -> bool {
        self.turns.available_permits() == 0
    }

    /// Does `work` in a lane, on this thread, which must be allowed to block.
    pub fn drive<T>(&self, work: impl AsyncFnOnce(Option<&Pool>, &mut Option<Db>) -> T) -> Result<T> {
        let free = self.free.lock().pop();
        let mut lane = free.map_or_else(|| self.new_lane(), Ok)?;
        let result = lane.runtime.block_on(work(lane.pool.as_ref(), &mut lane.db));
        self.free.lock().push(lane);
        Ok(result)
    }

    fn new_lane(&self) -> Result<Lane> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let inside = runtime.enter();
        let pool = self.database.file()?.is_none().then(|| Pool::new(&self.database, Purpose::Writing)).transpose()?;
        drop(inside);
        Ok(Lane { runtime, pool, db: None })
    }

    /// Closes the free lanes' connections politely. It blocks.
    pub fn close(&self) {
        for Lane { runtime, pool, db } in self.free.lock().drain(..) {
            runtime.block_on(async {
                drop(db);
                if let Some(pool) = pool {
                    pool.close().await;
                }
            });
        }
    }
}

impl Drop for Lanes {
    /// A runtime cannot be dropped in the usual way from inside another.
    fn drop(&mut self) {
        for Lane { runtime, pool, db } in self.free.get_mut().drain(..) {
            let inside = runtime.enter();
            drop((db, pool, inside));
            runtime.shutdown_background();
        }
    }
}
