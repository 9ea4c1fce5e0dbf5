//! Promises to pay.

use settlemate_domain::call::Promise;
use settlemate_domain::id::CustomerId;

use crate::db::{from_row, sql};
use crate::{Db, Result, Tx};

from_row!(Promise { id, customer_id, amount_cents, due_date, created_at });

impl Db {
    pub async fn latest_promise(&mut self, customer_id: &CustomerId) -> Result<Option<Promise>> {
        self.optional(sql!("SELECT * FROM promises WHERE customer_id = $1 ORDER BY id DESC LIMIT 1", customer_id)).await
    }
}

impl Tx {
    pub async fn add_promise(&mut self, promise: &Promise) -> Result<()> {
        self.change(sql!(
            "INSERT INTO promises (id, customer_id, amount_cents, due_date, created_at, leaves_cents)
             SELECT $1, id, $3, $4, $5, collectable_cents - $3 FROM customers WHERE id = $2",
            promise.id,
            promise.customer_id,
            promise.amount_cents,
            promise.due_date,
            promise.created_at,
        ))
        .await
    }
}
