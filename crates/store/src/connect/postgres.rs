//! A connection to PostgreSQL that is given up if it goes silent, as one does behind a firewall that has forgotten it.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::{PgConnection, Postgres};
use tokio::time::timeout;

use crate::{Result, StoreError};

/// For a request that takes the server no time at all.
pub(crate) const PING_WAIT: Duration = Duration::from_secs(3);
/// For a statement's next row, which includes its wait for a lock.
pub(crate) const ROW_WAIT: Duration = Duration::from_secs(20);

/// A silent connection cannot be used again, since its answer may yet come.
pub(crate) async fn unless_silent<T>(wait: Duration, answer: impl Future<Output = T>) -> Result<T> {
    timeout(wait, answer).await.map_err(|_| StoreError::Silent)
}

pub(crate) struct Watched {
    connection: PoolConnection<Postgres>,
    is_ended: bool,
}

impl Watched {
    pub fn new(connection: PoolConnection<Postgres>) -> Self {
        Self { connection, is_ended: false }
    }

    pub fn is_ended(&self) -> bool {
        self.is_ended
    }

    /// It is closed when it is dropped, and nothing waits for that.
    pub fn end(&mut self) {
        self.connection.close_on_drop();
        self.is_ended = true;
    }
}

impl Drop for Watched {
    /// sqlx tests a connection on its way back to the pool, and by itself would keep its place for ever.
    fn drop(&mut self) {
        if !self.is_ended {
            let returning = self.connection.return_to_pool();
            tokio::spawn(unless_silent(PING_WAIT, returning));
        }
    }
}

impl Deref for Watched {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.connection
    }
}

impl DerefMut for Watched {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.connection
    }
}
