//! The people who sign in to the dashboard.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::id::UserId;

pub const SHORTEST_PASSWORD: usize = 10;
pub const LONGEST_PASSWORD: usize = 200;

crate::words! {
    /// A bookkeeper sees everything and changes nothing.
    pub enum Role { Owner, Bookkeeper }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct User {
    pub id: UserId,
    pub email: String,
    pub name: String,
    pub role: Role,
    pub created_at: Timestamp,
}
