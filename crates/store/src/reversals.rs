//! Corrections and refunds.

use settlemate_domain::books::Reversal;

use crate::record::record;
use crate::sql::{LIST_CHUNK, sql};
use crate::{Db, Result, Tx};

record!(Reversal => "reversals" {
    id, payment_id, kind, state, amount_cents, reason, made_on, reopens, credit_id, pinch_id, entry_key, failure,
    created_at
});

impl Db {
    /// By our id or by Pinch's.
    pub async fn reversal(&mut self, id: &str) -> Result<Option<Reversal>> {
        self.optional(sql!("SELECT * FROM reversals WHERE id = $1 OR pinch_id = $1", id)).await
    }

    pub async fn reversal_with_key(&mut self, key: &str) -> Result<Option<Reversal>> {
        self.optional(sql!("SELECT * FROM reversals WHERE entry_key = $1", key)).await
    }

    /// Each payment's are oldest first.
    pub async fn reversals_of(&mut self, payment_ids: &[&str]) -> Result<Vec<Reversal>> {
        let mut found: Vec<Reversal> = Vec::new();
        for ids in payment_ids.chunks(LIST_CHUNK) {
            let select = sql!("SELECT * FROM reversals WHERE payment_id IN ").list(ids).push(" ORDER BY id");
            found.extend(self.all(select).await?);
        }
        Ok(found)
    }
}

impl Tx {
    pub async fn add_reversal(&mut self, reversal: &Reversal) -> Result<()> {
        self.insert(std::slice::from_ref(reversal)).await
    }

    pub async fn save_reversal(&mut self, reversal: &Reversal) -> Result<()> {
        let update = "UPDATE reversals SET state = $2, pinch_id = $3, failure = $4 WHERE id = $1";
        self.change(sql!(update, reversal.id, reversal.state, reversal.pinch_id, reversal.failure)).await
    }
}
