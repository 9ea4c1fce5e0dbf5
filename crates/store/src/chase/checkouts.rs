//! Visits to Pinch's hosted payment page.

use jiff::Timestamp;
use settlemate_domain::Cents;

use crate::record::record;
use crate::sql::sql;
use crate::{Db, Result, Tx};

#[derive(Clone, Debug)]
pub struct Checkout {
    pub id: String,
    pub customer_id: String,
    pub amount_cents: Cents,
    /// Of the secret in the address that Pinch sends the customer back to.
    pub return_hash: String,
    pub pinch_link_id: String,
    pub url: String,
    pub paid_cents: Cents,
    pub expires_at: Timestamp,
    /// When Pinch confirmed that its link was gone.
    pub closed_at: Option<Timestamp>,
}

record!(Checkout => "checkouts" {
    id, customer_id, amount_cents, return_hash, pinch_link_id, url, paid_cents, expires_at, closed_at
});

impl Db {
    pub async fn checkout(&mut self, id: &str) -> Result<Option<Checkout>> {
        self.optional(sql!("SELECT * FROM checkouts WHERE id = $1", id)).await
    }

    pub async fn checkout_with_return(&mut self, return_hash: &str) -> Result<Option<Checkout>> {
        self.optional(sql!("SELECT * FROM checkouts WHERE return_hash = $1", return_hash)).await
    }

    pub async fn open_checkouts(&mut self, customer_id: &str) -> Result<Vec<Checkout>> {
        self.all(sql!("SELECT * FROM checkouts WHERE customer_id = $1 AND closed_at IS NULL", customer_id)).await
    }
}

impl Tx {
    pub async fn add_checkout(&mut self, checkout: &Checkout) -> Result<()> {
        self.insert(std::slice::from_ref(checkout)).await
    }

    pub async fn save_checkout(&mut self, checkout: &Checkout) -> Result<()> {
        self.change(sql!(
            "UPDATE checkouts SET paid_cents = $2, expires_at = $3, closed_at = $4 WHERE id = $1",
            checkout.id,
            checkout.paid_cents,
            checkout.expires_at,
            checkout.closed_at,
        ))
        .await
    }
}
