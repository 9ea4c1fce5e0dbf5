//! The SMTP server that a URL names, and how to reach it. Nothing leaves the machine unencrypted.

use std::net::IpAddr;

use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::transport::smtp::{Error, SUBMISSION_PORT, SUBMISSIONS_PORT};
use percent_encoding::percent_decode_str;
use url::Url;

/// No message quotes the URL, which holds a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error(
        "the SMTP URL must look like smtp://user:password@host:587 or smtps://user:password@host:465, with any / ? or \
         # in the password percent-encoded"
    )]
    UnusableUrl,
    #[error("the SMTP URL takes no option but tls=required")]
    UnknownOption,
    #[error("the sender must be an e-mail address, alone or as Name <address>")]
    UnusableSender,
    #[error("could not set up TLS for mail: {0}")]
    Tls(String),
}

enum Encryption {
    None,
    StartTls(TlsParameters),
    FromTheStart(TlsParameters),
}

pub(super) struct Server {
    pub host: String,
    pub port: u16,
    encryption: Encryption,
    credentials: Option<Credentials>,
}

impl Server {
    pub fn parse(url: &str) -> Result<Self, ConfigError> {
        let url = Url::parse(url.trim()).map_err(|_| ConfigError::UnusableUrl)?;
        let is_bare = matches!(url.path(), "" | "/") && url.fragment().is_none();
        let host = url.host_str().filter(|_| is_bare).ok_or(ConfigError::UnusableUrl)?.trim_matches(['[', ']']);
        let insists_on_tls = match url.query() {
            None => false,
            Some("tls=required") => true,
            Some(_) => return Err(ConfigError::UnknownOption),
        };
        let is_loopback = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        let tls = || TlsParameters::new(host.to_owned()).map_err(|error| ConfigError::Tls(error.to_string()));
        let (encryption, usual_port) = match (url.scheme(), url.port()) {
            ("smtps", _) | ("smtp", Some(SUBMISSIONS_PORT)) => (Encryption::FromTheStart(tls()?), SUBMISSIONS_PORT),
            ("smtp", _) if is_loopback && !insists_on_tls => (Encryption::None, SUBMISSION_PORT),
            ("smtp", _) => (Encryption::StartTls(tls()?), SUBMISSION_PORT),
            _ => return Err(ConfigError::UnusableUrl),
        };
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let credentials = url.password().map(|password| Credentials::new(decoded(url.username()), decoded(password)));
        Ok(Self { host: host.to_owned(), port: url.port().unwrap_or(usual_port), encryption, credentials })
    }

    /// Connects, encrypts and signs in. It greets the server as `domain`, since Google's relay refuses an address.
    pub async fn connect(&self, domain: &str) -> Result<AsyncSmtpConnection, Error> {
        let hello = ClientId::Domain(domain.to_owned());
        let wrapper = if let Encryption::FromTheStart(tls) = &self.encryption { Some(tls.clone()) } else { None };
        let address = (self.host.as_str(), self.port);
        let mut connection = AsyncSmtpConnection::connect_tokio1(address, None, &hello, wrapper, None).await?;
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
                Encryption::FromTheStart(_) => "tls",
            };
            assert_eq!((encryption, server.port), expected, "{url}");
        }
        assert_eq!(Server::parse("smtp://mail.invalid?tls=opportunistic").err(), Some(ConfigError::UnknownOption));
        for url in ["mail.invalid:587", "https://mail.invalid", "smtp://user:12/34@mail.invalid", ""] {
            assert_eq!(Server::parse(url).err(), Some(ConfigError::UnusableUrl), "{url}");
        }
    }
}
