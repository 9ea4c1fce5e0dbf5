//! `settings`, and the demo's `seed`, `reset` and `clock`.

use axum::Json;
use settlemate_domain::books::InvoiceRow;
use settlemate_domain::business::Business;
use settlemate_domain::calendar::Moment;
use settlemate_domain::{Grant, Refusal, replies};
use settlemate_engine::inputs;

use super::{Call, Created, Reply, Routes, Shaped};

pub fn routes() -> Routes {
    Routes::new("The business")
        .get("/settings", "Show the business's settings and its clock", &[], settings)
        .patch("/settings", "Change the settings, or stop every agent", inputs::UPDATE_BUSINESS, update_settings)
        .post("/seed", "Make the demo grant and customers, except in live mode", &[], seed)
        .post("/reset", "Start the demo customers' accounts again, except in live mode", &[], reset)
        .post("/clock", "Move the business and its simulator on in time", inputs::ADVANCE_CLOCK, advance)
}

replies! {
    struct Settings { settings: Business, #[serde(flatten)] moment: Moment }
    struct Seeded {
        seeded: bool,
        grant: Grant,
        /// Only the first time.
        agent_key: Option<String>,
        payers: Vec<DemoCustomer>,
        invoices: Vec<InvoiceRow>,
        note: String,
    }
    struct Reset {
        reset: bool,
        payments_deleted: u64,
        delete_summary: Vec<DeletedDebits>,
        payers: Vec<DemoCustomer>,
        invoices: Vec<InvoiceRow>,
    }
    struct DeletedDebits { payer_id: String, deleted: u64 }
    struct DemoCustomer {
        payer_id: String,
        name: String,
        reused: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        account: Option<String>,
        /// Why they could not be given a bank account.
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<Refusal>,
    }
}

async fn settings(call: Call) -> Reply<Json<Settings>> {
    let (settings, moment) = call.engine.business(&call.actor).await?;
    Ok(Json(Settings { settings, moment }))
}

async fn update_settings(call: Call) -> Reply<Json<Settings>> {
    call.engine.update_business(&call.actor, &call.arguments).await?;
    settings(call).await
}

async fn seed(call: Call) -> Reply<Created<Shaped<Seeded>>> {
    Ok(Created(call.engine.seed(&call.actor).await?.into()))
}

async fn reset(call: Call) -> Reply<Shaped<Reset>> {
    Ok(call.engine.reset(&call.actor).await?.into())
}

async fn advance(call: Call) -> Reply<Json<Moment>> {
    Ok(Json(call.engine.advance_days(&call.actor, &call.arguments).await?))
}
