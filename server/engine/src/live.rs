//! In live mode nothing is debited until an owner has said, on the dashboard, that it may be.

use settlemate_domain::business::{Business, Mode};
use settlemate_domain::fields::Arguments;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Tx;

use crate::attempt::{Action, Attempt, NoArguments};
use crate::{Actor, Engine, Result};

pub(crate) fn check_debits_allowed(business: &Business) -> Result<()> {
    if !business.awaits_live_confirmation() {
        return Ok(());
    }
    let message = "The owner has not yet turned on real debits on the dashboard, so nothing was taken.";
    Err(Error::new(ErrorCode::SurfaceClosed, message).into())
}

impl Engine {
    pub async fn confirm_live(&self, actor: &Actor) -> Result<()> {
        let confirm = async |tx: &mut Tx, attempt: &mut Attempt, _: &NoArguments| {
            // A key or a command could have been left in a script from the sandbox.
            if !matches!(attempt.actor, Actor::User(_)) {
                return Err(Error::new(ErrorCode::Forbidden, "Only an owner who is signed in can do that.").into());
            }
            let business = tx.head().business.clone();
            if business.mode != Some(Mode::Live) {
                return Err(Error::conflict("SettleMate is not in live mode.").into());
            }
            let live_confirmed_at = business.live_confirmed_at.or(Some(tx.now()));
            Ok(tx.save_business(&Business { live_confirmed_at, ..business }).await?)
        };
        self.attempt(actor, Action::Owner("admin_confirm_live", &[]), &Arguments::new(), confirm).await
    }
}
