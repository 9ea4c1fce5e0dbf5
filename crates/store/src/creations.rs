//! What each idempotency key made, for requests that add a customer or an invoice.

use crate::db::{row_struct, sql};
use crate::{Db, Result, Tx};

row_struct! {
    /// The customer or invoice that an idempotency key made.
    pub struct IdempotencyRecord in "created_by_key" {
        pub key: String,
        /// A digest of what was asked for.
        pub fingerprint: String,
        pub record_id: String,
    }
}

impl Db {
    pub async fn creation(&mut self, key: &str) -> Result<Option<IdempotencyRecord>> {
        self.optional(sql!("SELECT * FROM created_by_key WHERE key = $1", key)).await
    }
}

impl Tx {
    pub async fn add_creation(&mut self, creation: IdempotencyRecord) -> Result<()> {
        self.insert(&[creation]).await
    }
}
