//! Connecting to a mail server.

use settlemate_connectors::Network;
use settlemate_connectors::mail::{Email, MailConfig, Mailer};
use settlemate_domain::connection::{ConnectionStatus, Service};
use settlemate_domain::input::{self, Password, Text};
use settlemate_domain::{Error, ErrorCode};

use super::setting_up::{Proven, Trial, failure, unusable};
use super::{SERVICE_TIMEOUT, Services};
use crate::attempt::{Access, Attempt};
use crate::chasing::Mail;
use crate::host::Hosting;
use crate::ids::new_id;
use crate::operation::{Operation, Route};
use crate::{Engine, Result};

const SUBMISSION_PORT: u16 = 587;

settlemate_domain::input! {
    /// Connect to a mail server. It is tried first, and the password is never shown again.
    pub struct ConnectMail {
        /// Such as smtp.example.com.
        pub host: Text<253>,
        /// 587 unless given. 465 uses TLS from the start, and any other must offer STARTTLS.
        #[schemars(range(min = 1, max = 65535))]
        pub port: Option<i64>,
        pub username: Option<Password>,
        pub password: Option<Password>,
        /// The address that e-mail comes from.
        pub from: input::Email,
    }
}

impl ConnectMail {
    fn port(&self) -> u16 {
        self.port.and_then(|port| port.try_into().ok()).unwrap_or(SUBMISSION_PORT)
    }

    fn client(&self, hosting: &Hosting) -> Result<Mail> {
        let host = url::Host::parse(&self.host);
        let host = host.map_err(|_| Error::invalid_field("host", "must be a server's name, like smtp.example.com"))?;
        let username = self.username.as_deref().unwrap_or(&self.from).trim();
        let sign_in = self.password.as_deref().map(|password| (username, password));
        let config = MailConfig::of_parts(&host, self.port(), sign_in, &self.from, SERVICE_TIMEOUT);
        Ok(Mail::Smtp(
            Mailer::new(config).map_err(unusable)?.within(Network::PublicAnd(hosting.private_networks.clone())),
        ))
    }

    pub(super) fn clients(self, hosting: &Hosting) -> Result<Services> {
        Ok(Services { mail: Some(self.client(hosting)?), ..Services::default() })
    }

    async fn prove(self, trial: &Trial<'_>) -> Result<Proven<Self>> {
        let detail = test(trial, &self.client(trial.hosting)?).await?;
        let settings = vec![
            ("host", self.host.to_string()),
            ("port", self.port().to_string()),
            ("username", self.username.as_deref().unwrap_or_default().to_owned()),
            ("from", self.from.to_string()),
        ];
        Ok(Proven { secrets: self, settings, detail })
    }
}

/// Sends a message to the person who asked, since a server may let us in and still refuse the sender.
pub(super) async fn test(trial: &Trial<'_>, mail: &Mail) -> Result<String> {
    let Mail::Smtp(mailer) = mail else { return Ok("The demo keeps its e-mail in the outbox.".to_owned()) };
    let found = match trial.actor.user() {
        Some(user) => {
            let email = Email {
                id: new_id("test"),
                to: user.email.clone(),
                from_name: trial.business.name.clone(),
                subject: "SettleMate can send your e-mail".to_owned(),
                text: "This is the test that you asked for. Reminders will come from this address.\n".to_owned(),
                ..Email::default()
            };
            mailer.send(&email).await.map(|()| format!("A test message went to {}. Check that it arrived.", user.email))
        }
        None => mailer.check().await.map(|()| "The mail server let us in.".to_owned()),
    };
    let fix = "Check the server, port, user name and password. Gmail and Microsoft 365 need an app password.";
    found.map_err(|error| failure(ErrorCode::NetworkError, error, fix))
}

impl Operation for ConnectMail {
    type Area = Engine;
    type Output = ConnectionStatus;
    const ACCESS: Access = Access::Owner("admin_connect_mail");
    const ROUTE: Route = Route::Put("/connections/mail");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<ConnectionStatus> {
        let trial = engine.trial(attempt).await?;
        engine.connect(attempt, &trial, Service::Mail, self.prove(&trial)).await
    }
}
