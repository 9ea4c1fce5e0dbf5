//! Sending e-mail and text messages through their providers, and the outcome of each send.

use settlemate_connectors::mail::{Email, MailError, Mailer};
use settlemate_connectors::sms::{Sms, SmsError};
use settlemate_domain::contact::international;
use settlemate_domain::{Error, ErrorCode};
use url::Url;

use super::Chasing;
use crate::Result;

/// How e-mail is sent.
#[derive(Clone)]
pub enum Mail {
    Smtp(Mailer),
    /// The demo's e-mail goes no further than its outbox.
    Kept,
}

/// The providers and the public URL that messages to customers need.
pub(crate) struct Messaging {
    /// Where customers' links lead.
    pub public_url: Url,
    pub mail: Option<Mail>,
    pub sms: Option<Sms>,
}

pub(super) enum OutgoingMessage {
    Email(Box<Email>),
    Text { to: String, body: String },
}

pub(super) enum Delivery {
    /// Accepted for delivery, with Twilio's id if it is a text.
    Sent(Option<String>),
    /// It did not go, and may be tried again.
    NotYet(String),
    Refused(String),
    /// The number has replied STOP.
    Stopped,
    Unknown(String),
}

impl Messaging {
    pub(super) async fn deliver(&self, outgoing: &OutgoingMessage) -> Delivery {
        match (outgoing, &self.mail, &self.sms) {
            (OutgoingMessage::Email(_), Some(Mail::Kept), _) => Delivery::Sent(None),
            (OutgoingMessage::Email(email), Some(Mail::Smtp(mailer)), _) => match mailer.send(email).await {
                Ok(()) => Delivery::Sent(None),
                Err(error @ MailError::Transient(_)) => Delivery::NotYet(error.to_string()),
                Err(error @ MailError::Permanent(_)) => Delivery::Refused(error.to_string()),
                Err(error @ MailError::Unknown(_)) => Delivery::Unknown(error.to_string()),
            },
            (OutgoingMessage::Text { to, body }, _, Some(sms)) => match sms.send(&international(to), body).await {
                Ok(text) => Delivery::Sent(Some(text.id)),
                Err(SmsError::Unsubscribed) => Delivery::Stopped,
                Err(error @ (SmsError::NotSent { .. } | SmsError::Auth { .. })) => Delivery::NotYet(error.to_string()),
                Err(error @ SmsError::Rejected { .. }) => Delivery::Refused(error.to_string()),
                Err(error @ SmsError::Unknown { .. }) => Delivery::Unknown(error.to_string()),
            },
            _ => Delivery::NotYet("nothing is connected to send it".to_owned()),
        }
    }
}

impl Chasing {
    pub(crate) fn messaging(&self) -> Result<Messaging> {
        let loaded = self.in_force.get();
        let (mail, sms) = (loaded.services.mail.clone(), loaded.services.sms.clone());
        Ok(Messaging { public_url: loaded.public_url.clone().ok_or_else(not_set_up)?, mail, sms })
    }
}

pub(super) fn not_set_up() -> Error {
    Error::new(ErrorCode::SurfaceClosed, "SettleMate is not set up to send that kind of message.")
}
