//! Where Pinch is, and how we connect to it.

use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::http::{self, is_loopback, under};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Sandbox,
    Live,
    /// Serves `/connect/token` and `/test/` under this loopback URL.
    Simulator(Url),
}

#[derive(Clone, Debug)]
pub struct PinchConfig {
    pub endpoint: Endpoint,
    pub application_id: String,
    pub secret_key: SecretString,
    /// `pk_…`, which turns bank numbers into tokens. Without it they are sent in the form that Pinch calls legacy.
    pub publishable_key: Option<String>,
    /// For each HTTP request, from connecting to the last byte of the reply.
    pub timeout: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error("the Pinch application id is a publishable key (pk_…); use the application id, which starts with app_")]
    PublishableKey,
    #[error("the Pinch application id and secret key must both be set")]
    MissingCredentials,
    #[error("the simulator's URL must be http:// on a loopback address, such as http://127.0.0.1:8788")]
    SimulatorNotLoopback,
    #[error("could not set up the Pinch client: {0}")]
    Client(String),
}

pub(super) struct Addresses {
    pub api: Url,
    pub token: Url,
    pub simulator_clock: Option<Url>,
}

impl PinchConfig {
    pub(super) fn check_credentials(&self) -> Result<(), ConfigError> {
        if self.application_id.trim().starts_with("pk_") {
            Err(ConfigError::PublishableKey)
        } else if self.application_id.trim().is_empty() || self.secret_key.expose_secret().trim().is_empty() {
            Err(ConfigError::MissingCredentials)
        } else {
            Ok(())
        }
    }

    pub(super) fn addresses(&self) -> Result<Addresses, ConfigError> {
        let parse = |url| Url::parse(url).map_err(|error| ConfigError::Client(error.to_string()));
        let api = match &self.endpoint {
            Endpoint::Sandbox => "https://api.getpinch.com.au/test",
            Endpoint::Live => "https://api.getpinch.com.au/live",
            Endpoint::Simulator(root) if is_loopback(root) => {
                return Ok(Addresses {
                    api: under(root, &["test"]),
                    token: under(root, &["connect", "token"]),
                    simulator_clock: Some(under(root, &["simulator", "clock"])),
                });
            }
            Endpoint::Simulator(_) => return Err(ConfigError::SimulatorNotLoopback),
        };
        Ok(Addresses {
            api: parse(api)?,
            token: parse("https://auth.getpinch.com.au/connect/token")?,
            simulator_clock: None,
        })
    }

    pub(super) fn http_client(&self) -> Result<reqwest::Client, ConfigError> {
        http::client(self.timeout, matches!(self.endpoint, Endpoint::Simulator(_))).map_err(ConfigError::Client)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(simulator: &str, application_id: &str) -> PinchConfig {
        PinchConfig {
            endpoint: Endpoint::Simulator(simulator.parse().unwrap()),
            application_id: application_id.into(),
            secret_key: "sk_test".into(),
            publishable_key: None,
            timeout: Duration::from_secs(1),
        }
    }

    #[test]
    fn a_publishable_key_is_named_as_the_mistake() {
        let error = config("http://127.0.0.1:1", "pk_test_abc").check_credentials().unwrap_err();
        assert!(error.to_string().contains("publishable key"));
        assert_eq!(config("http://127.0.0.1:1", " ").check_credentials(), Err(ConfigError::MissingCredentials));
    }

    #[test]
    fn a_simulator_must_be_on_loopback() {
        for url in ["http://127.0.0.1:1", "http://localhost:1/", "http://[::1]:1"] {
            assert!(config(url, "app_1").addresses().is_ok(), "{url}");
        }
        for url in ["http://simulator.invalid", "http://127.0.0.1.invalid", "http://localhost@x.invalid", "data:,x"] {
            assert_eq!(config(url, "app_1").addresses().err(), Some(ConfigError::SimulatorNotLoopback), "{url}");
        }
    }

    #[test]
    fn an_id_cannot_leave_its_path_segment() {
        let api = config("http://127.0.0.1:1/mounted/", "app_1").addresses().unwrap().api;
        assert_eq!(under(&api, &["payers", "../a?b#c"]).path(), "/mounted/test/payers/..%2Fa%3Fb%23c");
    }
}
