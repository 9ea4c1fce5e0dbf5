//! A business, and its settings.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::{BusinessId, CustomerId};
use crate::json::Instant;
use crate::{Decline, DeclineReason};

crate::words! {
    /// Which Pinch the books are kept against. A database keeps the mode that it was first served in.
    pub enum Mode { Demo, Simulator, Sandbox, Live }
}

impl Mode {
    pub fn is_simulated(self) -> bool {
        matches!(self, Self::Demo | Self::Simulator)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Business {
    pub mode: Option<Mode>,
    pub name: Option<String>,
    pub abn: Option<String>,
    pub email: Option<String>,
    pub phone: Option<String>,
    pub time_zone: String,
    /// How long after a dishonour Pinch may try the debit again by itself. The amount is not collectable until then.
    pub pinch_retry_days: i64,
    /// The switch that pauses every agent at once.
    pub agents_stopped: bool,
    /// The grant that phone calls act under.
    pub call_agent_id: Option<String>,
    /// The demo customer that the voice routes take a request without a call token to be about.
    pub target_payer_id: Option<CustomerId>,
    #[schemars(with = "Option<Instant>")]
    pub imported_at: Option<Timestamp>,
    /// The latest file listed only unpaid invoices.
    #[serde(skip)]
    pub import_hides_paid: bool,
    #[schemars(with = "Option<Instant>")]
    pub pinch_checked_at: Option<Timestamp>,
    /// When an owner turned on real debits. In live mode there are none before.
    #[schemars(with = "Option<Instant>")]
    pub live_confirmed_at: Option<Timestamp>,
    /// The books were restored from a backup, and the owner has not yet started agents again.
    pub awaits_review: bool,
    #[serde(skip)]
    pub restored_at: Option<Timestamp>,
    /// Customers' text messages have been read up to then.
    #[serde(skip)]
    pub texts_checked_at: Option<Timestamp>,
    /// The latest that the clock has read, to within a few minutes.
    #[serde(skip)]
    pub clock_seen_at: Option<Timestamp>,
    /// A value unique to this business, mixed into the nonces that Pinch is sent.
    #[serde(skip)]
    pub identity: Option<String>,
    /// When the server last took a daily backup that passed its checks.
    #[schemars(with = "Option<Instant>")]
    pub backed_up_at: Option<Timestamp>,
    /// The number that the banks know Pinch by when it debits for this business. A Direct Debit Request quotes it.
    pub debit_user_id: Option<String>,
    /// The accounting system is linked, and so owns invoices and contacts.
    pub is_linked: bool,
    /// When the linked accounts were last read in full.
    #[serde(skip)]
    pub synced_at: Option<Timestamp>,
    /// The owner has not agreed to agents or the voice service seeing what came from the linked accounts.
    #[serde(skip)]
    pub withholds_from_agents: bool,
    /// Its id on this server, unless it is the first business.
    #[serde(skip)]
    pub hosted_as: Option<BusinessId>,
    /// These books have been replaced or removed, and take no more changes.
    #[serde(skip)]
    pub is_retired: bool,
    /// Rises with each change to a connection.
    #[serde(skip)]
    pub connections_version: i64,
}

/// Imported books are relied on for this long.
pub const FRESH_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);
/// A link counts as working for this long after a sync.
const SYNCED_FOR: SignedDuration = SignedDuration::from_hours(24);

impl Business {
    pub fn id(&self) -> BusinessId {
        self.hosted_as.clone().unwrap_or_else(BusinessId::first)
    }

    /// A new secret, made into a credential that says which business to look for it in.
    pub fn tagged(&self, secret: String) -> String {
        self.hosted_as.iter().fold(secret, |secret, id| format!("{secret}-{id}"))
    }

    /// What comes before `webhooks/` and `voice/` in this business's addresses.
    pub fn path_prefix(&self) -> String {
        self.hosted_as.as_ref().map(|id| format!("b/{id}/")).unwrap_or_default()
    }

    /// Whether an imported debt may be debited. A file that showed no date leaves the books without one.
    pub fn has_fresh_books(&self, now: Timestamp) -> bool {
        self.imported_at.is_some_and(|at| now.duration_since(at) < FRESH_FOR)
    }

    /// Why the books are too old to chase anyone on, if they are. With a link, a working sync is enough.
    pub fn too_old_to_chase(&self, now: Timestamp) -> Option<&'static str> {
        match (self.has_fresh_books(now), self.is_linked) {
            (true, _) => None,
            (false, true) if self.synced_at.is_some_and(|at| now.duration_since(at) < SYNCED_FOR) => None,
            (false, true) => Some("Your accounts cannot be read just now, so they may have paid."),
            (false, false) => {
                self.imported_at.and(Some("The books are more than a week old, so they may have paid. Import again."))
            }
        }
    }

    /// Declines an agent or a call while the owner has not agreed to their seeing what came from the linked accounts.
    pub fn check_sharing(&self, action: impl Into<&'static str>) -> Result<(), Decline> {
        let message = "The business has not agreed to agents or calls using its accounting records. Please contact it \
                       directly.";
        (!self.withholds_from_agents).ok_or_else(|| Decline::new(DeclineReason::GrantInactive, action, message))
    }

    pub fn awaits_live_confirmation(&self) -> bool {
        self.mode == Some(Mode::Live) && self.live_confirmed_at.is_none()
    }
}
