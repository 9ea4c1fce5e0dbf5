//! The outbox's job. A message is checked again and composed just before it is sent, and marked as sending before the
//! provider gets it, so that it goes at most once.

use jiff::SignedDuration;
use serde_json::json;
use settlemate_connectors::sms::TextStatus;
use settlemate_domain::audit::Outcome;
use settlemate_domain::books::AlertKind;
use settlemate_domain::chase::{Message, MessageState};
use settlemate_domain::id::MessageId;
use settlemate_store::{NewAuditEntry, Tx};
use url::Url;

use super::Chasing;
use super::autopilot::record_step;
use super::compose::{Composed, compose};
use super::messaging::{Delivery, OutgoingMessage};
use crate::attempt::system_entry;
use crate::background::Next;
use crate::ledger::present;
use crate::{Result, ledger};

/// Longer than any send takes. After that, the process that was sending the message is taken to have died.
const SENDING_LASTS: SignedDuration = SignedDuration::from_mins(2);
const TELL_OWNER_AFTER: SignedDuration = SignedDuration::from_hours(1);
/// When Twilio is asked whether a text that it accepted was delivered.
const CHECK_TEXT_AFTER: SignedDuration = SignedDuration::from_mins(10);

enum Turn {
    /// A message to send, with the hash of the link that it carries.
    Send(OutgoingMessage, Option<String>),
    CheckText(String),
    Rest(Next),
}

impl Chasing {
    pub(crate) async fn send_message(&self, id: &MessageId) -> Result<Next> {
        let messaging = self.messaging()?;
        let message = present(self.store.read_briefly().await?.message(id).await?)?;
        if message.state == MessageState::Queued && message.is_contact() && !self.is_caught_up().await? {
            return Ok(Next::Later);
        }
        let (key, url, has_phone) = (id.to_owned(), messaging.public_url.clone(), self.calls.has_phone());
        let turn = self.store.write(async move |tx: &mut Tx| take_turn(tx, &key, &url, has_phone).await).await?;
        let (delivery, link) = match turn {
            Turn::Rest(next) => return Ok(next),
            Turn::Send(outgoing, link) => (messaging.deliver(&outgoing).await, link),
            Turn::CheckText(text_id) => {
                let Some(sms) = &messaging.sms else { return Ok(Next::Done) };
                match sms.text(&text_id).await {
                    Ok(text) if text.is_unsubscribed() => (Delivery::Stopped, None),
                    Ok(text) if text.status == TextStatus::Failed => {
                        (Delivery::Refused("the network could not deliver it".to_owned()), None)
                    }
                    // Some networks never report delivery, so a text stands as sent unless Twilio knows otherwise.
                    _ => return Ok(Next::Done),
                }
            }
        };
        let id = id.to_owned();
        let record = async move |tx: &mut Tx| {
            let message = present(tx.message(&id).await?)?;
            conclude(tx, message, &delivery, link.as_deref()).await
        };
        self.store.write(record).await
    }
}

async fn take_turn(tx: &mut Tx, id: &MessageId, public_url: &Url, has_phone: bool) -> Result<Turn> {
    let message = present(tx.message(id).await?)?;
    let after = |wait: SignedDuration| message.sent_at.unwrap_or(message.created_at) + wait;
    Ok(match (message.state, &message.text_id) {
        (MessageState::Queued, _) => match compose(tx, &message, public_url, has_phone).await? {
            Composed::Ready { message, outgoing, link } => {
                tx.save_message(&Message { state: MessageState::Sending, sent_at: Some(tx.now()), ..*message }).await?;
                Turn::Send(outgoing, link)
            }
            Composed::NotBefore(at) => Turn::Rest(Next::At(at)),
            Composed::Withdrawn(why) => {
                finish(tx, Message { state: MessageState::Withdrawn, reason: Some(why), ..message }).await?;
                Turn::Rest(Next::Done)
            }
        },
        (MessageState::Sending, _) if tx.now() < after(SENDING_LASTS) => Turn::Rest(Next::At(after(SENDING_LASTS))),
        (MessageState::Sending, _) => {
            let delivery = Delivery::Unknown("SettleMate stopped while it was being sent".to_owned());
            Turn::Rest(conclude(tx, message, &delivery, None).await?)
        }
        (MessageState::Sent, Some(text_id)) => Turn::CheckText(text_id.clone()),
        _ => Turn::Rest(Next::Done),
    })
}

