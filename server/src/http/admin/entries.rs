//! Money that came another way, refunds, bank statements, and a Pinch account that was already in use.

use axum::Json;
use settlemate_domain::books::{Authority, BankLine, LikelyCredits, Payment, Reversal, StatementReport};
use settlemate_domain::{Error, ErrorCode, replies};
use settlemate_engine::bank::{BANK_LINE_FILTERS, CHOOSE_COLUMNS, CONFIRM_BANK_LINE, CONFIRM_LIKELY, StatementOutcome};
use settlemate_engine::entries::{MOVE_PAYMENT, RECORD_PAYMENT, REFUND, RETURN_OVERPAYMENT, REVERSE_PAYMENT};
use settlemate_engine::shared_pinch::{PULL, PullReport};

use super::{Call, Created, Paging, Reply, Routes, paged};

pub fn routes() -> Routes {
    Routes::new("Money that came another way")
        .post("/payments", "Record a transfer, cash, a credit note or a write-off", RECORD_PAYMENT, record)
        .post("/payments/{paymentId}/reverse", "Reverse something that was recorded by hand", REVERSE_PAYMENT, reverse)
        .post("/payments/{paymentId}/refund", "Refund all or part of a payment through Pinch", REFUND, refund)
        .post("/payments/{paymentId}/move", "Move a payment to other invoices", MOVE_PAYMENT, move_payment)
        .post("/payments/{paymentId}/return", "Record that you sent an overpayment back", RETURN_OVERPAYMENT, send_back)
        .get("/payments/{paymentId}/reversals", "List a payment's refunds and reversals", &[], reversals)
        .upload("/bank/statements", "Add a bank statement, and match its credits", &[("file", true)], statement)
        .post("/bank/columns/{columnsId}", "Say what a statement's columns hold", CHOOSE_COLUMNS, columns)
        .list("/bank/lines", "List the credits from statements, latest first", BANK_LINE_FILTERS, lines)
        .post("/bank/lines/{lineId}/confirm", "Record a credit as a customer's transfer", CONFIRM_BANK_LINE, confirm)
        .post("/bank/confirm-likely", "Confirm every likely credit as it is suggested", CONFIRM_LIKELY, confirm_likely)
        .post("/bank/lines/{lineId}/dismiss", "Say that a credit pays no invoice here", &[], dismiss)
        .post("/pinch/pull", "Pull in the payers, accounts and debits that Pinch already has", PULL, pull)
        .post("/payers/{payerId}/sources/{sourceId}/confirm", "Record an authority for a pulled account", &[], vouch)
        .post("/payments/{paymentId}/set-aside", "Say that a pulled debit is not for these invoices", &[], set_aside)
}

replies! {
    struct BankLines { lines: Vec<BankLine>, #[serde(flatten)] paging: Paging }
    struct ChosenColumns { statement: Option<StatementReport> }
    struct Reversals { reversals: Vec<Reversal> }
}

async fn record(call: Call) -> Reply<Created<Json<Payment>>> {
    Ok(Created(Json(call.engine.record_payment(&call.actor, &call.arguments).await?)))
}

async fn reverse(call: Call) -> Reply<Json<Reversal>> {
    Ok(Json(call.engine.reverse_payment(&call.actor, &call.arguments).await?))
}

async fn refund(call: Call) -> Reply<Json<Reversal>> {
    Ok(Json(call.engine.refund(&call.actor, &call.arguments).await?))
}

async fn move_payment(call: Call) -> Reply<Json<Payment>> {
    Ok(Json(call.engine.move_payment(&call.actor, &call.arguments).await?))
}

async fn send_back(call: Call) -> Reply<Json<Reversal>> {
    Ok(Json(call.engine.return_overpayment(&call.actor, &call.arguments).await?))
}

async fn reversals(call: Call) -> Reply<Json<Reversals>> {
    let payment = call.engine.payment(&call.actor, call.text("paymentId")).await?;
    Ok(Json(Reversals { reversals: call.engine.reversals(&call.actor, &[payment]).await? }))
}

async fn statement(call: Call) -> Reply<Json<StatementReport>> {
    let (name, bytes) = call.files.into_iter().next().map(|file| (file.name, file.bytes)).unwrap_or_default();
    Ok(Json(added(call.engine.add_statement(&call.actor, name, bytes).await?)?))
}

fn added(outcome: StatementOutcome) -> settlemate_engine::Result<StatementReport> {
    match outcome {
        StatementOutcome::Added(report) => Ok(report),
        StatementOutcome::Unclear { columns_id, why } => Err(Error::new(
            ErrorCode::InvalidBody,
            format!("{why}\nAnswer with POST /admin/bank/columns/{columns_id}."),
        )
        .into()),
    }
}

async fn columns(call: Call) -> Reply<Json<ChosenColumns>> {
    let outcome = call.engine.choose_statement_columns(&call.actor, &call.arguments).await?;
    Ok(Json(ChosenColumns { statement: outcome.map(added).transpose()? }))
}

async fn confirm_likely(call: Call) -> Reply<Json<LikelyCredits>> {
    Ok(Json(call.engine.confirm_likely_credits(&call.actor, &call.arguments).await?))
}

async fn lines(call: Call) -> Reply<Json<BankLines>> {
    let (lines, paging) = paged(call.engine.bank_lines(&call.actor, &call.arguments).await?);
    Ok(Json(BankLines { lines, paging }))
}

async fn confirm(call: Call) -> Reply<Json<Payment>> {
    let first = call.engine.confirm_bank_line(&call.actor, &call.arguments).await?.into_iter().next();
    Ok(Json(first.ok_or_else(|| Error::not_found("payment"))?))
}

async fn dismiss(call: Call) -> Reply<Json<BankLine>> {
    Ok(Json(call.engine.dismiss_bank_line(&call.actor, &call.arguments).await?))
}

async fn pull(call: Call) -> Reply<Json<PullReport>> {
    Ok(Json(call.engine.pull_from_pinch(&call.actor, &call.arguments).await?))
}

async fn vouch(call: Call) -> Reply<Json<Authority>> {
    Ok(Json(call.engine.confirm_account(&call.actor, &call.arguments).await?))
}

async fn set_aside(call: Call) -> Reply<Json<Payment>> {
    Ok(Json(call.engine.set_payment_aside(&call.actor, &call.arguments).await?))
}
