//! `recovered`, `payments/status`, `audit` and `alerts`.

use serde_json::{Value, json};
use settlemate_domain::books::{PaymentState, PaymentTotal};
use settlemate_domain::page::PageRequest;
use settlemate_domain::report::Tally;

use super::{Call, Reply, listed, ok};

pub async fn recovered(call: Call) -> Reply {
    let (totals, payer_id) = call.engine.payment_totals(&call.actor, &call.arguments).await?;
    let recovered = Tally::of_payments(&totals, &[PaymentState::Settled]);
    ok(json!({
        "recoveredCents": recovered.cents,
        "recoveredDisplay": recovered.cents.to_string(),
        "count": recovered.count,
        "scope": payer_id.map_or(json!("all-scheduled"), |id| json!({ "payerId": id })),
        "source": "webhook-events",
    }))
}

pub async fn payment_statuses(call: Call) -> Reply {
    let (totals, _) = call.engine.payment_totals(&call.actor, &call.arguments).await?;
    let row = |total: &PaymentTotal| {
        json!({
            "status": total.status,
            "count": total.count,
            "totalCents": total.total_cents,
            "totalDisplay": total.total_cents.to_string(),
        })
    };
    ok(json!({
        "totalPayments": totals.iter().map(|total| total.count).sum::<i64>(),
        "statuses": totals.iter().map(row).collect::<Value>(),
    }))
}

pub async fn audit(call: Call) -> Reply {
    let page = call.engine.audit_log(&call.actor, &call.arguments).await?;
    let limit = PageRequest { limit: call.text("limit").trim().parse().ok(), cursor: None }.limit();
    listed("entries", page, json!({ "limit": limit }))
}

pub async fn alerts(call: Call) -> Reply {
    listed("alerts", call.engine.alerts(&call.actor, &call.arguments).await?, json!({}))
}

pub async fn dismiss_alert(call: Call) -> Reply {
    call.engine.dismiss_alert(&call.actor, &call.arguments).await?;
    ok(json!({ "ok": true }))
}
