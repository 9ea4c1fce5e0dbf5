//! The autopilot, templates, payment links and approvals.

use serde_json::Value;
use settlemate_domain::chase::Step;
use settlemate_domain::fields::arguments;
use settlemate_domain::words::counted;
use settlemate_domain::{Error, Tool};
use settlemate_engine::Result;

use super::confirming::{Ask, agreed, confirmation};
use super::{Input, done, summary};
use crate::forms::{Command, Outcome};
use crate::pages::chasing::STEP_FIELDS;

pub async fn switch(input: Input) -> Result<Outcome> {
    let question = async {
        let today = input.engine().forecast(input.actor(), &arguments(serde_json::json!({ "day": "today" }))).await?;
        let facts = [("Due today", &*counted(today.acts.len(), "customer"))];
        let consequence = "It starts at once, within contact hours. Make sure that the books show who has paid.";
        Ok(confirmation("Turn the autopilot on?", &facts, consequence, "Start chasing"))
    };
    let chasing = agreed!(input, update_chasing, Ask::only_if(input.text("isOn") == "true"), question);
    done(if chasing.is_on { "The autopilot is on." } else { "The autopilot is off. Its waiting messages will not go." })
}

pub async fn save_steps(mut input: Input) -> Result<Outcome> {
    input.require(&["handOverDays", "minimum"])?;
    let mut steps: Vec<Step> = Vec::new();
    for (_, channel, days) in STEP_FIELDS.into_iter().filter(|(_, channel, _)| !input.text(channel).is_empty()) {
        let step = Step::read(&format!("{}@{}", input.text(channel), input.text(days)));
        let step = step.filter(|step| steps.iter().all(|other| other.days != step.days));
        steps
            .push(step.ok_or_else(|| Error::invalid_field(days, "must be from 1 to 365, and unlike the other steps"))?);
    }
    if STEP_FIELDS.into_iter().any(|(_, channel, days)| input.is_changed(channel) || input.is_changed(days)) {
        input.set("steps", steps.into_iter().map(String::from).collect::<Value>());
    }
    for option in ["retriesDebits", "sendsMorningEmail"] {
        input.set(option, input.new_tick("options", option));
    }
    input.engine().update_chasing(input.actor(), &input.arguments).await?;
    done("The steps are saved.")
}

pub async fn save_plan_terms(mut input: Input) -> Result<Outcome> {
    input.require(&["mostInstalments", "leastInstalment", "latestStartDays"])?;
    let before = input.engine().chasing(input.actor()).await?;
    input.gather_changes("planFrequencies", &before.plans.plan_frequencies);
    input.engine().update_chasing(input.actor(), &input.arguments).await?;
    done("The terms are saved. Plans that are running stay as they are.")
}

pub async fn save_template(mut input: Input) -> Result<Outcome> {
    let shown: Vec<&str> =
        ["subject", "email", "sms"].into_iter().filter(|name| input.arguments.contains_key(*name)).collect();
    input.require(&shown)?;
    // With no field at all, the engine would go back to the standard wording.
    if shown.is_empty() && Command::of(&input.values) == Some(Command::SaveTemplate) {
        let rows = input.engine().templates(input.actor()).await?;
        input.set(
            "email",
            rows.into_iter().find(|row| row.kind.as_str() == input.text("kind")).map(|row| row.template.email),
        );
    }
    let row = input.engine().save_template(input.actor(), &input.arguments).await?;
    done(if row.is_edited { "Your wording is saved." } else { "The standard wording stands." })
}

pub async fn send_link(input: Input) -> Result<Outcome> {
    done(summary(&input.engine().call_tool(input.actor(), Tool::SendPaymentLink, input.arguments.clone()).await?))
}

pub async fn change_chase(input: Input) -> Result<Outcome> {
    input.engine().update_chase(input.actor(), &input.arguments).await?;
    done("That is saved.")
}

pub async fn save_channels(mut input: Input) -> Result<Outcome> {
    let before = input.engine().chase_standing(input.actor(), input.text("payerId")).await?;
    input.gather_changes("refusedChannels", &before.preferences.refused_channels);
    change_chase(input).await
}

pub async fn exempt_invoice(input: Input) -> Result<Outcome> {
    input.engine().exempt_invoice(input.actor(), &input.arguments).await?;
    done("That is saved.")
}

pub async fn approve(input: Input) -> Result<Outcome> {
    let question = async {
        let approval = input.engine().approval(input.actor(), input.text("approvalId")).await?;
        let facts = [("Customer", approval.customer_name.as_str()), ("Amount", &approval.amount_cents.to_string())];
        Ok(confirmation("Approve this request?", &facts, "It runs at once.", "Approve it"))
    };
    done(summary(&agreed!(input, approve, Ask::IfWarned, question)))
}

pub async fn deny(input: Input) -> Result<Outcome> {
    input.engine().deny(input.actor(), &input.arguments).await?;
    done("That request is denied. Nothing was debited.")
}
