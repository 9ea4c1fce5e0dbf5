//! `charge_now`, `schedule_payment`, `create_payment_plan` and `create_invoice`: four spellings of one money call.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;
use settlemate_domain::decision::{Ask, AskKind};
use settlemate_domain::fields::Arguments;
use settlemate_domain::schedule::{Debit, Frequency, instalments};
use settlemate_domain::{Cents, Error, Tool};

use super::receipt::describe;
use crate::money::{Instruction, Leave, MoneyArguments};
use crate::{Actor, Engine, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Shared {
    payer_id: String,
    description: String,
    source_id: Option<String>,
    #[serde(default)]
    invoice_ids: Vec<String>,
    idempotency_key: Option<String>,
    agreed_by: Option<String>,
}

impl Shared {
    fn instruction(&self, kind: AskKind, debits: Vec<Debit>, frequency: Option<Frequency>) -> Instruction<'_> {
        Instruction {
            payer_id: &self.payer_id,
            description: &self.description,
            idempotency_key: self.idempotency_key.as_deref(),
            frequency,
            is_agreed: self.agreed_by.is_some(),
            ask: Ask { kind, debits, invoice_ids: self.invoice_ids.clone(), source_id: self.source_id.clone() },
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ChargeNow {
    amount_cents: Cents,
    #[serde(flatten)]
    shared: Shared,
}

impl MoneyArguments for ChargeNow {
    const TOOL: Tool = Tool::ChargeNow;

    fn instruction(&self, today: Date) -> std::result::Result<Instruction<'_>, Error> {
        Ok(self.shared.instruction(AskKind::Charge, vec![Debit { date: today, amount: self.amount_cents }], None))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SchedulePayment {
    amount_cents: Cents,
    date: Date,
    #[serde(flatten)]
    shared: Shared,
}

impl MoneyArguments for SchedulePayment {
    const TOOL: Tool = Tool::SchedulePayment;

    fn instruction(&self, _: Date) -> std::result::Result<Instruction<'_>, Error> {
        let debit = Debit { date: self.date, amount: self.amount_cents };
        Ok(self.shared.instruction(AskKind::Scheduled, vec![debit], None))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreateInvoice {
    amount_cents: Cents,
    due_date: Date,
    #[serde(flatten)]
    shared: Shared,
}

impl MoneyArguments for CreateInvoice {
    const TOOL: Tool = Tool::CreateInvoice;

    fn instruction(&self, _: Date) -> std::result::Result<Instruction<'_>, Error> {
        let debit = Debit { date: self.due_date, amount: self.amount_cents };
        Ok(self.shared.instruction(AskKind::NewInvoice, vec![debit], None))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreatePlan {
    total_amount_cents: Cents,
    instalments: i64,
    frequency: Frequency,
    start_date: Date,
    #[serde(flatten)]
    shared: Shared,
}

impl MoneyArguments for CreatePlan {
    const TOOL: Tool = Tool::CreatePaymentPlan;

    fn instruction(&self, _: Date) -> std::result::Result<Instruction<'_>, Error> {
        let debits = instalments(self.total_amount_cents, self.instalments, self.frequency, self.start_date)?;
        Ok(self.shared.instruction(AskKind::Plan, debits, Some(self.frequency)))
    }
}

impl Engine {
    /// One of the money tools. `leave` is for when SettleMate calls it on someone's behalf.
    pub(crate) async fn collect_with(
        &self,
        actor: &Actor,
        tool: Tool,
        asked: &Arguments,
        leave: Leave,
    ) -> Result<Value> {
        describe(&match tool {
            Tool::ChargeNow => Box::pin(self.move_money::<ChargeNow>(actor, asked, leave)).await,
            Tool::SchedulePayment => Box::pin(self.move_money::<SchedulePayment>(actor, asked, leave)).await,
            Tool::CreateInvoice => Box::pin(self.move_money::<CreateInvoice>(actor, asked, leave)).await,
            Tool::CreatePaymentPlan => Box::pin(self.move_money::<CreatePlan>(actor, asked, leave)).await,
            _ => Err(Error::not_found("money tool").into()),
        }?)
    }

    /// What a repeat of this request would be told.
    pub(crate) async fn outcome_of(&self, request_id: &str) -> Result<Value> {
        describe(&self.repeat_request(request_id).await?)
    }
}
