//! Connecting to Twilio, for text messages.

use settlemate_connectors::sms::{Sms, SmsConfig, SmsError};
use settlemate_domain::connection::{ConnectionStatus, Service};
use settlemate_domain::input::Password;
use settlemate_domain::{ErrorCode, contact, input};

use super::setting_up::{Proven, Trial, failure, unusable};
use super::{SERVICE_TIMEOUT, Services};
use crate::attempt::{Access, Attempt};
use crate::host::Hosting;
use crate::operation::{Operation, Route};
use crate::{Engine, Result};

input! {
    /// Connect to Twilio, and have it send replies here. It is tried first, and the token is never shown again.
    pub struct ConnectTexts {
        /// It starts with AC.
        pub account_sid: Password,
        pub auth_token: Password,
        /// Your Twilio number, or a Messaging Service (MG…).
        pub from: Password,
        /// The shared key that Twilio signs its webhooks with, if you have set one up there.
        pub signing_key: Option<Password>,
    }
}

impl ConnectTexts {
    fn client(&self, hosting: &Hosting) -> Result<Sms> {
        let config = SmsConfig {
            simulator: hosting.simulator.clone(),
            account_sid: self.account_sid.to_string(),
            auth_token: self.auth_token.trim().into(),
            signing_key: self.signing_key.as_ref().map(|key| key.trim().into()),
            from: contact::phone(&self.from).map_or_else(|| self.from.to_string(), |it| contact::international(&it)),
            timeout: SERVICE_TIMEOUT,
        };
        Sms::new(config).map_err(unusable)
    }

    pub(super) fn clients(self, hosting: &Hosting) -> Result<Services> {
        Ok(Services { sms: Some(self.client(hosting)?), ..Services::default() })
    }

    async fn prove(self, trial: &Trial<'_>) -> Result<Proven<Self>> {
        let sms = self.client(trial.hosting)?;
        let detail = format!("{} {}", test(trial, &sms).await?, claim_replies(trial, &sms).await);
        let settings = vec![("accountSid", self.account_sid.trim().to_owned()), ("from", self.from.trim().to_owned())];
        Ok(Proven { secrets: self, settings, detail })
    }
}

/// Has Twilio post replies here if it can, and says how they will arrive.
pub(super) async fn claim_replies(trial: &Trial<'_>, sms: &Sms) -> &'static str {
    match trial.address("webhooks/twilio") {
        Some(address) if sms.claim_replies(&address).await.is_ok_and(|is_ours| is_ours) => "Replies arrive at once.",
        _ => "Replies are fetched every ten minutes.",
    }
}

pub(super) async fn test(_: &Trial<'_>, sms: &Sms) -> Result<String> {
    let checked = async { sms.check().await.and(sms.check_sender().await) };
    match checked.await {
        Ok(()) => Ok("Twilio accepts the account.".to_owned()),
        Err(error @ SmsError::Auth { .. }) => Err(failure(
            ErrorCode::OauthFailed,
            error,
            "Copy the account SID and auth token from Twilio's console again.",
        )),
        Err(error) => Err(failure(ErrorCode::NetworkError, error, "Check the account in Twilio's console.")),
    }
}

impl Operation for ConnectTexts {
    type Area = Engine;
    type Output = ConnectionStatus;
    const ACCESS: Access = Access::Owner("admin_connect_texts");
    const ROUTE: Route = Route::Put("/connections/texts");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<ConnectionStatus> {
        let trial = engine.trial(attempt).await?;
        engine.connect(attempt, &trial, Service::Texts, self.prove(&trial)).await
    }
}
