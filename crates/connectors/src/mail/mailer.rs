//! Hands messages to the server, one connection each. None is sent twice.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use lettre::address::Envelope;
use lettre::message::Mailbox;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::client::AsyncSmtpConnection;
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::{MailBodyParameter, MailParameter};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use secrecy::{ExposeSecret, SecretString};
use tokio::time::timeout;

use super::Email;
use super::server::Server;
use crate::{ConfigError, Network};

const TIMED_OUT: &str = "no answer in time";
const QUIT_TIMEOUT: Duration = Duration::from_secs(1);
/// The server wants us to sign in, which is no fault of the message.
const AUTHENTICATION_REQUIRED: u16 = 530;
const MICROSOFT_REFUSES_PASSWORDS: &str = "5.7.139";
const TURN_ON_SMTP: &str =
    "Microsoft 365 takes no password for SMTP until Authenticated SMTP is turned on for the mailbox";

#[derive(Clone, Debug)]
pub struct MailConfig {
    /// `smtp://user:password@host:587`, which requires STARTTLS except on loopback, or `smtps://…`.
    pub url: SecretString,
    /// An address, alone or as `Name <address>`.
    pub from: String,
    /// For signing in, again for the addresses, and again for the text.
    pub timeout: Duration,
}

impl MailConfig {
    /// `sign_in` is a user name and a password.
    pub fn of_parts(host: &url::Host, port: u16, sign_in: Option<(&str, &str)>, from: &str, timeout: Duration) -> Self {
        let encoded = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        let user = sign_in.map(|(name, password)| format!("{}:{}@", encoded(name), encoded(password)));
        Self { url: format!("smtp://{}{host}:{port}", user.unwrap_or_default()).into(), from: from.to_owned(), timeout }
    }
}

/// Only `Unknown` leaves open whether the message went.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MailError {
    /// It did not go, and sending it again will not help.
    #[error("the e-mail was refused: {0}")]
    Permanent(String),
    /// It did not go, and may later: the server is busy or out of reach, or would not let us sign in.
    #[error("the mail server did not take the e-mail: {0}")]
    Transient(String),
    #[error("the e-mail may or may not have gone: {0}")]
    Unknown(String),
}

/// The SMTP client.
#[derive(Clone)]
pub struct Mailer {
    server: Arc<Server>,
    sender: Mailbox,
    network: Network,
    timeout: Duration,
}

impl fmt::Debug for Mailer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Mailer({}:{})", self.server.host, self.server.port)
    }
}

impl Mailer {
    pub fn new(config: MailConfig) -> Result<Self, ConfigError> {
        let server = Arc::new(Server::parse(config.url.expose_secret())?);
        let unusable = |_| ConfigError("the sender must be an e-mail address, alone or as Name <address>".into());
        let sender = config.from.trim().parse().map_err(unusable)?;
        Ok(Self { server, sender, network: Network::Any, timeout: config.timeout })
    }

    /// Keeps its connections to `network`.
    pub fn within(self, network: Network) -> Self {
        Self { network, ..self }
    }

    /// Connects and signs in, and sends nothing.
    pub async fn check(&self) -> Result<(), MailError> {
        close(self.connect().await?).await;
        Ok(())
    }

    pub async fn send(&self, email: &Email) -> Result<(), MailError> {
        let message = email.to_message(&self.sender).map_err(MailError::Permanent)?;
        let mut connection = self.connect().await?;
        let text = message.formatted();
        // Until the server has been given the text, nothing can have gone.
        let accepted = timeout(self.timeout, send_envelope(&mut connection, message.envelope(), &text)).await;
        accepted
            .map_err(|_| MailError::Transient(TIMED_OUT.into()))?
            .map_err(|error| classify(&error, MailError::Transient))?;
        let sent = timeout(self.timeout, connection.message(&text)).await;
        sent.map_err(|_| MailError::Unknown(TIMED_OUT.into()))?
            .map_err(|error| classify(&error, MailError::Unknown))?;
        close(connection).await;
        Ok(())
    }

    /// Looked up for each connection, which then uses only these, so the name cannot be pointed elsewhere in between.
    async fn addresses(&self) -> Result<Vec<SocketAddr>, MailError> {
        let found = tokio::net::lookup_host((self.server.host.as_str(), self.server.port)).await;
        let allowed: Vec<SocketAddr> = found.into_iter().flatten().filter(|it| self.network.allows(it.ip())).collect();
        // One answer for both, so that it does not tell which private names exist.
        let why = match self.network {
            Network::Any => "its name was not found",
            Network::PublicAnd(_) => {
                "its name was not found, or is on a private network that this server's host has not allowed"
            }
        };
        if allowed.is_empty() { Err(MailError::Transient(why.to_owned())) } else { Ok(allowed) }
    }

    async fn connect(&self) -> Result<AsyncSmtpConnection, MailError> {
        let addresses =
            timeout(self.timeout, self.addresses()).await.map_err(|_| MailError::Transient(TIMED_OUT.into()))??;
        let connected = timeout(self.timeout, self.server.connect(&addresses, self.sender.email.domain())).await;
        let connected = connected.map_err(|_| MailError::Transient(TIMED_OUT.into()))?;
        connected.map_err(|error| {
            let cause = error.to_string();
            MailError::Transient(if cause.contains(MICROSOFT_REFUSES_PASSWORDS) {
                format!("{cause}. {TURN_ON_SMTP}")
            } else {
                cause
            })
        })
    }
}

/// Says whom the message is from and for, and asks to send its text.
async fn send_envelope(connection: &mut AsyncSmtpConnection, envelope: &Envelope, text: &[u8]) -> Result<(), Error> {
    let is_ascii = envelope.to().iter().chain(envelope.from()).all(|address| address.to_string().is_ascii());
    let needs = [
        (!is_ascii, MailParameter::SmtpUtfEight),
        (!text.is_ascii(), MailParameter::Body(MailBodyParameter::EightBitMime)),
    ];
    let options = needs.into_iter().filter_map(|(is_needed, option)| is_needed.then_some(option));
    connection.command(Mail::new(envelope.from().cloned(), options.collect())).await?;
    for address in envelope.to() {
        connection.command(Rcpt::new(address.clone(), Vec::new())).await?;
    }
    connection.command(Data).await.map(drop)
}

/// Sorts an SMTP error. `unanswered` is what a broken connection means at this stage.
fn classify(error: &Error, unanswered: fn(String) -> MailError) -> MailError {
    let cause = error.to_string();
    if error.is_transient() || error.status().map(u16::from) == Some(AUTHENTICATION_REQUIRED) {
        MailError::Transient(cause)
    } else if error.is_permanent() || error.is_client() {
        MailError::Permanent(cause)
    } else {
        unanswered(cause)
    }
}

async fn close(mut connection: AsyncSmtpConnection) {
    // The work is done, whatever the server says to QUIT.
    let _ = timeout(QUIT_TIMEOUT, connection.abort()).await;
}
