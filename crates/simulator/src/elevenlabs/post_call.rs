//! Ends a call, and tells its agent's post-call webhook.

use serde_json::{Value, json};

use super::views::conversation;
use crate::books::Books;
use crate::error::ControlError;
use crate::loopback::Signer;
use crate::model::elevenlabs::{Call, CallResult, Kind, Resource, Role, Stage, post_call_webhook_id};
use crate::simulator::Simulator;

impl Simulator {
    /// Returns once the webhook has been attempted.
    pub(super) async fn finish_call(
        &self,
        id: &str,
        result: CallResult,
        lines: &[(Role, &str)],
        summary: &str,
    ) -> Result<(), ControlError> {
        self.transact(|books| {
            let now = books.clock.now();
            let call = books.calls.edit(id).ok_or_else(|| ControlError::NoSuch("call", id.to_owned()))?;
            if call.has_ended() {
                return Err(ControlError::NotPossible("the call has ended already"));
            }
            lines.iter().for_each(|(role, text)| call.add_line(*role, text, now));
            let duration_secs = if failure_reason(result).is_some() { 0 } else { call.secs_at(now) };
            call.stage = Stage::Ended { result, summary: summary.to_owned(), duration_secs };
            Ok(())
        })?;
        self.report_ending(id).await;
        Ok(())
    }

    pub(super) async fn report_ending(&self, id: &str) {
        let Some((webhook, event)) = self.transact(|books| delivery(books, books.calls.get(id)?)) else { return };
        let Some((url, secret)) = webhook.text("/webhook_url").zip(webhook.text("/secret")) else { return };
        let signer = Signer { header: "elevenlabs-signature", version: "v0", secret };
        for _ in 0..self.settings().webhook_copies {
            self.shared.client.post(url, &signer, event.to_string(), self.now()).await;
        }
    }
}

fn failure_reason(result: CallResult) -> Option<&'static str> {
    match result {
        CallResult::Answered | CallResult::Voicemail => None,
        CallResult::Busy => Some("busy"),
        CallResult::NoAnswer => Some("no-answer"),
        CallResult::Failed => Some("unknown"),
    }
}

/// None unless the call's agent has a working webhook that wants this event.
fn delivery(books: &Books, call: &Call) -> Option<(Resource, Value)> {
    let agent = books.resource(Kind::Agent, &call.agent_id)?;
    let webhook = books.resource(Kind::Webhook, post_call_webhook_id(&agent.config)?)?;
    let failure = if let Stage::Ended { result, .. } = call.stage { failure_reason(result) } else { None };
    let (subscription, kind, data) = match failure {
        Some(reason) => {
            let metadata = json!({"type": "twilio", "body": {"CallSid": call.call_sid, "To": call.to_number}});
            let data = json!({"agent_id": agent.id, "conversation_id": call.id, "failure_reason": reason, "metadata": metadata});
            ("call_initiation_failure", "call_initiation_failure", data)
        }
        None => ("transcript", "post_call_transcription", conversation(call, &call.unredacted_variables())),
    };
    let subscriptions = agent.config.pointer("/platform_settings/workspace_overrides/webhooks/events")?.as_array()?;
    let is_wanted = subscriptions.iter().any(|it| it == subscription) && webhook.config.get("is_disabled")? == false;
    let event = json!({"type": kind, "event_timestamp": books.clock.now().as_second(), "data": data});
    (is_wanted && books.settings.deliver_webhooks).then(|| (webhook.clone(), event))
}
