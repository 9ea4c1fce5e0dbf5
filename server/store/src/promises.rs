//! Promises to pay.

use settlemate_domain::call::Promise;

use crate::record::record;
use crate::sql::sql;
use crate::{Db, Result, Tx};

record!(Promise => "promises" { id, customer_id, amount_cents, due_date, created_at });

impl Db {
    pub async fn latest_promise(&mut self, customer_id: &str) -> Result<Option<Promise>> {
        self.optional(sql!("SELECT * FROM promises WHERE customer_id = $1 ORDER BY id DESC LIMIT 1", customer_id)).await
    }
}

impl Tx {
    pub async fn add_promise(&mut self, promise: &Promise) -> Result<()> {
        self.insert(std::slice::from_ref(promise)).await
    }
}
