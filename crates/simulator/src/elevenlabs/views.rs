//! A call as ElevenLabs writes it, in replies and in the post-call webhook.

use serde_json::{Map, Value, json};

use crate::model::elevenlabs::{Call, CallResult, Stage};

pub fn status(call: &Call) -> &'static str {
    match call.stage {
        Stage::Ringing => "initiated",
        Stage::Identifying | Stage::Discussing(_) => "in-progress",
        Stage::Ended { result: CallResult::Busy | CallResult::NoAnswer | CallResult::Failed, .. } => "failed",
        Stage::Ended { .. } | Stage::DiedOnConnecting { .. } => "done",
    }
}

pub fn conversation(call: &Call, variables: &Map<String, Value>) -> Value {
    let (result, summary, duration_secs, error) = match &call.stage {
        Stage::Ended { result, summary, duration_secs } => (Some(*result), Some(summary), *duration_secs, None),
        Stage::DiedOnConnecting { reason } => (Some(CallResult::Answered), None, 0, Some(reason)),
        _ => (None, None, 0, None),
    };
    json!({
        "agent_id": call.agent_id,
        "conversation_id": call.id,
        "status": status(call),
        "transcript": call.transcript,
        "metadata": {
            "start_time_unix_secs": call.started_at.as_second(),
            "call_duration_secs": duration_secs,
            "termination_reason": error.map_or("", String::as_str),
            "error": error.map(|reason| json!({"code": 1008, "reason": reason})),
            "phone_call": {
                "type": "twilio",
                "direction": "outbound",
                "phone_number_id": call.phone_number_id,
                "external_number": call.to_number,
                "call_sid": call.call_sid,
                "call_result": result,
            },
        },
        "analysis": summary.map(|summary| json!({"call_successful": "unknown", "transcript_summary": summary})),
        "conversation_initiation_client_data": {"dynamic_variables": variables},
    })
}
