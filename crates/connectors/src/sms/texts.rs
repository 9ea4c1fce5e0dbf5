//! Sends texts, and reads Twilio's log of them.

use jiff::Timestamp;
use jiff::tz::Offset;
use reqwest::Method;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::client::{Sender, read};
use super::error::UNSUBSCRIBED;
use super::{InboundText, Sms, SmsError};
use crate::phone::is_international;

/// In characters.
const LONGEST_TEXT: usize = 1_600;
/// The most that Twilio allows.
const PAGE_SIZE: &str = "1000";
const MOST_PAGES: usize = 200;

/// A text in Twilio's log.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Text {
    #[serde(rename = "sid")]
    pub id: String,
    /// A Messaging Service chooses it after accepting the text.
    pub from: Option<String>,
    pub body: String,
    pub status: TextStatus,
    pub error_code: Option<u32>,
    /// To the second.
    #[serde(rename = "date_created", deserialize_with = "rfc2822")]
    pub at: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TextStatus {
    #[serde(alias = "read")]
    Delivered,
    #[serde(alias = "undelivered", alias = "canceled")]
    Failed,
    /// It came in to us.
    #[serde(alias = "receiving")]
    Received,
    /// Queued or sent. Some networks never confirm delivery.
    #[serde(other)]
    Pending,
}

impl Text {
    /// Whether the text failed because its number had replied STOP, which Twilio can find after accepting it.
    pub fn is_unsubscribed(&self) -> bool {
        self.error_code == Some(UNSUBSCRIBED)
    }
}

#[derive(Deserialize)]
struct Page {
    messages: Vec<Text>,
    next_page_uri: Option<String>,
}

impl Sms {
    /// `to` is in international form. Twilio has no nonce, so after `Unknown` the text may have gone.
    pub async fn send(&self, to: &str, body: &str) -> Result<Text, SmsError> {
        if !is_international(to) {
            return Err(SmsError::invalid("the number is not in international form"));
        }
        if body.trim().is_empty() || body.chars().count() > LONGEST_TEXT {
            return Err(SmsError::invalid("a text has 1 to 1,600 characters"));
        }
        self.check_sender().await?;
        let sender = match &self.sender {
            Sender::Number(number) => ("From", number.as_str()),
            Sender::Service(sid) => ("MessagingServiceSid", sid.as_str()),
        };
        read(self.request(Method::POST, &["Messages.json"]).form(&[("To", to), sender, ("Body", body)])).await
    }

    pub async fn text(&self, id: &str) -> Result<Text, SmsError> {
        read(self.request(Method::GET, &["Messages", &format!("{id}.json")])).await
    }

    /// What has come in, oldest first. A Messaging Service gets everything that came to the account.
    pub async fn received(&self, since: Timestamp) -> Result<Vec<InboundText>, SmsError> {
        let day = Offset::UTC.to_datetime(since).date().to_string();
        let mut filters = vec![("DateSent>", day.as_str())];
        if let Sender::Number(number) = &self.sender {
            filters.push(("To", number));
        }
        let texts = self.log(&filters, since).await?.into_iter().filter(|text| text.status == TextStatus::Received);
        let inbound = |text: Text| Some(InboundText { id: text.id, from: text.from?, body: text.body, at: text.at });
        Ok(texts.filter_map(inbound).collect())
    }

    async fn log(&self, filters: &[(&str, &str)], since: Timestamp) -> Result<Vec<Text>, SmsError> {
        let list = || self.request(Method::GET, &["Messages.json"]);
        let mut request = list().query(filters).query(&[("PageSize", PAGE_SIZE)]);
        let mut texts = Vec::new();
        for _ in 0..MOST_PAGES {
            let page: Page = read(request).await?;
            texts.extend(page.messages.into_iter().filter(|text| text.at.as_second() >= since.as_second()));
            // Only the query is followed, so that no reply can send our credentials elsewhere.
            let Some((_, query)) = page.next_page_uri.as_deref().and_then(|uri| uri.split_once('?')) else {
                texts.reverse();
                texts.sort_by_key(|text| text.at);
                return Ok(texts);
            };
            request = list().query(&url::form_urlencoded::parse(query.as_bytes()).collect::<Vec<_>>());
        }
        Err(SmsError::Unknown { cause: format!("the list did not end after {MOST_PAGES} pages") })
    }
}

fn rfc2822<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
    let text = String::deserialize(deserializer)?;
    jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).map_err(D::Error::custom)
}
