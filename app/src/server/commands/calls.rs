//! Placing calls, and the settings that they follow.

use settlemate_domain::call::CallState;
use settlemate_engine::Result;

use super::confirming::{Ask, agreed, warning};
use super::{Input, done, done_at};
use crate::format::call_path;
use crate::forms::Outcome;

/// A second click is refused by the contact rules, which allow one try a day.
pub async fn place(input: Input) -> Result<Outcome> {
    let call = input.engine().place_call(input.actor(), &input.arguments).await?;
    let is_ringing = call.state == CallState::InProgress && !input.engine().has_practice_calls();
    done_at(call_path(&call.id), if is_ringing { "Their phone is ringing." } else { "" })
}

pub async fn practise(input: Input) -> Result<Outcome> {
    input.engine().practise(input.actor(), &input.arguments).await?;
    done("")
}

pub async fn choose_caller(mut input: Input) -> Result<Outcome> {
    input.clear_blanks(&["callAgentId"]);
    input.engine().update_business(input.actor(), &input.arguments).await?;
    done("That is saved.")
}

pub async fn set_identity_check(input: Input) -> Result<Outcome> {
    let question = async {
        let customer = input.engine().customer_details(input.actor(), input.text("payerId")).await?;
        let consequence = "Whoever answers their phone will be told what they owe, and can agree to a debit.";
        Ok(warning("Waive the identity check?", &[("Customer", &customer.name)], consequence, "Waive it"))
    };
    let customer = agreed!(input, update_customer, Ask::only_if(input.text("identityWaived") == "true"), question);
    done(if customer.identity_waived { "The identity check is waived." } else { "The agent will check who answers." })
}
