//! `grants`.

use axum::Json;
use settlemate_domain::fields::{Field, Kind, required};
use settlemate_domain::{Cents, Grant, replies};
use settlemate_engine::{GrantWithKey, inputs};

use super::{Call, Created, Paging, Reply, Routes, paged};

const AGENT: &[Field] = &[required("agentId", Kind::Slug)];

pub fn routes() -> Routes {
    Routes::new("Grants")
        .list("/grants", "List grants", &[], list)
        .post("/grants", "Create a grant, and show its key once", inputs::CREATE_GRANT, create)
        .get("/grants/{agentId}", "Show a grant and its spend", AGENT, show)
        .patch("/grants/{agentId}", "Change a grant", inputs::UPDATE_GRANT, update)
        .post("/grants/{agentId}/key", "Replace a grant's key", AGENT, replace_key)
}

replies! {
    struct Grants { grants: Vec<Grant>, #[serde(flatten)] paging: Paging }
    struct GrantWithSpend { grant: Grant, spent_today_cents: Cents, spent_this_month_cents: Cents }
    struct ChangedGrant { grant: Grant }
}

async fn list(call: Call) -> Reply<Json<Grants>> {
    let (grants, paging) = paged(call.engine.grant_page(&call.actor, &call.arguments).await?);
    Ok(Json(Grants { grants, paging }))
}

async fn create(call: Call) -> Reply<Created<Json<GrantWithKey>>> {
    Ok(Created(Json(call.engine.create_grant(&call.actor, &call.arguments).await?)))
}

async fn show(call: Call) -> Reply<Json<GrantWithSpend>> {
    let (grant, spend) = call.engine.grant(&call.actor, call.text("agentId")).await?;
    Ok(Json(GrantWithSpend { grant, spent_today_cents: spend.today, spent_this_month_cents: spend.this_month }))
}

async fn update(call: Call) -> Reply<Json<ChangedGrant>> {
    Ok(Json(ChangedGrant { grant: call.engine.update_grant(&call.actor, &call.arguments).await? }))
}

async fn replace_key(call: Call) -> Reply<Json<GrantWithKey>> {
    Ok(Json(call.engine.replace_key(&call.actor, &call.arguments).await?))
}
