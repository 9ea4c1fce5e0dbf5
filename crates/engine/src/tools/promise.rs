//! `record_promise_to_pay`.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_domain::calendar::long_date;
use settlemate_domain::call::Promise;
use settlemate_domain::decision::{Ask, AskKind, check_hold, check_promise};
use settlemate_domain::fields::Arguments;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Tool};
use settlemate_store::Tx;

use super::results::Promised;
use crate::attempt::{Action, Attempt};
use crate::ids::new_id;
use crate::{Actor, Engine, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RecordPromise {
    payer_id: String,
    amount_cents: Option<Cents>,
    date: Date,
}

impl Engine {
    pub(super) async fn record_promise(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let (promise, is_repeat) =
            self.attempt(actor, Action::Tool(Tool::RecordPromiseToPay), arguments, record).await?;
        let (amount, date) = (promise.amount_cents, promise.due_date);
        Ok(json!(Promised {
            promise_id: promise.id,
            payer_id: promise.customer_id,
            amount_cents: amount,
            amount_display: amount.to_string(),
            date,
            summary: format!("It is noted that {amount} will be paid by {}. Nothing will be debited.", long_date(date)),
            duplicate: is_repeat,
        }))
    }
}

async fn record(tx: &mut Tx, attempt: &mut Attempt, said: &RecordPromise) -> Result<(Promise, bool)> {
    let (customer, today) = (attempt.customer(tx, &said.payer_id).await?, tx.today());
    let (overdue, _) = tx.overdue_of(&customer.id, today).await?;
    let amount = said.amount_cents.unwrap_or(overdue);
    attempt.entry.amount_cents = amount;
    let debits = vec![Debit { date: said.date, amount }];
    Ask { kind: AskKind::Scheduled, debits, invoice_ids: Vec::new(), source_id: None }.check_dates(today)?;
    check_hold(&customer, Tool::RecordPromiseToPay)?;
    check_promise(&customer, amount)?;

    let latest = tx.latest_promise(&customer.id).await?;
    if let Some(same) = latest.filter(|latest| (latest.amount_cents, latest.due_date) == (amount, said.date)) {
        attempt.is_a_repeat_of(&same.id);
        return Ok((same, true));
    }
    let promise = Promise {
        id: new_id("promise"),
        customer_id: customer.id,
        amount_cents: amount,
        due_date: said.date,
        created_at: tx.now(),
    };
    tx.add_promise(&promise).await?;
    attempt.entry.result_id = Some(promise.id.clone());
    Ok((promise, false))
}
