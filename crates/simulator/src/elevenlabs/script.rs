//! What the customer can say on a practice call, and the tool that each reply leads to.

use jiff::civil::Weekday;
use serde::Serialize;
use serde_json::{Value, json};

use crate::calendar::add_days;
use crate::model::elevenlabs::{Debt, Stage};

const DESCRIPTION: &str = "Overdue balance";

#[derive(Serialize)]
pub struct Choice {
    pub id: &'static str,
    pub label: &'static str,
    #[serde(skip)]
    pub action: Action,
}

pub enum Action {
    /// Gives the answer that comes with the reply.
    AnswerRightly,
    AnswerWrongly,
    DenyBeingTheCustomer,
    /// `summary` completes "The customer …" in ElevenLabs's summary of the call.
    CallTool {
        tool: &'static str,
        arguments: Value,
        summary: &'static str,
    },
    HangUp,
}

pub fn choices(stage: &Stage) -> Vec<Choice> {
    let choice = |id, label, action| Choice { id, label, action };
    match stage {
        Stage::Identifying => vec![
            choice("right_answer", "Yes, that's me. Here are my details.", Action::AnswerRightly),
            choice("wrong_answer", "I think my postcode is 0000.", Action::AnswerWrongly),
            choice("wrong_person", "You've got the wrong person.", Action::DenyBeingTheCustomer),
        ],
        Stage::Discussing(debt) => {
            let mut choices = debt.and_then(ways_to_pay).unwrap_or_default();
            choices.extend([
                flag("dispute", "I don't agree that I owe this.", "disputed the debt"),
                flag("hardship", "I've lost my job and can't afford it.", "said that they are in hardship"),
                flag("already_paid", "I've already paid that.", "said that they have already paid"),
                flag("stop_calling", "Please stop calling me.", "asked not to be called"),
                choice("hang_up", "I have to go. Goodbye.", Action::HangUp),
            ]);
            choices
        }
        Stage::Ringing | Stage::Ended { .. } | Stage::DiedOnConnecting { .. } => Vec::new(),
    }
}

fn ways_to_pay(Debt { total_overdue_cents: total, as_of: today }: Debt) -> Option<Vec<Choice>> {
    let (tomorrow, friday) = (add_days(today, 1)?, today.nth_weekday(1, Weekday::Friday).ok()?);
    let plan = |cents: i64| {
        json!({
            "totalAmountCents": cents,
            "instalments": 3,
            "frequency": "fortnightly",
            "startDate": tomorrow,
            "description": DESCRIPTION,
        })
    };
    let now = json!({"amountCents": total, "description": DESCRIPTION});
    let on_friday = json!({"amountCents": total, "date": friday, "description": DESCRIPTION});
    let promise = json!({"amountCents": total, "date": add_days(today, 3)?});
    Some(vec![
        tool("pay_now", "I'll pay it all now.", "charge_now", now, "asked to pay in full now"),
        tool("pay_friday", "Can you take it on Friday?", "schedule_payment", on_friday, "asked to pay on Friday"),
        tool("plan", "Can I pay it off over three fortnights?", "create_payment_plan", plan(total), "asked for a plan"),
        tool(
            "small_plan",
            "Could I pay just half, over three fortnights?",
            "create_payment_plan",
            plan(total / 2),
            "asked for a plan for half",
        ),
        tool(
            "transfer",
            "I'll transfer it within three days.",
            "record_promise_to_pay",
            promise,
            "promised a transfer",
        ),
    ])
}

fn flag(reason: &'static str, label: &'static str, summary: &'static str) -> Choice {
    tool(reason, label, "flag_account", json!({"reason": reason}), summary)
}

fn tool(id: &'static str, label: &'static str, tool: &'static str, arguments: Value, summary: &'static str) -> Choice {
    Choice { id, label, action: Action::CallTool { tool, arguments, summary } }
}
