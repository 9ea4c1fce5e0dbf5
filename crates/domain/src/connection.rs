//! The services that a business connects to, and how each connection stands.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::json::Instant;

crate::words! {
    pub enum Service { Pinch, Mail, Texts, Calls }
}

impl Service {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pinch => "Pinch",
            Self::Mail => "e-mail",
            Self::Texts => "text messages",
            Self::Calls => "calls",
        }
    }
}

crate::words! {
    /// Where a connection's settings come from.
    pub enum SetBy { Nobody, Business, Server, Simulator }
}

/// What a test of a connection found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TestResult {
    pub works: bool,
    /// What happened, and how to put it right.
    pub detail: String,
    #[schemars(with = "Instant")]
    pub at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConnectionStatus {
    pub service: Service,
    pub set_by: SetBy,
    /// The settings that are not secret, each with the name that it was given under.
    pub settings: Vec<(String, String)>,
    /// The latest test, or why the saved settings cannot be used.
    pub test: Option<TestResult>,
}

impl ConnectionStatus {
    pub fn is_failing(&self) -> bool {
        self.test.as_ref().is_some_and(|test| !test.works)
    }

    /// Whether it is set up, and is not known to fail.
    pub fn is_ready(&self) -> bool {
        self.set_by != SetBy::Nobody && !self.is_failing()
    }
}
