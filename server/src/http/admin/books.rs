//! `payers`, `authorities`, `invoices`, `payments` and `plans`.

use serde_json::json;
use settlemate_domain::Tool;

use super::{Call, Reply, created, listed, ok};

pub async fn payers(call: Call) -> Reply {
    listed("payers", call.engine.customers(&call.actor, &call.arguments).await?, json!({}))
}

pub async fn create_payer(call: Call) -> Reply {
    created(call.engine.create_customer(&call.actor, &call.arguments).await?)
}

pub async fn payer(call: Call) -> Reply {
    ok(call.engine.customer(&call.actor, call.text("payerId")).await?)
}

pub async fn update_payer(call: Call) -> Reply {
    ok(call.engine.update_customer(&call.actor, &call.arguments).await?)
}

pub async fn payments(call: Call) -> Reply {
    listed("payments", call.engine.payments(&call.actor, &call.arguments).await?, json!({}))
}

pub async fn record_authority(call: Call) -> Reply {
    created(call.engine.record_authority(&call.actor, &call.arguments).await?)
}

pub async fn withdraw_authority(call: Call) -> Reply {
    ok(call.engine.withdraw_authority(&call.actor, &call.arguments).await?)
}

pub async fn invoices(call: Call) -> Reply {
    let (page, totals) = call.engine.invoices(&call.actor, &call.arguments).await?;
    let totals = json!({
        "totalBalanceCents": totals.balance_cents,
        "totalBalanceDisplay": totals.balance_cents.to_string(),
        "totalCollectableCents": totals.collectable_cents,
    });
    listed("invoices", page, totals)
}

pub async fn raise_invoice(call: Call) -> Reply {
    let invoice = call.engine.raise_invoice(&call.actor, &call.arguments).await?;
    created(json!({ "invoiceId": invoice.invoice_id, "invoice": invoice }))
}

pub async fn void_invoice(call: Call) -> Reply {
    ok(json!({ "invoice": call.engine.void_invoice(&call.actor, &call.arguments).await? }))
}

pub async fn cancel_payment(call: Call) -> Reply {
    ok(call.engine.cancel_payment(&call.actor, &call.arguments).await?)
}

pub async fn cancel_plan(call: Call) -> Reply {
    ok(call.engine.call_tool(&call.actor, Tool::CancelPaymentPlan, call.arguments).await?)
}
