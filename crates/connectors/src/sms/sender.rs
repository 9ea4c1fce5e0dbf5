//! Whether a customer's reply, such as STOP, can get back to us.

use reqwest::Method;
use serde::Deserialize;
use serde::de::IgnoredAny;
use url::Url;

use super::client::{Sender, read};
use super::{Sms, SmsError};

#[derive(Deserialize)]
struct Names {
    alpha_senders: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Numbers {
    incoming_phone_numbers: Vec<Number>,
}

#[derive(Deserialize)]
struct Number {
    sid: String,
    sms_url: Option<String>,
}

impl Sms {
    /// Refuses a Messaging Service that has a named sender. Twilio would prefer it, and it takes no replies.
    pub async fn check_sender(&self) -> Result<(), SmsError> {
        let Sender::Service(sid) = &self.sender else { return Ok(()) };
        for list in ["AlphaSenders", "DestinationAlphaSenders"] {
            let names: Names = read(self.service_list(&[sid, list])).await.map_err(|error| match error {
                SmsError::Unknown { cause } => SmsError::NotSent { cause },
                other => other,
            })?;
            if !names.alpha_senders.is_empty() {
                return Err(SmsError::invalid(
                    "the Messaging Service has a named sender, which cannot get STOP. Remove it in Twilio",
                ));
            }
        }
        Ok(())
    }

    /// The id of our number, if ElevenLabs has taken its incoming texts, as it does by default when given a number.
    pub async fn number_taken_by_elevenlabs(&self) -> Result<Option<String>, SmsError> {
        let Sender::Number(number) = &self.sender else { return Ok(None) };
        let request = self.request(Method::GET, &["IncomingPhoneNumbers.json"]).query(&[("PhoneNumber", number)]);
        let is_taken = |number: &Number| {
            let url = number.sms_url.as_deref().and_then(|url| Url::parse(url).ok());
            url.is_some_and(|url| url.domain().is_some_and(|domain| domain.ends_with(".elevenlabs.io")))
        };
        Ok(read::<Numbers>(request).await?.incoming_phone_numbers.into_iter().find(is_taken).map(|number| number.sid))
    }

    /// Has Twilio post a number's incoming texts to `webhook`.
    pub async fn send_replies_to(&self, number_id: &str, webhook: &Url) -> Result<(), SmsError> {
        let request = self.request(Method::POST, &["IncomingPhoneNumbers", &format!("{number_id}.json")]);
        read::<IgnoredAny>(request.form(&[("SmsUrl", webhook.as_str()), ("SmsMethod", "POST")])).await.map(drop)
    }
}
