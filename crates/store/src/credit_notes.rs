//! Credit notes from the accounting system.

use settlemate_domain::Cents;

use crate::record::from_row;
use crate::sql::sql;
use crate::{Db, Result, Tx};

#[derive(Clone, Debug)]
pub struct CreditNote {
    pub customer_id: String,
    pub number: String,
    /// What the latest export showed as still unapplied.
    pub remaining_cents: Cents,
    /// The payment that stands for that amount in our books.
    pub payment_id: Option<String>,
}

from_row!(CreditNote { customer_id, number, remaining_cents, payment_id });

impl Db {
    pub async fn credit_notes(&mut self) -> Result<Vec<CreditNote>> {
        self.all(sql!("SELECT * FROM credit_notes")).await
    }

    pub async fn credit_note(&mut self, customer_id: &str, number: &str) -> Result<Option<CreditNote>> {
        self.optional(sql!("SELECT * FROM credit_notes WHERE customer_id = $1 AND number = $2", customer_id, number))
            .await
    }
}

impl Tx {
    pub async fn save_credit_note(&mut self, note: &CreditNote) -> Result<()> {
        self.change(sql!(
            "INSERT INTO credit_notes VALUES ($1, $2, $3, $4)
             ON CONFLICT (customer_id, number) DO UPDATE SET remaining_cents = $3, payment_id = $4",
            note.customer_id,
            note.number,
            note.remaining_cents,
            note.payment_id,
        ))
        .await
    }
}
