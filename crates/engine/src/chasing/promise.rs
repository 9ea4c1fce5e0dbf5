//! The `record_promise_to_pay` tool, which notes that a customer will pay another way by a given day.

use std::ops::Not;

use jiff::civil::Date;
use settlemate_domain::calendar::long_date;
use settlemate_domain::call::Promise;
use settlemate_domain::decision::{DebitRequest, DebitRequestKind, check_hold, check_promise};
use settlemate_domain::id::CustomerId;
use settlemate_domain::json::Day;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Tool, input, replies};
use settlemate_store::Tx;

use super::Chasing;
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::ids::new_id;
use crate::operation::{Hints, Operation};

input! {
    /// # Record a promise to pay
    /// Notes that a customer will pay another way, such as by bank transfer, by a given day. It debits nothing.
    pub struct RecordPromiseToPay {
        /// The customer's id, from list_overdue or find_payer.
        pub payer_id: CustomerId,
        /// Australian cents. Leave out for all that is overdue.
        pub amount_cents: Option<Cents>,
        /// The day that they will pay by, YYYY-MM-DD, from today to 60 days ahead.
        #[schemars(with = "Day")]
        pub date: Date,
    }
}

replies! {
    pub struct Promised {
        pub promise_id: String,
        pub payer_id: CustomerId,
        pub amount_cents: Cents,
        pub amount_display: String,
        #[schemars(with = "Day")]
        pub date: Date,
        pub summary: String,
        #[serde(skip_serializing_if = "Not::not")]
        pub duplicate: bool,
    }
}

impl Operation for RecordPromiseToPay {
    type Area = Chasing;
    type Output = Promised;
    const ACCESS: Access = Access::Tool(Tool::RecordPromiseToPay);
    const HINTS: Hints = Hints::NOTES;

    async fn run(self, chasing: &Chasing, attempt: &Attempt) -> Result<Promised> {
        let (promise, is_repeat) = attempt.commit(&chasing.store, self, record).await?;
        let (amount, date) = (promise.amount_cents, promise.due_date);
        Ok(Promised {
            promise_id: promise.id,
            payer_id: promise.customer_id,
            amount_cents: amount,
            amount_display: amount.to_string(),
            date,
            summary: format!("It is noted that {amount} will be paid by {}. Nothing will be debited.", long_date(date)),
            duplicate: is_repeat,
        })
    }
}

async fn record(tx: &mut Tx, attempt: &mut Attempt, said: &RecordPromiseToPay) -> Result<(Promise, bool)> {
    let (customer, today) = (attempt.customer(tx, &said.payer_id).await?, tx.today());
    let (overdue, _) = tx.overdue_of(&customer.id, today).await?;
    let amount = said.amount_cents.unwrap_or(overdue);
    attempt.entry.amount_cents = amount;
    let debits = vec![Debit { date: said.date, amount }];
    DebitRequest { kind: DebitRequestKind::Scheduled, debits, invoice_ids: Vec::new(), source_id: None }
        .check_dates(today)?;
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
    let note = format!("the customer promised to pay {amount} by {}.", long_date(said.date));
    crate::ledger::leave_note(tx, &promise.customer_id, &note).await?;
    attempt.entry.result_id = Some(promise.id.clone());
    Ok((promise, false))
}
