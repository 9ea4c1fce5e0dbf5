//! Chasing: the outbox, the autopilot that fills it, promises and holds, and the owner's control of all that.

pub mod account;
pub mod autopilot;
mod compose;
pub mod flag;
pub mod link;
mod morning;
mod outbox;
mod post;
pub mod promise;
mod replies;
mod retry;
pub mod settings;

use std::sync::{Arc, OnceLock};

pub use post::{Mail, Post};
use settlemate_store::Store;

use crate::calls::Calls;
use crate::collecting::Collecting;

#[derive(Clone)]
pub struct Chasing {
    store: Store,
    /// To try a bounced debit again.
    collecting: Collecting,
    calls: Calls,
    post: Arc<OnceLock<Post>>,
}

impl Chasing {
    pub(crate) fn new(store: Store, collecting: Collecting, calls: Calls) -> Self {
        Self { store, collecting, calls, post: Arc::default() }
    }
}
