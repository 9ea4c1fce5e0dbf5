//! Collecting through Pinch: authorities, debits, plans, refunds and payouts, and keeping them in step with Pinch.

mod agreement;
pub mod approvals;
pub mod authorities;
pub mod cancel_debit;
pub mod cancel_plan;
pub mod debits;
mod events;
pub mod live;
pub(crate) mod money;
pub mod payouts;
pub mod receipt;
pub mod refund;
mod refund_job;
pub mod shared_pinch;
pub(crate) mod sync;
pub(crate) mod upstream;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use settlemate_connectors::pinch::Pinch;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Store;

use crate::Result;
use crate::accounting::Accounting;
use crate::connections::InForce;

/// The handle for everything that debits, refunds or reads from Pinch.
#[derive(Clone)]
pub struct Collecting {
    store: Store,
    in_force: InForce,
    /// Used to read a customer's account before they are debited.
    accounting: Accounting,
    /// Whether the books have ever been restored, so that Pinch may know of requests that they do not.
    pub(crate) was_restored: Arc<AtomicBool>,
}

impl Collecting {
    pub(crate) fn new(store: Store, in_force: InForce, accounting: Accounting) -> Self {
        Self { store, in_force, accounting, was_restored: Arc::default() }
    }

    pub fn has_pinch(&self) -> bool {
        self.in_force.get().services.pinch.is_some()
    }

    pub(crate) fn pinch(&self) -> Result<Pinch> {
        let message = "SettleMate is not connected to Pinch, so it cannot take payments yet.";
        self.in_force.get().services.pinch.clone().ok_or_else(|| Error::new(ErrorCode::SurfaceClosed, message).into())
    }
}
