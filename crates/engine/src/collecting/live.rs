//! Going live. In live mode nothing is debited until an owner has said, on the dashboard, that it may be.

use settlemate_domain::business::{Business, Mode};
use settlemate_domain::{Error, ErrorCode, input};
use settlemate_store::Tx;

use super::Collecting;
use crate::attempt::{Access, Attempt};
use crate::collecting::upstream::upstream;
use crate::operation::Operation;
use crate::{Actor, Result};

pub(crate) fn check_debits_allowed(business: &Business) -> Result<()> {
    if !business.awaits_live_confirmation() {
        return Ok(());
    }
    let message = "The owner has not yet turned on real debits on the dashboard, so nothing was taken.";
    Err(Error::new(ErrorCode::SurfaceClosed, message).into())
}

input! {
    /// Turn on real debits.
    pub struct ConfirmLive {}
}

impl Operation for ConfirmLive {
    type Area = Collecting;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_confirm_live");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<()> {
        let confirm = async |tx: &mut Tx, attempt: &mut Attempt, _: &Self| {
            // An admin key or a command will not do: it could have been left in a script from the sandbox.
            if !matches!(attempt.actor, Actor::User(_)) {
                return Err(Error::new(ErrorCode::Forbidden, "Only an owner who is signed in can do that.").into());
            }
            let business = tx.snapshot().business.clone();
            if business.mode != Some(Mode::Live) {
                return Err(Error::conflict("SettleMate is not in live mode.").into());
            }
            let live_confirmed_at = business.live_confirmed_at.or(Some(tx.now()));
            Ok(tx.save_business(&Business { live_confirmed_at, ..business }).await?)
        };
        attempt.commit(&collecting.store, self, confirm).await
    }
}

input! {
    /// Ask Pinch whether it accepts our credentials.
    pub struct CheckPinch {}
}

impl Operation for CheckPinch {
    type Area = Collecting;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_check_pinch");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<()> {
        let nothing = async |_: &mut Tx, _: &mut Attempt, _: &Self| Ok(());
        attempt.commit(&collecting.store, self, nothing).await?;
        collecting.pinch()?.check_auth().await.map_err(upstream)
    }
}
