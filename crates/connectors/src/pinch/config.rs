//! Where Pinch is, and how we connect to it.

use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::error::{ConfigError, ensure};
use crate::http::{service_root, under};

/// Which Pinch to talk to.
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

impl PinchConfig {
    pub(super) fn check_credentials(&self) -> Result<(), ConfigError> {
        let (id, secret_key) = (self.application_id.trim(), self.secret_key.expose_secret().trim());
        let mistake =
            "the Pinch application id is a publishable key (pk_…); use the application id, which starts with app_";
        ensure(!id.starts_with("pk_"), mistake)?;
        ensure(!id.is_empty() && !secret_key.is_empty(), "the Pinch application id and secret key must both be set")
    }

    pub(super) fn simulator(&self) -> Option<&Url> {
        if let Endpoint::Simulator(root) = &self.endpoint { Some(root) } else { None }
    }

    pub(super) fn api_url(&self) -> Result<Url, ConfigError> {
        let environment = if self.endpoint == Endpoint::Live { "live" } else { "test" };
        Ok(under(&service_root(self.simulator(), "https://api.getpinch.com.au")?, &[environment]))
    }

    pub(super) fn token_url(&self) -> Result<Url, ConfigError> {
        Ok(under(&service_root(self.simulator(), "https://auth.getpinch.com.au")?, &["connect", "token"]))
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
        assert!(config("http://127.0.0.1:1", " ").check_credentials().unwrap_err().0.contains("must both be set"));
    }

    #[test]
    fn a_simulator_must_be_on_loopback() {
        for url in ["http://127.0.0.1:1", "http://localhost:1/", "http://[::1]:1"] {
            assert!(config(url, "app_1").api_url().is_ok(), "{url}");
        }
        for url in ["http://simulator.invalid", "http://127.0.0.1.invalid", "http://localhost@x.invalid", "data:,x"] {
            assert!(config(url, "app_1").api_url().unwrap_err().0.contains("loopback"), "{url}");
            assert!(config(url, "app_1").token_url().is_err(), "{url}");
        }
    }

    #[test]
    fn only_the_live_endpoint_has_the_live_path() {
        for (endpoint, path) in [(Endpoint::Live, "/live"), (Endpoint::Sandbox, "/test")] {
            let config = PinchConfig { endpoint, ..config("http://127.0.0.1:1", "app_1") };
            assert_eq!(
                (config.api_url().unwrap().path(), config.token_url().unwrap().path()),
                (path, "/connect/token")
            );
        }
    }

    #[test]
    fn an_id_cannot_leave_its_path_segment() {
        let api = config("http://127.0.0.1:1/mounted/", "app_1").api_url().unwrap();
        assert_eq!(under(&api, &["payers", "../a?b#c"]).path(), "/mounted/test/payers/..%2Fa%3Fb%23c");
    }
}
