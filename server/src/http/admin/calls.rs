//! `call`, `calls` and `target`.

use serde_json::json;

use super::{Call, Reply, created, listed, ok};

pub async fn place(call: Call) -> Reply {
    let placed = call.engine.place_call(&call.actor, &call.arguments).await?;
    created(json!({
        "callId": placed.id,
        "status": placed.state,
        "conversationId": placed.conversation_id,
        "callSid": placed.call_sid,
        "targetPayerId": placed.customer_id,
    }))
}

pub async fn list(call: Call) -> Reply {
    listed("calls", call.engine.calls(&call.actor, &call.arguments).await?, json!({}))
}

pub async fn show(call: Call) -> Reply {
    ok(call.engine.call(&call.actor, call.text("callId")).await?)
}

pub async fn target(call: Call) -> Reply {
    ok(json!({ "targetPayerId": call.engine.business(&call.actor).await?.0.target_payer_id }))
}

pub async fn set_target(call: Call) -> Reply {
    ok(json!({ "targetPayerId": call.engine.set_demo_target(&call.actor, &call.arguments).await? }))
}
