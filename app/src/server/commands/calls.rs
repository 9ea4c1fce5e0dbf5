//! Placing calls, and the settings that they follow.

use settlemate_domain::call::CallState;
use settlemate_engine::Result;
use settlemate_engine::books::customers::UpdateCustomer;
use settlemate_engine::books::settings::UpdateSettings;
use settlemate_engine::calls::dial::PlaceCall;
use settlemate_engine::calls::practice::Practise;

use super::confirming::{ConfirmWhen, agreed, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use crate::format::call_path;
use crate::forms::Outcome;

/// Places a call. A second click is refused by the contact rules, which allow one try a day.
pub async fn place(input: Input) -> Result<Outcome> {
    let call = input.run::<PlaceCall>().await?;
    let is_ringing = call.status == CallState::InProgress && !input.engine().calls.has_practice_calls();
    done_at(call_path(&call.call_id), if is_ringing { "Their phone is ringing." } else { "" })
}

pub async fn practise(input: Input) -> Result<Outcome> {
    input.run::<Practise>().await?;
    done("")
}

pub async fn choose_caller(mut input: Input) -> Result<Outcome> {
    input.clear_blanks(&["callAgentId"]);
    input.run::<UpdateSettings>().await?;
    done("That is saved.")
}

pub async fn set_identity_check(input: Input) -> Result<Outcome> {
    let question = async {
        let customer = input.engine().books.customer_details(input.actor(), &input.id("payerId")).await?;
        let consequence = "Whoever answers their phone will be told what they owe, and can agree to a debit.";
        Ok(warning("Waive the identity check?", &[("Customer", &customer.name)], consequence, "Waive it"))
    };
    let customer =
        agreed!(input, UpdateCustomer, ConfirmWhen::only_if(input.text("identityWaived") == "true"), question);
    done(if customer.identity_waived { "The identity check is waived." } else { "The agent will check who answers." })
}
