//! The settings for e-mail and text messages, and their clients.

use anyhow::Context;
use clap::Args;
use settlemate_connectors::mail::{MailConfig, Mailer};
use settlemate_connectors::sms::{Sms, SmsConfig};
use settlemate_engine::connections::SERVICE_TIMEOUT;
use url::Url;

use super::given;

/// One of the numbers that the ACMA keeps for fiction.
const SIMULATED_SENDER: &str = "+61491570156";

#[derive(Args)]
pub struct MessageSettings {
    /// The mail server: smtp://user:password@host:587, or smtps://…
    #[arg(long, env = "SMTP_URL", hide_env_values = true, value_name = "URL")]
    smtp_url: Option<String>,
    /// The address that e-mail comes from
    #[arg(long, env = "MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,
    /// Twilio's account SID, AC…
    #[arg(long, env = "TWILIO_ACCOUNT_SID", value_name = "SID")]
    twilio_account_sid: Option<String>,
    /// Twilio's auth token
    #[arg(long, env = "TWILIO_AUTH_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    twilio_auth_token: Option<String>,
    /// The shared key that Twilio signs its webhooks with, if you have set one up there
    #[arg(long, env = "TWILIO_SIGNING_KEY", hide_env_values = true, value_name = "KEY")]
    twilio_signing_key: Option<String>,
    /// The number that text messages come from, or a Messaging Service (MG…)
    #[arg(long, env = "TWILIO_FROM", value_name = "SENDER")]
    twilio_from: Option<String>,
}

fn sms_config(simulator: Option<Url>, account_sid: &str, auth_token: &str, from: &str) -> SmsConfig {
    let (account_sid, auth_token, from) = (account_sid.to_owned(), auth_token.into(), from.to_owned());
    SmsConfig { simulator, account_sid, auth_token, signing_key: None, from, timeout: SERVICE_TIMEOUT }
}

/// A Twilio client for the simulator. Its token is random, because it also signs what `/webhooks/twilio` accepts.
pub fn simulator_sms(url: Url) -> anyhow::Result<Sms> {
    Ok(Sms::new(sms_config(Some(url), "ACsimulator", &settlemate_engine::new_secret(""), SIMULATED_SENDER))?)
}

impl MessageSettings {
    pub fn mailer(&self) -> anyhow::Result<Option<Mailer>> {
        let Some((url, from)) = given(&self.smtp_url).zip(given(&self.mail_from)) else { return Ok(None) };
        let mailer = Mailer::new(MailConfig { url: url.into(), from: from.to_owned(), timeout: SERVICE_TIMEOUT });
        mailer.map(Some).context("SMTP_URL or MAIL_FROM will not do")
    }

    pub fn has_twilio(&self) -> bool {
        [&self.twilio_account_sid, &self.twilio_auth_token, &self.twilio_from].into_iter().all(|it| given(it).is_some())
    }

    pub fn sms(&self, simulator: Option<Url>) -> anyhow::Result<Option<Sms>> {
        let (Some(sid), Some(token), Some(from)) =
            (given(&self.twilio_account_sid), given(&self.twilio_auth_token), given(&self.twilio_from))
        else {
            return simulator.map(simulator_sms).transpose();
        };
        let signing_key = given(&self.twilio_signing_key).map(Into::into);
        Ok(Some(Sms::new(SmsConfig { signing_key, ..sms_config(simulator, sid, token, from) })?))
    }
}
