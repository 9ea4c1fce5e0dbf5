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

impl Number {
    fn replies_to(&self) -> Option<Url> {
        Url::parse(self.sms_url.as_deref()?).ok()
    }

    fn is_taken_by_elevenlabs(&self) -> bool {
        self.replies_to().is_some_and(|url| url.domain().is_some_and(|domain| domain.ends_with(".elevenlabs.io")))
    }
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

    async fn own_number(&self) -> Result<Option<Number>, SmsError> {
        let Sender::Number(number) = &self.sender else { return Ok(None) };
        let request = self.request(Method::GET, &["IncomingPhoneNumbers.json"]).query(&[("PhoneNumber", number)]);
        Ok(read::<Numbers>(request).await?.incoming_phone_numbers.into_iter().next())
    }

    /// The id of our number, if ElevenLabs has taken its incoming texts, as it does by default when given a number.
    pub async fn number_taken_by_elevenlabs(&self) -> Result<Option<String>, SmsError> {
        Ok(self.own_number().await?.filter(Number::is_taken_by_elevenlabs).map(|number| number.sid))
    }

    /// Has Twilio post our number's incoming texts to `webhook`, unless some other program of the business's has them.
    /// Returns whether they now come there.
    pub async fn claim_replies(&self, webhook: &Url) -> Result<bool, SmsError> {
        let is_free = |number: &Number| {
            let is_unused = |url: Url| url == *webhook || url.domain() == Some("demo.twilio.com");
            number.is_taken_by_elevenlabs() || number.replies_to().is_none_or(is_unused)
        };
        let Some(number) = self.own_number().await?.filter(is_free) else { return Ok(false) };
        self.send_replies_to(&number.sid, webhook).await.map(|()| true)
    }

    /// Has Twilio post a number's incoming texts to `webhook`.
    pub async fn send_replies_to(&self, number_id: &str, webhook: &Url) -> Result<(), SmsError> {
        let request = self.request(Method::POST, &["IncomingPhoneNumbers", &format!("{number_id}.json")]);
        read::<IgnoredAny>(request.form(&[("SmsUrl", webhook.as_str()), ("SmsMethod", "POST")])).await.map(drop)
    }
}
