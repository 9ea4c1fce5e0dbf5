//! Who is looking at a page.

use serde::{Deserialize, Serialize};
use settlemate_domain::user::Role;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewer {
    pub name: String,
    pub role: Role,
    pub business_name: Option<String>,
    pub agents_stopped: bool,
    pub awaits_live_confirmation: bool,
    pub waiting_approvals: i64,
}
