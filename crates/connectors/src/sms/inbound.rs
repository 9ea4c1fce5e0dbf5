//! Replies from customers: Twilio's webhook, and the words that stop and restart texts.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use secrecy::ExposeSecret;
use sha1::Sha1;
use sha2::Sha256;
use url::{Position, Url};

use super::Sms;

pub const SIGNATURE_HEADER: &str = "x-twilio-signature";

/// A text from a customer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InboundText {
    /// The same whether the text was delivered or polled. A signature never expires, so act on each id once.
    pub id: String,
    pub from: String,
    pub body: String,
    pub at: Timestamp,
}

/// A reply that stops or restarts texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Stop,
    Start,
}

impl InboundText {
    /// Wider than Twilio's rule for stopping ("please stop" counts), and narrower for restarting ("yes" does not).
    pub fn keyword(&self) -> Option<Keyword> {
        let body = self.body.to_lowercase();
        let words: Vec<&str> =
            body.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        match words.as_slice() {
            ["start" | "unstop"] => Some(Keyword::Start),
            ["cancel" | "end" | "quit" | "revoke"] | ["opt", "out"] => Some(Keyword::Stop),
            words => {
                let stops = |word: &&str| matches!(*word, "stop" | "stopall" | "unsubscribe" | "optout");
                words.iter().any(stops).then_some(Keyword::Stop)
            }
        }
    }
}

impl Sms {
    /// The text in a webhook's form, if Twilio signed it. `url` is the public address that Twilio was given, query
    /// included. The form has no time in it, so the text is dated `now`.
    pub fn verified_text(&self, url: &Url, signature: &str, form: &[u8], now: Timestamp) -> Option<InboundText> {
        let mut keys = std::iter::once(&self.auth_token).chain(&self.signing_key).map(ExposeSecret::expose_secret);
        if !keys.any(|key| {
            is_signed::<Hmac<Sha1>>(key, url, signature, form) || is_signed::<Hmac<Sha256>>(key, url, signature, form)
        }) {
            return None;
        }
        let field =
            |name| url::form_urlencoded::parse(form).find(|(key, _)| key == name).map(|(_, it)| it.into_owned());
        Some(InboundText { id: field("MessageSid")?, from: field("From")?, body: field("Body")?, at: now })
    }
}

/// An HMAC of the URL, then each name and value in order. Twilio signs some URLs with a port and some without.
fn is_signed<M: Mac + KeyInit + Clone>(token: &str, url: &Url, signature: &str, form: &[u8]) -> bool {
    let (Ok(tag), Ok(mac)) = (BASE64_STANDARD.decode(signature.trim()), M::new_from_slice(token.as_bytes())) else {
        return false;
    };
    let fields: BTreeSet<_> = url::form_urlencoded::parse(form).collect();
    let port = url.port_or_known_default().map(|port| format!(":{port}")).unwrap_or_default();
    ["", &port].into_iter().any(|port| {
        let mut mac = mac.clone().chain_update(&url[..Position::AfterHost]).chain_update(port);
        mac.update(url[Position::BeforePath..].as_bytes());
        for (name, value) in &fields {
            mac.update(name.as_bytes());
            mac.update(value.as_bytes());
        }
        mac.verify_slice(&tag).is_ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example is the one that Twilio's own libraries test with.
    #[test]
    fn twilios_example_verifies_and_nothing_near_it_does() {
        let form = "To=%2B18005551212&CallSid=CA1234567890ABCDE&Digits=1234&From=%2B14158675309&Caller=%2B14158675309";
        let verifies = |token, url: &str, form: &str| {
            is_signed::<Hmac<Sha1>>(token, &url.parse().unwrap(), "RSOYDt4T1cUTdK1PDd93/VVr8B8=", form.as_bytes())
        };
        let url = "https://mycompany.com/myapp.php?foo=1&bar=2";
        assert!(verifies("12345", url, form));
        assert!(verifies("12345", &url.replace(".com", ".com:8443"), form));
        assert!(!verifies("12346", url, form));
        assert!(!verifies("12345", &url.replace("bar=2", "bar=3"), form));
        assert!(!verifies("12345", url, &format!("{form}&Body=START")));
    }

    #[test]
    fn stopping_is_easy_and_restarting_is_deliberate() {
        let keyword = |body: &str| {
            InboundText { id: String::new(), from: String::new(), body: body.into(), at: Timestamp::MIN }.keyword()
        };
        for body in ["STOP", " stop. ", "Please stop texting me", "Opt-out", "QUIT", "unsubscribe"] {
            assert_eq!(keyword(body), Some(Keyword::Stop), "{body}");
        }
        assert_eq!([keyword("Start"), keyword("UNSTOP")], [Some(Keyword::Start); 2]);
        for body in ["yes", "I can start on Friday", "end of the month", "unstoppable", ""] {
            assert_eq!(keyword(body), None, "{body}");
        }
    }
}
