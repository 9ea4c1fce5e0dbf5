//! One business among a person's many.

use serde::{Deserialize, Serialize};

use crate::business::Mode;
use crate::report::Tally;
use crate::user::Role;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub name: Option<String>,
    pub mode: Option<Mode>,
    pub role: Role,
    pub overdue: Tally,
    pub collected: Tally,
    pub alerts: i64,
    pub questions: i64,
    pub approvals: i64,
    pub links: Vec<LinkHealth>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkHealth {
    pub name: String,
    pub works: bool,
}
