//! What each idempotency key made, for requests that add a customer or an invoice.

use crate::record::record;
use crate::sql::sql;
use crate::{Db, Result, Tx};

pub struct Creation {
    pub key: String,
    /// A digest of what was asked for.
    pub fingerprint: String,
    pub record_id: String,
}

record!(Creation => "created_by_key" { key, fingerprint, record_id });

impl Db {
    pub async fn creation(&mut self, key: &str) -> Result<Option<Creation>> {
        self.optional(sql!("SELECT * FROM created_by_key WHERE key = $1", key)).await
    }
}

impl Tx {
    pub async fn add_creation(&mut self, creation: Creation) -> Result<()> {
        self.insert(&[creation]).await
    }
}
