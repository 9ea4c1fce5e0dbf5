//! The signed-in person, and the business's state that the sidebar and banners show on every page.

use serde::{Deserialize, Serialize};
use settlemate_domain::id::BusinessId;
use settlemate_domain::user::Role;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewer {
    pub name: String,
    pub role: Role,
    pub has_second_factor: bool,
    /// They are in other businesses too, or may add one.
    pub can_switch: bool,
    pub business_id: BusinessId,
    pub business_name: Option<String>,
    pub agents_stopped: bool,
    pub awaits_live_confirmation: bool,
    pub waiting_approvals: i64,
}
