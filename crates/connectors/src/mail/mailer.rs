//! Hands messages to the server, one connection each. None is sent twice.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use lettre::message::Mailbox;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::client::AsyncSmtpConnection;
use secrecy::{ExposeSecret, SecretString};
use tokio::time::timeout;

use super::server::Server;
use super::{ConfigError, Email};

const GOODBYE_WAIT: Duration = Duration::from_secs(1);
/// The server wants us to sign in, which is no fault of the message.
const AUTHENTICATION_REQUIRED: u16 = 530;

#[derive(Clone, Debug)]
pub struct MailConfig {
    /// `smtp://user:password@host:587`, which requires STARTTLS except on loopback, or `smtps://…`.
    pub url: SecretString,
    /// An address, alone or as `Name <address>`.
    pub from: String,
    /// For signing in, and again for the message.
    pub timeout: Duration,
}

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

#[derive(Clone)]
pub struct Mailer {
    server: Arc<Server>,
    sender: Mailbox,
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
        let sender = config.from.trim().parse().map_err(|_| ConfigError::UnusableSender)?;
        Ok(Self { server, sender, timeout: config.timeout })
    }

    /// Connects and signs in, and sends nothing.
    pub async fn check(&self) -> Result<(), MailError> {
        close(self.connect().await?).await;
        Ok(())
    }

    pub async fn send(&self, email: &Email) -> Result<(), MailError> {
        let message = email.written(&self.sender).map_err(MailError::Permanent)?;
        let mut connection = self.connect().await?;
        let sent = timeout(self.timeout, connection.send(message.envelope(), &message.formatted())).await;
        sent.map_err(|_| MailError::Unknown("no answer in time".into()))?.map_err(|error| sorted(&error))?;
        close(connection).await;
        Ok(())
    }

    async fn connect(&self) -> Result<AsyncSmtpConnection, MailError> {
        let connected = timeout(self.timeout, self.server.connect()).await;
        let connected = connected.map_err(|_| MailError::Transient("no answer in time".into()))?;
        connected.map_err(|error| MailError::Transient(error.to_string()))
    }
}

fn sorted(error: &Error) -> MailError {
    let cause = error.to_string();
    if error.is_transient() || error.status().map(u16::from) == Some(AUTHENTICATION_REQUIRED) {
        MailError::Transient(cause)
    } else if error.is_permanent() || error.is_client() {
        MailError::Permanent(cause)
    } else {
        MailError::Unknown(cause)
    }
}

async fn close(mut connection: AsyncSmtpConnection) {
    // The work is done, whatever the server makes of our goodbye.
    let _ = timeout(GOODBYE_WAIT, connection.abort()).await;
}
