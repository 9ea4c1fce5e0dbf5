//! The `send_payment_link` tool. It takes no address: a link goes only to what is on file.

use std::ops::Not;

use jiff::SignedDuration;
use settlemate_domain::chase::{Channel, Debtor, Message, MessageKind, MessageState, Sender};
use settlemate_domain::decision::check_hold;
use settlemate_domain::id::{CustomerId, MessageId};
use settlemate_domain::{Decline, DeclineReason, Error, Tool, input, replies};
use settlemate_store::Tx;

use super::Chasing;
use super::messaging::not_set_up;
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::contact::{contact_restriction, refused_channel};
use crate::ledger::{new_message, present, queue};
use crate::operation::{Operation, Route};

const TOOL: Tool = Tool::SendPaymentLink;
const REPEAT_WINDOW: SignedDuration = SignedDuration::from_mins(10);

input! {
    /// # Send a payment link
    /// Sends the customer a link to their own page, where they can pay by card or set up a plan. Use it instead of
    /// taking card or bank numbers. It goes only to the e-mail address or mobile that is on file.
    pub struct SendPaymentLink {
        /// The customer's id, from list_overdue or find_payer.
        pub payer_id: CustomerId,
        /// Leave out unless the customer has chosen.
        #[schemars(extend("enum" = Channel::WRITTEN))]
        pub channel: Option<Channel>,
    }
}

replies! {
    pub struct LinkSent {
        pub message_id: MessageId,
        pub payer_id: CustomerId,
        pub channel: Channel,
        pub status: MessageState,
        pub summary: String,
        #[serde(skip_serializing_if = "Not::not")]
        pub duplicate: bool,
    }
}

impl Operation for SendPaymentLink {
    type Area = Chasing;
    type Output = LinkSent;
    const ACCESS: Access = Access::Tool(TOOL);
    const ROUTE: Route = Route::Post("/payers/{payerId}/link");

    async fn run(self, chasing: &Chasing, attempt: &Attempt) -> Result<LinkSent> {
        let (message, duplicate) = attempt.commit(&chasing.store, self, send).await?;
        Ok(LinkSent {
            summary: format!("A payment link is on its way by {}, to the details on file.", message.channel.noun()),
            message_id: message.id,
            payer_id: present(message.customer_id)?,
            channel: message.channel,
            status: message.state,
            duplicate,
        })
    }
}

async fn send(tx: &mut Tx, attempt: &mut Attempt, link: &SendPaymentLink) -> Result<(Message, bool)> {
    let (customer, snapshot) = (attempt.customer(tx, &link.payer_id).await?, tx.snapshot().clone());
    check_hold(&customer, TOOL)?;
    // On a call the customer has asked for it, so it is part of that contact and not another.
    let call = attempt.call.clone();
    let since = call.as_ref().map_or(tx.now() - REPEAT_WINDOW, |call| call.started_at - SignedDuration::from_millis(1));
    let is_same = |sent: &Message| {
        (sent.kind, sent.agent_id.as_str()) == (MessageKind::PaymentLink, attempt.actor.id())
            && link.channel.is_none_or(|channel| channel == sent.channel)
            && !matches!(sent.state, MessageState::Withdrawn | MessageState::Failed)
    };
    if let Some(sent) = tx.messages_since(&customer.id, since).await?.into_iter().find(is_same) {
        attempt.is_a_repeat_of(&sent.id);
        return Ok((sent, true));
    }

    let debtor = tx.debtor(&customer.id, snapshot.moment).await?;
    if !customer.collectable_cents.is_positive() {
        let why = "Everything is paid or already being collected, so there is nothing to send a link for.";
        return Err(Decline::new(DeclineReason::NothingOverdue, TOOL, why).into());
    }
    let channel = choose(tx, &debtor, link.channel, call.is_some()).await?;
    if let Some(decline) = contact_restriction(&debtor, &snapshot, TOOL.as_str())?.filter(|_| call.is_none()) {
        return Err(decline.into());
    }
    let message = Message {
        agent_id: attempt.actor.id().to_owned(),
        channel,
        is_asked_for: call.is_some(),
        ..new_message(tx, MessageKind::PaymentLink, Some(&customer.id))
    };
    queue(tx, &message).await?;
    attempt.note("channel", channel.as_str());
    attempt.entry.result_id = Some(message.id.to_string());
    Ok((message, false))
}

/// Chooses a channel for the link: e-mail first, or a text on a call, since the customer has their phone in hand.
async fn choose(tx: &mut Tx, debtor: &Debtor, wanted: Option<Channel>, is_on_call: bool) -> Result<Channel> {
    let conflict = |message: &str| Error::conflict(message);
    let chasing = tx.chasing().await?;
    let mut channels = if is_on_call { vec![Channel::Sms, Channel::Email] } else { vec![Channel::Email, Channel::Sms] };
    channels.retain(|channel| wanted.is_none_or(|wanted| wanted == *channel) && chasing.can_send(*channel));
    if channels.is_empty() {
        return Err(not_set_up().into());
    }
    Sender::of(&tx.snapshot().business)
        .ok_or_else(|| conflict("A message has to say who it is from. The business has to give its name first."))?;
    channels.retain(|channel| debtor.customer.address(*channel).is_some());
    let first = *channels.first().ok_or_else(|| {
        conflict("There is nowhere on file to send that. The business has to add their e-mail address or mobile first.")
    })?;
    let allowed = channels.into_iter().find(|channel| !debtor.preferences.refuses(*channel));
    Ok(allowed.ok_or_else(|| refused_channel(first, TOOL.as_str()))?)
}
