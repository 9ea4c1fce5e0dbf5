//! `grants`.

use serde_json::json;

use super::{Call, Reply, created, listed, ok};

pub async fn list(call: Call) -> Reply {
    listed("grants", call.engine.grant_page(&call.actor, &call.arguments).await?, json!({}))
}

pub async fn create(call: Call) -> Reply {
    created(call.engine.create_grant(&call.actor, &call.arguments).await?)
}

pub async fn show(call: Call) -> Reply {
    let (grant, spend) = call.engine.grant(&call.actor, call.text("agentId")).await?;
    ok(json!({ "grant": grant, "spentTodayCents": spend.today, "spentThisMonthCents": spend.this_month }))
}

pub async fn update(call: Call) -> Reply {
    ok(json!({ "grant": call.engine.update_grant(&call.actor, &call.arguments).await? }))
}

pub async fn replace_key(call: Call) -> Reply {
    ok(call.engine.replace_key(&call.actor, &call.arguments).await?)
}
