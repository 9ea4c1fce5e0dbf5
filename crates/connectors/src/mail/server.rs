//! The SMTP server that a URL names, and how to reach it. Nothing leaves the machine unencrypted.

use std::net::{IpAddr, SocketAddr};

use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::transport::smtp::{Error, SUBMISSION_PORT, SUBMISSIONS_PORT};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::error::{ConfigError, ensure};

/// It does not quote the URL, which holds a password.
const UNUSABLE_URL: &str = "the SMTP URL must look like smtp://user:password@host:587 or \
    smtps://user:password@host:465, with any / ? or # in the password percent-encoded";

enum Encryption {
    None,
    StartTls(TlsParameters),
    ImplicitTls(TlsParameters),
}

pub(super) struct Server {
    pub host: String,
    pub port: u16,
    encryption: Encryption,
    credentials: Option<Credentials>,
}

impl Server {
    pub fn parse(url: &str) -> Result<Self, ConfigError> {
        let unusable = || ConfigError(UNUSABLE_URL.into());
        let url = Url::parse(url.trim()).map_err(|_| unusable())?;
        let is_bare = matches!(url.path(), "" | "/") && url.fragment().is_none();
        let host = url.host_str().filter(|_| is_bare).ok_or_else(unusable)?.trim_matches(['[', ']']);
        let requires_tls = url.query() == Some("tls=required");
        ensure(requires_tls || url.query().is_none(), "the SMTP URL takes no option but tls=required")?;
        let is_loopback = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        let no_tls = |error: Error| ConfigError(format!("could not set up TLS for mail: {error}"));
        let tls = || TlsParameters::new(host.to_owned()).map_err(no_tls);
        let (encryption, usual_port) = match (url.scheme(), url.port()) {
            ("smtps", _) | ("smtp", Some(SUBMISSIONS_PORT)) => (Encryption::ImplicitTls(tls()?), SUBMISSIONS_PORT),
            ("smtp", _) if is_loopback && !requires_tls => (Encryption::None, SUBMISSION_PORT),
            ("smtp", _) => (Encryption::StartTls(tls()?), SUBMISSION_PORT),
            _ => return Err(unusable()),
        };
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let credentials = url.password().map(|password| Credentials::new(decoded(url.username()), decoded(password)));
        Ok(Self { host: host.to_owned(), port: url.port().unwrap_or(usual_port), encryption, credentials })
    }

    /// Connects, encrypts and signs in. It greets the server as `domain`, since Google's relay refuses an address.
    pub async fn connect(&self, addresses: &[SocketAddr], domain: &str) -> Result<AsyncSmtpConnection, Error> {
        let hello = ClientId::Domain(domain.to_owned());
        let wrapper = if let Encryption::ImplicitTls(tls) = &self.encryption { Some(tls.clone()) } else { None };
        let mut connection = AsyncSmtpConnection::connect_tokio1(addresses, None, &hello, wrapper, None).await?;
        if let Encryption::StartTls(tls) = &self.encryption {
            connection.starttls(tls.clone(), &hello).await?;
        }
        if let Some(credentials) = &self.credentials {
            connection.auth(DEFAULT_MECHANISMS, credentials).await?;
        }
        Ok(connection)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_goes_unencrypted() {
        for (url, expected) in [
            ("smtp://127.0.0.1:1025", ("none", 1025)),
            ("smtp://[::1]:1025/", ("none", 1025)),
            ("smtp://localhost:1025?tls=required", ("starttls", 1025)),
            ("smtp://user:pass@mail.invalid", ("starttls", 587)),
            ("smtp://localhost.invalid:25", ("starttls", 25)),
            ("smtp://mail.invalid:465", ("tls", 465)),
            ("smtps://mail.invalid", ("tls", 465)),
        ] {
            let server = Server::parse(url).unwrap();
            let encryption = match server.encryption {
                Encryption::None => "none",
                Encryption::StartTls(_) => "starttls",
                Encryption::ImplicitTls(_) => "tls",
            };
            assert_eq!((encryption, server.port), expected, "{url}");
        }
        assert!(
            Server::parse("smtp://mail.invalid?tls=opportunistic").is_err_and(|error| error.0.contains("no option"))
        );
        for url in ["mail.invalid:587", "https://mail.invalid", "smtp://user:12/34@mail.invalid", ""] {
            assert_eq!(Server::parse(url).err(), Some(ConfigError(UNUSABLE_URL.into())), "{url}");
        }
    }
}
