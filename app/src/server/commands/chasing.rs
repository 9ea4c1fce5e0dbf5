//! The autopilot, templates, payment links and approvals.

use serde_json::Value;
use settlemate_domain::Error;
use settlemate_domain::chase::Step;
use settlemate_domain::words::counted;
use settlemate_engine::Result;
use settlemate_engine::chasing::account::{ExemptInvoice, ShowChase, UpdateChase};
use settlemate_engine::chasing::link::SendPaymentLink;
use settlemate_engine::chasing::settings::{ListTemplates, SaveTemplate, ShowChasing, UpdateChasing};
use settlemate_engine::collecting::approvals::{Approve, Deny, ShowApproval};

use super::confirming::{ConfirmWhen, agreed, confirmation};
use super::input::Input;
use super::outcome::done;
use crate::forms::names::STEP_FIELDS;
use crate::forms::{Command, Outcome};

pub async fn switch(input: Input) -> Result<Outcome> {
    let question = async {
        let today = input.engine().chasing.forecast(input.actor(), true).await?;
        let facts = [("Due today", &*counted(today.acts.len(), "customer"))];
        let consequence = "It starts at once, within contact hours. Make sure that the books show who has paid.";
        Ok(confirmation("Turn the autopilot on?", &facts, consequence, "Start chasing"))
    };
    let chasing = agreed!(input, UpdateChasing, ConfirmWhen::only_if(input.text("isOn") == "true"), question);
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
    input.run::<UpdateChasing>().await?;
    done("The steps are saved.")
}

pub async fn save_plan_terms(mut input: Input) -> Result<Outcome> {
    input.require(&["mostInstalments", "leastInstalment", "latestStartDays"])?;
    let before = input.caller.run(ShowChasing {}).await?;
    input.gather_changes("planFrequencies", &before.plans.plan_frequencies);
    input.run::<UpdateChasing>().await?;
    done("The terms are saved. Plans that are running stay as they are.")
}

pub async fn save_template(mut input: Input) -> Result<Outcome> {
    let shown: Vec<&str> = ["subject", "email", "sms"]
        .into_iter()
        .filter(|name| input.json::<SaveTemplate>().contains_key(*name))
        .collect();
    input.require(&shown)?;
    // Nothing was changed. Send the current e-mail text: with no field at all, the engine would reset the wording.
    if shown.is_empty() && Command::of(&input.values) == Some(Command::SaveTemplate) {
        let rows = input.caller.run(ListTemplates {}).await?.templates;
        input.set(
            "email",
            rows.into_iter().find(|row| row.kind.as_str() == input.text("kind")).map(|row| row.template.email),
        );
    }
    let row = input.run::<SaveTemplate>().await?;
    done(if row.is_edited { "Your wording is saved." } else { "The standard wording stands." })
}

pub async fn send_link(input: Input) -> Result<Outcome> {
    done(input.run::<SendPaymentLink>().await?.summary)
}

pub async fn change_chase(input: Input) -> Result<Outcome> {
    input.run::<UpdateChase>().await?;
    done("That is saved.")
}

pub async fn save_channels(mut input: Input) -> Result<Outcome> {
    let before = input.caller.run(ShowChase { payer_id: input.id("payerId") }).await?;
    input.gather_changes("refusedChannels", &before.preferences.refused_channels);
    change_chase(input).await
}

pub async fn exempt_invoice(input: Input) -> Result<Outcome> {
    input.run::<ExemptInvoice>().await?;
    done("That is saved.")
}

pub async fn approve(input: Input) -> Result<Outcome> {
    let question = async {
        let approval = input.caller.run(ShowApproval { approval_id: input.id("approvalId") }).await?;
        let facts = [("Customer", approval.customer_name.as_str()), ("Amount", &approval.amount_cents.to_string())];
        Ok(confirmation("Approve this request?", &facts, "It runs at once.", "Approve it"))
    };
    let approved = agreed!(input, Approve, ConfirmWhen::IfWarned, question);
    done(approved.result.get("summary").and_then(Value::as_str).unwrap_or_default())
}

pub async fn deny(input: Input) -> Result<Outcome> {
    input.run::<Deny>().await?;
    done("That request is denied. Nothing was debited.")
}
