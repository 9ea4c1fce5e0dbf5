//! Queueing a message, in the transaction that causes it. Its text is composed when it is sent.

use settlemate_domain::audit::SYSTEM;
use settlemate_domain::chase::{Channel, Message, MessageKind, MessageState};
use settlemate_domain::id::CustomerId;
use settlemate_store::{JobKind, Tx};

use super::present;
use crate::Result;
use crate::ids::new_id;

pub(crate) fn new_message(tx: &Tx, kind: MessageKind, customer_id: Option<&CustomerId>) -> Message {
    Message {
        id: new_id("msg"),
        customer_id: customer_id.cloned(),
        agent_id: SYSTEM.to_owned(),
        kind,
        channel: Channel::Email,
        about: None,
        is_asked_for: false,
        step_days: None,
        state: MessageState::Queued,
        reason: None,
        recipient: None,
        subject: None,
        body: None,
        text_id: None,
        created_at: tx.now(),
        sent_at: None,
    }
}

pub(crate) async fn queue(tx: &mut Tx, message: &Message) -> Result<()> {
    tx.add_message(message).await?;
    let kind = if message.is_contact() { JobKind::SendReminder } else { JobKind::SendMessage };
    Ok(tx.enqueue(kind, &message.id, message.created_at, None).await?)
}

/// Queues a receipt or a confirmation, once, if there is a way to e-mail it.
pub(crate) async fn notify(
    tx: &mut Tx,
    kind: MessageKind,
    customer_id: &CustomerId,
    about: &str,
    is_asked_for: bool,
) -> Result<()> {
    if !tx.chasing().await?.has_mail
        || present(tx.customer(customer_id).await?)?.email.is_none()
        || tx.message_about(kind, about).await?.is_some()
    {
        return Ok(());
    }
    let message = Message { about: Some(about.to_owned()), is_asked_for, ..new_message(tx, kind, Some(customer_id)) };
    queue(tx, &message).await
}
