//! Going live. In live mode nothing is debited until an owner has said, on the dashboard, that it may be.

use settlemate_domain::business::{Business, Mode};
use settlemate_domain::{Error, ErrorCode, input};
use settlemate_store::Tx;

use crate::attempt::{Access, Attempt};
use crate::operation::Operation;
use crate::{Engine, Result};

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
    type Area = Engine;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_confirm_live");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<()> {
        let is_proven = engine.check_second_factor(&attempt.actor).await;
        let confirm = async move |tx: &mut Tx, _: &mut Attempt, _: &Self| {
            let business = tx.snapshot().business.clone();
            if business.mode != Some(Mode::Live) {
                return Err(Error::conflict("SettleMate is not in live mode.").into());
            }
            is_proven.clone()?;
            let live_confirmed_at = business.live_confirmed_at.or(Some(tx.now()));
            Ok(tx.save_business(&Business { live_confirmed_at, ..business }).await?)
        };
        attempt.commit(&engine.store, self, confirm).await
    }
}
