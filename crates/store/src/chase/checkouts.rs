//! Visits to Pinch's hosted payment page.

use jiff::Timestamp;
use settlemate_domain::Cents;
use settlemate_domain::id::CustomerId;

use crate::db::{columns, row_struct, sql};
use crate::{Db, Result, Tx};

row_struct! {
    /// One visit to Pinch's hosted payment page.
    pub struct Checkout in "checkouts" {
        pub id: String,
        pub customer_id: CustomerId,
        pub amount_cents: Cents,
        /// The hash of the secret in the address that Pinch sends the customer back to.
        pub return_hash: String,
        pub pinch_link_id: String,
        pub url: String,
        pub paid_cents: Cents,
        pub expires_at: Timestamp,
        /// When Pinch confirmed that its link was gone.
        pub closed_at: Option<Timestamp>,
    }
}

impl Db {
    pub async fn checkout(&mut self, id: &str) -> Result<Option<Checkout>> {
        self.optional(sql!("SELECT * FROM checkouts WHERE id = $1", id)).await
    }

    pub async fn checkout_with_return(&mut self, return_hash: &str) -> Result<Option<Checkout>> {
        self.optional(sql!("SELECT * FROM checkouts WHERE return_hash = $1", return_hash)).await
    }

    pub async fn open_checkouts(&mut self, customer_id: &CustomerId) -> Result<Vec<Checkout>> {
        self.all(sql!("SELECT * FROM checkouts WHERE customer_id = $1 AND closed_at IS NULL", customer_id)).await
    }
}

impl Tx {
    pub async fn add_checkout(&mut self, checkout: &Checkout) -> Result<()> {
        self.insert(&[checkout]).await
    }

    pub async fn save_checkout(&mut self, checkout: &Checkout) -> Result<()> {
        self.update("checkouts", &checkout.id, columns!(checkout => paid_cents, expires_at, closed_at)).await
    }
}
