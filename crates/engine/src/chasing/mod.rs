//! Chasing: the outbox, the autopilot that fills it, promises and holds, and the owner's control of all that.

pub mod account;
pub mod autopilot;
mod compose;
pub mod flag;
pub mod link;
mod messaging;
mod morning;
mod outbox;
pub mod promise;
mod replies;
mod retry;
pub mod settings;

pub use messaging::Mail;
pub(crate) use morning::next_morning;
use settlemate_store::Store;

use crate::calls::Calls;
use crate::collecting::Collecting;
use crate::connections::InForce;

/// The handle for messages to customers and for the autopilot.
#[derive(Clone)]
pub struct Chasing {
    store: Store,
    /// Used to try a bounced debit again.
    collecting: Collecting,
    calls: Calls,
    in_force: InForce,
}

impl Chasing {
    pub(crate) fn new(store: Store, collecting: Collecting, calls: Calls, in_force: InForce) -> Self {
        Self { store, collecting, calls, in_force }
    }
}
