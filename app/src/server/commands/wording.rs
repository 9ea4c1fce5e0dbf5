//! Refusals in words for a person. The engine words them for an agent, in cents and with field names.

use settlemate_domain::refusal::Issue;
use settlemate_domain::schedule::LATEST_START_DAYS;
use settlemate_domain::{Cents, DeclineReason, Error, ErrorCode, Refusal};

use super::input::CENTS;
use crate::forms::{AGREED_BY, Command, Outcome};
use crate::{Problem, Values};

pub fn refused(command: Command, refusal: Refusal) -> Outcome {
    let amount = if command == Command::StartPlan { "totalAmount" } else { "amount" };
    let issues = match &refusal {
        Refusal::Declined(decline) if decline.reason == DeclineReason::ExceedsBalance => {
            Values::of(&[(amount, &too_much(decline.figures.collectable_cents))])
        }
        Refusal::Declined(decline)
            if decline.reason == DeclineReason::AgreementNeeded && command != Command::Approve =>
        {
            // Keep the message's first sentence, which names the debit. The rest is for an agent.
            let why = decline.message.split_once(". ").map_or(decline.message.as_str(), |(first, _)| first);
            Values::of(&[(AGREED_BY, &format!("{why}. If they have, say who agreed and how."))])
        }
        Refusal::Declined(_) => Values::default(),
        Refusal::Failed(error) => field_issues(error),
    };
    let message = match &refusal {
        Refusal::Declined(decline) if matches!(command, Command::PlaceCall | Command::SendLink) => &decline.message,
        _ if command == Command::Approve
            && !refusal.is(ErrorCode::Conflict)
            && !refusal.is(ErrorCode::InternalError) =>
        {
            &format!("That did not go ahead: {}.", crate::server::activity::because(refusal.reason()))
        }
        _ if !issues.0.is_empty() => "Nothing has been done yet. Check what is marked below.",
        Refusal::Declined(decline) if decline.reason == DeclineReason::AccountOnHold => {
            "This account is on hold, so nothing was debited."
        }
        Refusal::Declined(decline) if decline.reason == DeclineReason::NoAuthority => {
            "Nothing was debited: this customer's authority does not cover it. Check its limit and its last day."
        }
        _ if refusal.is(ErrorCode::MissingEmail) => {
            "Pinch needs this customer's e-mail address before it can debit them. Add it to their details first."
        }
        _ if refusal.is(ErrorCode::IdempotencyConflict) => {
            "This form has already been sent with other details, so nothing more was done. Check what it \
             did before you start another."
        }
        _ => &refusal.to_string(),
    };
    Outcome::Refused { problem: Problem { message: message.to_owned(), ..refusal.into() }, issues }
}

fn too_much(collectable: Option<Cents>) -> String {
    match collectable.filter(|amount| amount.is_positive()) {
        Some(most) => format!("This is more than the {most} that is left to collect."),
        None => "Nothing is left to collect: it has been paid, is being collected already, or is in doubt.".to_owned(),
    }
}

fn field_issues(error: &Error) -> Values {
    match error.code {
        ErrorCode::InvalidStartDate => {
            Values::of(&[("startDate", &format!("Choose a day from today to {LATEST_START_DAYS} days ahead."))])
        }
        ErrorCode::PlanTotalMismatch => {
            let debt = error.details.as_ref().and_then(|details| details.get("overdueTotalDisplay")?.as_str());
            let debt = debt.unwrap_or("amount");
            let problem = format!("This is too far from the {debt} to be settled. Change it, or choose one invoice.");
            Values::of(&[("totalAmount", &problem)])
        }
        _ => Values(error.issues().into_iter().map(sentence).collect()),
    }
}

pub fn sentence(Issue { field, problem }: Issue) -> (String, String) {
    let sentence = match problem.as_str() {
        "is required" => "Fill this in.".to_owned(),
        _ if problem.contains("number of cents") => "Type an amount in dollars, above zero, like 150.50.".to_owned(),
        "is not an invoice here" => "No invoice here has that number.".to_owned(),
        _ if field == "invoiceIds" && (problem.contains("unpaid") || problem.contains("nothing left")) => {
            "That invoice has nothing left to pay.".to_owned()
        }
        _ => format!("This {}.", problem.replace(", as text", "")),
    };
    // An agent's id is made from its name.
    let field = if field == "agentId" { "name" } else { field.trim_end_matches(CENTS) };
    (field.to_owned(), sentence)
}
