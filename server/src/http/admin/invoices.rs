//! `invoices`, `payments` and `plans`.

use axum::Json;
use jiff::civil::Date;
use settlemate_domain::ageing::{AgedCustomer, AgedDebt};
use settlemate_domain::books::{InvoiceRow, Payment};
use settlemate_domain::fields::Day;
use settlemate_domain::{Cents, Tool, replies};
use settlemate_engine::inputs;
use settlemate_engine::results::PlanCancelled;

use super::{Call, Created, Paging, Reply, Routes, Shaped, paged};

pub fn routes() -> Routes {
    Routes::new("Invoices and payments")
        .list("/invoices", "List invoices, oldest first", inputs::INVOICE_FILTERS, list)
        .get("/aged-receivables", "What each customer owed at the end of a day, by age", inputs::AGEING, aged)
        .post("/invoices", "Record a debt, and debit nothing", inputs::RAISE_INVOICE, raise)
        .patch(
            "/invoices/{invoiceId}",
            "Change an invoice's amount, due date, number or description",
            inputs::AMEND_INVOICE,
            amend,
        )
        .post("/invoices/{invoiceId}/void", "Void an invoice, and stop its debits", &[], void)
        .list("/payers/{payerId}/payments", "List a customer's payments, latest first", &[], payments)
        .post("/payments/{paymentId}/cancel", "Cancel a debit that is waiting", &[], cancel_payment)
        .post("/plans/{subscriptionId}/cancel", "Cancel a plan, by either of its ids", &[], cancel_plan)
}

replies! {
    struct Invoices {
        invoices: Vec<InvoiceRow>,
        #[serde(flatten)]
        paging: Paging,
        total_balance_cents: Cents,
        total_balance_display: String,
        total_collectable_cents: Cents,
    }
    struct Aged { #[schemars(with = "Day")] as_at: Date, customers: Vec<AgedCustomer>, total: AgedDebt }
    struct RaisedInvoice { invoice_id: String, invoice: InvoiceRow }
    struct ChangedInvoice { invoice: InvoiceRow }
    struct Payments { payments: Vec<Payment>, #[serde(flatten)] paging: Paging }
}

async fn list(call: Call) -> Reply<Json<Invoices>> {
    let (page, totals) = call.engine.invoices(&call.actor, &call.arguments).await?;
    let (invoices, paging) = paged(page);
    Ok(Json(Invoices {
        invoices,
        paging,
        total_balance_cents: totals.balance_cents,
        total_balance_display: totals.balance_cents.to_string(),
        total_collectable_cents: totals.collectable_cents,
    }))
}

async fn aged(call: Call) -> Reply<Json<Aged>> {
    let report = call.engine.aged_receivables(&call.actor, &call.arguments).await?;
    Ok(Json(Aged { as_at: report.as_at, customers: report.customers, total: report.total }))
}

async fn raise(call: Call) -> Reply<Created<Json<RaisedInvoice>>> {
    let invoice = call.engine.raise_invoice(&call.actor, &call.arguments).await?;
    Ok(Created(Json(RaisedInvoice { invoice_id: invoice.invoice_id.clone(), invoice })))
}

async fn amend(call: Call) -> Reply<Json<ChangedInvoice>> {
    Ok(Json(ChangedInvoice { invoice: call.engine.amend_invoice(&call.actor, &call.arguments).await? }))
}

async fn void(call: Call) -> Reply<Json<ChangedInvoice>> {
    Ok(Json(ChangedInvoice { invoice: call.engine.void_invoice(&call.actor, &call.arguments).await? }))
}

async fn payments(call: Call) -> Reply<Json<Payments>> {
    let (payments, paging) = paged(call.engine.payments(&call.actor, &call.arguments).await?);
    Ok(Json(Payments { payments, paging }))
}

async fn cancel_payment(call: Call) -> Reply<Json<Payment>> {
    Ok(Json(call.engine.cancel_payment(&call.actor, &call.arguments).await?))
}

async fn cancel_plan(call: Call) -> Reply<Shaped<PlanCancelled>> {
    Ok(call.engine.call_tool(&call.actor, Tool::CancelPaymentPlan, call.arguments).await?.into())
}
