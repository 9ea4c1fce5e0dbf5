//! Corrections and refunds.

use settlemate_domain::books::Reversal;
use settlemate_domain::id::{PaymentId, ReversalId};

use crate::db::{columns, record, sql};
use crate::{Db, Result, Tx};

record!(Reversal => "reversals" {
    id, payment_id, kind, state, amount_cents, reason, made_on, reopens, credit_id, pinch_id, entry_key, failure,
    created_at
});

impl Db {
    /// A correction or a refund, by our id or by Pinch's.
    pub async fn reversal(&mut self, id: &ReversalId) -> Result<Option<Reversal>> {
        self.optional(sql!("SELECT * FROM reversals WHERE id = $1 OR pinch_id = $1", id)).await
    }

    pub async fn reversal_with_key(&mut self, key: &str) -> Result<Option<Reversal>> {
        self.optional(sql!("SELECT * FROM reversals WHERE entry_key = $1", key)).await
    }

    /// The corrections and refunds of these payments. Each payment's are oldest first.
    pub async fn reversals_of(&mut self, payment_ids: &[&PaymentId]) -> Result<Vec<Reversal>> {
        self.all_in(sql!("SELECT * FROM reversals WHERE payment_id"), payment_ids, " ORDER BY id").await
    }
}

impl Tx {
    pub async fn add_reversal(&mut self, reversal: &Reversal) -> Result<()> {
        self.insert(&[reversal]).await
    }

    pub async fn save_reversal(&mut self, reversal: &Reversal) -> Result<()> {
        self.update("reversals", &reversal.id, columns!(reversal => state, pinch_id, failure)).await
    }
}
