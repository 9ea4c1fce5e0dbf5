//! Reads what was texted, and replies as a customer would.

use axum::http::Method;
use axum::routing::get;
use axum::{Json, Router};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde::Deserialize;
use sha1::Sha1;
use sha2::Sha256;

use crate::model::twilio::TextRecord;
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new().route("/simulator/texts", get(async |simulator: Simulator| Json(simulator.texts())).post(reply))
}

#[derive(Deserialize)]
struct Reply {
    from: String,
    body: String,
}

async fn reply(simulator: Simulator, Json(reply): Json<Reply>) -> Json<TextRecord> {
    Json(simulator.text_back(&reply.from, &reply.body).await)
}

impl Simulator {
    /// What the business has sent, oldest first.
    pub fn texts(&self) -> Vec<TextRecord> {
        self.transact(|books| books.texts.iter().filter(|text| !text.is_inbound).cloned().collect())
    }

    /// A customer's reply, to whichever sender last texted them. Returns once its webhook has been attempted.
    pub async fn text_back(&self, from: &str, body: &str) -> TextRecord {
        let text = self.transact(|books| {
            let last = books.texts.iter().rfind(|text| !text.is_inbound && text.to == from);
            let to = last.map(|text| text.from.clone()).unwrap_or_default();
            books.record_text(true, from.to_owned(), to, body.to_owned())
        });
        let settings = self.settings();
        if let Some(uri) = settings.sms_webhook.filter(|_| settings.deliver_webhooks) {
            for _ in 0..settings.webhook_copies {
                if self.deliver_text(&uri, &text).await.is_none() {
                    tracing::debug!("a text's webhook delivery failed");
                }
            }
        }
        text
    }

    async fn deliver_text(&self, uri: &str, text: &TextRecord) -> Option<()> {
        // In the order that they are signed in.
        let form = [("Body", &text.body), ("From", &text.from), ("MessageSid", &text.id), ("To", &text.to)];
        let signed = form.iter().fold(uri.to_owned(), |signed, (name, value)| signed + name + value);
        let signature = match self.settings().sms_signing_key {
            Some(key) => sign::<Hmac<Sha256>>(&key, &signed),
            None => sign::<Hmac<Sha1>>(&self.shared.sms_token.lock(), &signed),
        }?;
        let request = self.shared.client.request(Method::POST, uri)?.header("x-twilio-signature", signature);
        request.form(&form).send().await.ok()?.error_for_status().ok().map(drop)
    }
}

fn sign<M: Mac + KeyInit>(key: &str, text: &str) -> Option<String> {
    Some(BASE64_STANDARD.encode(M::new_from_slice(key.as_bytes()).ok()?.chain_update(text).finalize().into_bytes()))
}
