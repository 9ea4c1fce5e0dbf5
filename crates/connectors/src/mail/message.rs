//! Writes a message. Nothing that it is given can start a header of its own.

use lettre::Message;
use lettre::message::header::{HeaderName, HeaderValue};
use lettre::message::{Mailbox, SinglePart};
use url::Url;

/// A plain-text message to one recipient.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Email {
    /// The part of the Message-ID before the `@`: letters, digits, `.`, `_` and `-`. Keep it for a resend, so that mail
    /// programs can show one copy.
    pub id: String,
    pub to: String,
    /// Used where the configured sender has no name.
    pub from_name: Option<String>,
    pub reply_to: Option<String>,
    pub subject: String,
    pub text: String,
    /// For `List-Unsubscribe`. A POST to an `https` address must unsubscribe with no further step (RFC 8058).
    pub unsubscribe_url: Option<Url>,
}

impl Email {
    pub(super) fn to_message(&self, sender: &Mailbox) -> Result<Message, String> {
        if self.id.is_empty() || !self.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte)) {
            return Err("the message id has characters that no id has".into());
        }
        let name = sender.name.as_deref().or(self.from_name.as_deref()).map(one_line);
        let mut builder = Message::builder()
            .message_id(Some(format!("<{}@{}>", self.id, sender.email.domain())))
            .from(Mailbox::new(name, sender.email.clone()))
            .to(mailbox("recipient", &self.to)?)
            .subject(one_line(&self.subject))
            // Keeps out-of-office replies away.
            .raw_header(header("Auto-Submitted", "auto-generated"));
        if let Some(address) = &self.reply_to {
            builder = builder.reply_to(mailbox("reply-to", address)?);
        }
        if let Some(url) = &self.unsubscribe_url {
            builder = builder.raw_header(header("List-Unsubscribe", &format!("<{url}>")));
            if url.scheme() == "https" {
                builder = builder.raw_header(header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click"));
            }
        }
        builder.singlepart(SinglePart::plain(self.text.clone())).map_err(|error| error.to_string())
    }
}

fn mailbox(role: &str, address: &str) -> Result<Mailbox, String> {
    let address = address.trim().parse().map_err(|_| format!("the {role} address is not an e-mail address"))?;
    Ok(Mailbox::new(None, address))
}

fn header(name: &'static str, value: &str) -> HeaderValue {
    HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned())
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
