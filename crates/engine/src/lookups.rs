//! Finding the customer that an input names.

use settlemate_domain::Error;
use settlemate_domain::books::Customer;
use settlemate_domain::id::CustomerId;
use settlemate_store::Db;

use crate::Result;

/// The customer whom `id` names: by our id, by Pinch's, or by that of someone who was merged into them.
pub(crate) async fn known_customer(db: &mut Db, id: &CustomerId) -> Result<Customer> {
    Ok(db.customer(id).await?.ok_or_else(|| Error::not_found("customer"))?)
}

/// Our id for the customer that a list is limited to. An unknown one is an error, never an empty list.
pub(crate) async fn customer_filter(db: &mut Db, id: Option<CustomerId>) -> Result<Option<CustomerId>> {
    let Some(id) = id else { return Ok(None) };
    Ok(Some(known_customer(db, &id).await?.id))
}