async fn conclude(tx: &mut Tx, message: Message, delivery: &Delivery, link: Option<&str>) -> Result<Next> {
    let (state, reason) = match delivery {
        Delivery::NotYet(why) if message.state == MessageState::Sending => {
            return put_back(tx, message, why, link).await;
        }
        Delivery::Sent(_) => (MessageState::Sent, None),
        Delivery::NotYet(why) | Delivery::Refused(why) => (MessageState::Failed, Some(why.clone())),
        Delivery::Stopped => (MessageState::Failed, Some("the number has replied STOP".to_owned())),
        Delivery::Unknown(why) => (MessageState::Unknown, Some(why.clone())),
    };
    if let (Some(customer_id), Some(days), MessageState::Sending) =
        (&message.customer_id, message.step_days, message.state)
    {
        record_step(tx, customer_id, days, false).await?;
    }
    let (what, by) = (message.kind.title().to_lowercase(), message.channel.noun());
    let mut text_id: Option<String> = None;
    match delivery {
        Delivery::Sent(id) => {
            text_id.clone_from(id);
            if let Some(customer_id) = message.customer_id.as_ref().filter(|_| message.kind.is_chasing()) {
                ledger::leave_note(tx, customer_id, &format!("{what} sent by {by}.")).await?;
            }
            tx.clear_alert(AlertKind::MessageFailed, message.channel.as_str()).await?;
        }
        Delivery::Stopped => tx.stop_number(present(message.recipient.as_deref())?, true).await?,
        Delivery::NotYet(why) | Delivery::Refused(why) | Delivery::Unknown(why) => {
            let news = if state == MessageState::Failed { "did not go" } else { "may not have gone" };
            let news = format!("The {what} by {by} {news}, and will not be sent again: {why}.");
            ledger::alert(tx, AlertKind::MessageFailed, &message.id, message.customer_id.as_ref(), news).await?;
        }
    }
    let next = if text_id.is_some() { Next::At(tx.now() + CHECK_TEXT_AFTER) } else { Next::Done };
    finish(tx, Message { state, reason, text_id, ..message }).await?;
    Ok(next)
}

/// Requeues a message that certainly did not go. It is checked and composed afresh next time.
async fn put_back(tx: &mut Tx, message: Message, why: &str, link: Option<&str>) -> Result<Next> {
    if let Some(token_hash) = link {
        tx.remove_link(token_hash).await?;
    }
    if tx.now() >= message.created_at + TELL_OWNER_AFTER {
        let news =
            format!("No {} has gone for an hour, and SettleMate is still trying: {why}.", message.channel.noun());
        ledger::alert(tx, AlertKind::MessageFailed, message.channel.as_str(), None, news).await?;
    }
    let reason = Some(why.to_owned());
    tx.save_message(&Message { state: MessageState::Queued, reason, sent_at: None, ..message }).await?;
    Ok(Next::Later)
}

async fn finish(tx: &mut Tx, message: Message) -> Result<()> {
    tx.save_message(&message).await?;
    let outcome = match message.state {
        MessageState::Withdrawn => Outcome::Cancelled,
        MessageState::Failed => Outcome::Error,
        MessageState::Unknown => Outcome::Processing,
        _ => Outcome::Allowed,
    };
    let params = json!({ "kind": message.kind, "channel": message.channel, "status": message.state });
    let entry = system_entry("message_status", message.customer_id.as_ref(), params);
    tx.audit(NewAuditEntry { outcome, reason: message.reason, result_id: Some(message.id.into()), ..entry });
    Ok(())
}
