//! Checking again, inside a transaction, the key, token or link that an actor showed.

use jiff::Timestamp;
use settlemate_domain::books::Customer;
use settlemate_domain::call::Call;
use settlemate_domain::decision::{OnCall, Reach};
use settlemate_domain::id::CustomerId;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{Db, StoredGrant};

use crate::ledger::present;
use crate::{Actor, Result};

pub fn bad_key() -> Error {
    Error::new(ErrorCode::Unauthorized, "That is not a current agent key.")
}

pub(crate) fn bad_token() -> Error {
    Error::new(ErrorCode::Unauthorized, "That is not the token of a call in progress.")
}

/// The error for a bad link. It does not say whether the link has expired or never existed.
pub fn dead_link() -> Error {
    Error::new(ErrorCode::NotFound, "This link has expired, or is not complete.")
}

impl Actor {
    /// Refuses a key that has been replaced, or whose agent has been removed, since it was recognised.
    pub(crate) fn check_key(&self, stored: Option<&StoredGrant>) -> std::result::Result<(), Error> {
        match self {
            Self::Agent(proof) if stored.is_none_or(|stored| stored.key_hash != proof.key_hash) => Err(bad_key()),
            _ => Ok(()),
        }
    }

    /// This actor's call as it is now, if it has one. A call that has ended is refused.
    pub(crate) async fn live_call(&self, db: &mut Db, now: Timestamp) -> Result<Option<Call>> {
        let Self::OnCall(proof) = self else { return Ok(None) };
        let call = present(db.call(&proof.call_id).await?)?;
        if call.state.has_ended() || now >= call.open_until { Err(bad_token().into()) } else { Ok(Some(call)) }
    }

    /// The customer whose link this actor showed, if it still works.
    pub(crate) async fn linked_customer(&self, db: &mut Db, now: jiff::Timestamp) -> Result<Customer> {
        let Self::Customer(proof) = self else {
            return Err(Error::new(ErrorCode::Forbidden, "Only a customer can do that, from their own link.").into());
        };
        Ok(db.customer_with_link(&proof.token_hash, now).await?.ok_or_else(dead_link)?)
    }

    /// What the access check needs to know of this actor's call, if it is on one. `call` is its [`Actor::live_call`].
    pub(crate) fn on_call(&self, call: Option<&Call>, reach: Reach<'_>) -> Option<OnCall> {
        let is_reached = |id: &CustomerId| reach == Reach::Customer(id);
        if let Self::WithoutToken(scope) = self {
            let reached = scope.customers.iter().find(|customer| is_reached(&customer.id));
            return Some(OnCall {
                is_with_them: reached.is_some(),
                is_verified: reached.is_some_and(|it| it.identity_waived),
            });
        }
        let is_with_them = call?.customer_id.as_ref().is_some_and(is_reached);
        Some(OnCall { is_with_them, is_verified: call?.is_verified })
    }
}
