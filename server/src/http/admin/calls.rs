//! `call`, `calls` and `target`.

use axum::Json;
use settlemate_domain::call::{CallRow, CallState};
use settlemate_domain::replies;
use settlemate_engine::{CallDetail, inputs};

use super::{Call, Created, ONE_PAYER, Paging, Reply, Routes, paged};

pub fn routes() -> Routes {
    Routes::new("Calls")
        .post("/call", "Phone a customer, if the contact rules allow it", inputs::DIAL, place)
        .list("/calls", "List calls, latest first", ONE_PAYER, list)
        .get("/calls/{callId}", "Show a call, with its transcript", &[], show)
        .get("/target", "Show the demo customer that voice requests without a token are about", &[], target)
        .post("/target", "Choose that demo customer", inputs::SET_TARGET, set_target)
}

replies! {
    struct PlacedCall {
        call_id: String,
        status: CallState,
        conversation_id: Option<String>,
        call_sid: Option<String>,
        target_payer_id: Option<String>,
    }
    struct Calls { calls: Vec<CallRow>, #[serde(flatten)] paging: Paging }
    struct Target { target_payer_id: Option<String> }
}

async fn place(call: Call) -> Reply<Created<Json<PlacedCall>>> {
    let placed = call.engine.place_call(&call.actor, &call.arguments).await?;
    Ok(Created(Json(PlacedCall {
        call_id: placed.id,
        status: placed.state,
        conversation_id: placed.conversation_id,
        call_sid: placed.call_sid,
        target_payer_id: placed.customer_id,
    })))
}

async fn list(call: Call) -> Reply<Json<Calls>> {
    let (calls, paging) = paged(call.engine.calls(&call.actor, &call.arguments).await?);
    Ok(Json(Calls { calls, paging }))
}

async fn show(call: Call) -> Reply<Json<CallDetail>> {
    Ok(Json(call.engine.call(&call.actor, call.text("callId")).await?))
}

async fn target(call: Call) -> Reply<Json<Target>> {
    Ok(Json(Target { target_payer_id: call.engine.business(&call.actor).await?.0.target_payer_id }))
}

async fn set_target(call: Call) -> Reply<Json<Target>> {
    Ok(Json(Target { target_payer_id: Some(call.engine.set_demo_target(&call.actor, &call.arguments).await?) }))
}
