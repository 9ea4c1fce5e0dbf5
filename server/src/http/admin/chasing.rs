//! `chasing`, `messages` and `templates`.

use axum::Json;
use jiff::civil::Date;
use settlemate_domain::chase::{Chasing, MessageRow, Outlook, TemplateRow};
use settlemate_domain::fields::Day;
use settlemate_domain::{Tool, replies};
use settlemate_engine::results::LinkSent;
use settlemate_engine::{ChaseStanding, inputs, spec};

use super::{Call, ONE_PAYER, Paging, Reply, Routes, Shaped, paged};

pub fn routes() -> Routes {
    let link = spec(Tool::SendPaymentLink).fields;
    Routes::new("Chasing")
        .get("/chasing", "Show the autopilot's steps and the plans on offer", &[], settings)
        .patch("/chasing", "Change them, or turn the autopilot on or off", inputs::UPDATE_CHASING, update)
        .list("/chasing/preview", "List what the autopilot would do, then whom it would skip", inputs::PREVIEW, preview)
        .get("/payers/{payerId}/chasing", "Show how a customer is chased", &[], standing)
        .patch(
            "/payers/{payerId}/chasing",
            "Exempt a customer, or change how they are contacted",
            inputs::UPDATE_CHASE,
            update_chase,
        )
        .patch("/invoices/{invoiceId}/chasing", "Exempt an invoice", inputs::EXEMPT_INVOICE, exempt_invoice)
        .post("/payers/{payerId}/link", "Send a payment link, if the contact rules allow it", link, send_link)
        .list("/messages", "List e-mails and text messages, latest first", ONE_PAYER, messages)
        .get("/templates", "List every template, with a preview", &[], templates)
        .patch("/templates/{kind}", "Change a template", inputs::SAVE_TEMPLATE, save_template)
        .post(
            "/templates/{kind}/preview",
            "Preview a change without saving it",
            inputs::SAVE_TEMPLATE,
            preview_template,
        )
}

replies! {
    struct Preview {
        #[schemars(with = "Day")]
        day: Date,
        /// How many of `customers`, over all pages, have something due.
        due_count: usize,
        customers: Vec<Outlook>,
        #[serde(flatten)]
        paging: Paging,
    }
    struct Messages { messages: Vec<MessageRow>, #[serde(flatten)] paging: Paging }
    struct Templates { templates: Vec<TemplateRow> }
}

async fn settings(call: Call) -> Reply<Json<Chasing>> {
    Ok(Json(call.engine.chasing(&call.actor).await?))
}

async fn update(call: Call) -> Reply<Json<Chasing>> {
    Ok(Json(call.engine.update_chasing(&call.actor, &call.arguments).await?))
}

async fn preview(call: Call) -> Reply<Json<Preview>> {
    let (day, due_count, page) = call.engine.forecast_page(&call.actor, &call.arguments).await?;
    let (customers, paging) = paged(page);
    Ok(Json(Preview { day, due_count, customers, paging }))
}

async fn standing(call: Call) -> Reply<Json<ChaseStanding>> {
    Ok(Json(call.engine.chase_standing(&call.actor, call.text("payerId")).await?))
}

async fn update_chase(call: Call) -> Reply<Json<ChaseStanding>> {
    Ok(Json(call.engine.update_chase(&call.actor, &call.arguments).await?))
}

async fn exempt_invoice(call: Call) -> Reply<Json<ChaseStanding>> {
    Ok(Json(call.engine.exempt_invoice(&call.actor, &call.arguments).await?))
}

async fn send_link(call: Call) -> Reply<Shaped<LinkSent>> {
    Ok(call.engine.call_tool(&call.actor, Tool::SendPaymentLink, call.arguments).await?.into())
}

async fn messages(call: Call) -> Reply<Json<Messages>> {
    let (messages, paging) = paged(call.engine.messages(&call.actor, &call.arguments).await?);
    Ok(Json(Messages { messages, paging }))
}

async fn templates(call: Call) -> Reply<Json<Templates>> {
    Ok(Json(Templates { templates: call.engine.templates(&call.actor).await? }))
}

async fn save_template(call: Call) -> Reply<Json<TemplateRow>> {
    Ok(Json(call.engine.save_template(&call.actor, &call.arguments).await?))
}

async fn preview_template(call: Call) -> Reply<Json<TemplateRow>> {
    Ok(Json(call.engine.preview_template(&call.actor, &call.arguments).await?))
}
