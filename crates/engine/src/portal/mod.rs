//! What a customer can see and do from their own link. It reaches their account and no other.

mod checkout;
mod plan;
mod requests;
mod statement;

pub use checkout::Returned;
use jiff::SignedDuration;
pub use plan::PlanRequest;
use settlemate_domain::books::Customer;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{Db, Tx};
pub use statement::Statement;

use crate::actor::LinkProof;
use crate::attempt::Attempt;
use crate::ids::digest;
use crate::throttle::Throttle;
use crate::{Actor, Engine, Result};

/// Every form that is sent is audited, so this is what keeps a link from filling the disk.
const FORMS: Throttle = Throttle {
    most: 30,
    window: SignedDuration::from_hours(1),
    refusal: "That is a lot of tries. Please try again in an hour.",
};

/// The same for a link that has expired as for one that never was.
fn dead_link() -> Error {
    Error::new(ErrorCode::NotFound, "This link has expired, or is not complete.")
}

impl Actor {
    /// The customer whose link this actor showed, if it still works.
    pub(crate) async fn linked_customer(&self, db: &mut Db, now: jiff::Timestamp) -> Result<Customer> {
        let Self::Customer(proof) = self else {
            return Err(Error::new(ErrorCode::Forbidden, "Only a customer can do that, from their own link.").into());
        };
        Ok(db.customer_with_link(&proof.token_hash, now).await?.ok_or_else(dead_link)?)
    }
}

async fn own_account(tx: &mut Tx, attempt: &Attempt) -> Result<Customer> {
    let now = tx.now();
    attempt.actor.linked_customer(tx, now).await
}

/// For a payment, which Pinch cannot take without an e-mail address. One that is on file is never replaced from here.
async fn paying_account(tx: &mut Tx, attempt: &Attempt, email: Option<&String>) -> Result<Customer> {
    let mut customer = own_account(tx, attempt).await?;
    if customer.pause_reason().is_some() {
        return Err(Error::conflict(
            "Your account is on hold while we look into it, so there is nothing to pay for now.",
        )
        .into());
    }
    if customer.email.is_none() {
        customer.email = Some(email.ok_or_else(|| Error::invalid_field("email", "is required"))?.clone());
        tx.save_customer(&customer).await?;
    }
    Ok(customer)
}

impl Engine {
    /// Only reads, so a wrong guess costs one look-up and leaves nothing behind.
    pub async fn customer_with_link(&self, token: &str) -> Result<Actor> {
        let (token_hash, (mut db, head)) = (digest(token), self.store().read_briefly_with_head().await?);
        let customer = db.customer_with_link(&token_hash, head.moment.now).await?.ok_or_else(dead_link)?;
        Ok(Actor::Customer(LinkProof { customer_id: customer.id, token_hash }))
    }

    async fn count_form(&self, actor: &Actor) -> Result<()> {
        let Actor::Customer(proof) = actor else { return Ok(()) };
        self.count_try(FORMS, &proof.customer_id).await
    }
}
