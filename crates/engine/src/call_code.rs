//! The code that proves who is on a call. A neighbour can know a postcode, but cannot read the customer's messages.

use settlemate_domain::call::Call;
use settlemate_domain::chase::{Channel, Message, MessageKind};
use settlemate_domain::id::CallId;
use settlemate_domain::{Decline, DeclineReason, Tool};
use settlemate_store::Tx;

use crate::Result;
use crate::ids::{digest, new_secret};
use crate::ledger::{new_message, present, queue};

/// Sends the call's code to the details on file, once, and returns what to tell the caller.
pub(crate) async fn ask_for_code(tx: &mut Tx, call: &Call, tool: Tool) -> Result<Decline> {
    let (customer_id, moment) = (present(call.customer_id.as_ref())?, tx.snapshot().moment);
    let (debtor, chasing) = (tx.debtor(customer_id, moment).await?, tx.chasing().await?);
    let is_open = |channel: &Channel| chasing.can_send(*channel) && debtor.address(*channel).is_some();
    let Some(channel) = [Channel::Sms, Channel::Email].into_iter().find(is_open) else {
        let why = "Before I arrange a payment I have to send you a code, and I have nowhere to send it. Please contact \
                   the business directly.";
        return Ok(Decline::new(DeclineReason::CodeNeeded, tool, why));
    };
    if tx.message_about(MessageKind::Code, &call.id).await?.is_none() {
        let blank = new_message(tx, MessageKind::Code, Some(customer_id));
        queue(tx, &Message { channel, about: Some(call.id.to_string()), is_asked_for: true, ..blank }).await?;
    }
    let why = format!(
        "Before I arrange a payment, I am sending a six-digit code by {} to the details on file. Please read it to me.",
        channel.noun()
    );
    Ok(Decline::new(DeclineReason::CodeNeeded, tool, why))
}

/// Makes a call's six-digit code. It is made only as its message is sent, so that nothing but its hash is stored.
pub(crate) async fn new_code(tx: &mut Tx, call_id: &CallId) -> Result<String> {
    let random = u64::from_str_radix(present(digest(&new_secret("")).get(..15))?, 16).unwrap_or_default();
    let code = format!("{:06}", random % 1_000_000);
    tx.set_call_code(call_id, &code_hash(call_id, &code)).await?;
    Ok(code)
}

pub(crate) fn code_hash(call_id: &CallId, code: &str) -> String {
    digest(&format!("{call_id} {}", code.replace(|character: char| !character.is_ascii_digit(), "")))
}
