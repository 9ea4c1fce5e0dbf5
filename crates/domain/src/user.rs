//! The people who work in a business.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::UserId;
use crate::json::Instant;

pub const SHORTEST_PASSWORD: usize = 10;
pub const LONGEST_PASSWORD: usize = 200;

crate::words! {
    /// Each role may do all that the one before it may.
    pub enum Role {
        /// Reads and exports.
        Viewer,
        /// Keeps the books, and never moves money or changes agents, people or connections.
        Bookkeeper,
        Owner,
    }
}

/// A person, as one business knows them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct User {
    pub id: UserId,
    pub email: String,
    pub name: String,
    pub role: Role,
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Invitation {
    pub email: String,
    pub role: Role,
    #[schemars(with = "Instant")]
    pub expires_at: Timestamp,
}
