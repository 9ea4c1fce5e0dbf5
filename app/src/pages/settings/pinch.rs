//! The connection to Pinch. Its keys are settings of the server, so that they are never in the database.

use leptos::prelude::*;
use settlemate_domain::words::counted;

use crate::Values;
use crate::app_state::app_state;
use crate::components::{Badge, Card, Facts, Snippet, Tone};
use crate::format::capitalised;
use crate::forms::{ActionButton, Choice, Command, Form, Select};

const SETTINGS: &str = "PINCH_APPLICATION_ID=app_...\nPINCH_SECRET_KEY=sk_...";

pub fn card(has_keys: bool, last_heard: Option<String>) -> AnyView {
    let look = match (has_keys, &last_heard) {
        (true, Some(_)) => (Tone::Good, "Configured"),
        (true, None) => (Tone::Warning, "No answer yet"),
        (false, _) => (Tone::Warning, "Not connected"),
    };
    let mode = app_state().mode.map_or("Not known".to_owned(), |mode| capitalised(mode.as_str()));
    let facts = Values::of(&[("Mode", &mode), ("Last heard from", last_heard.as_deref().unwrap_or("Never"))]);
    let steps = (!has_keys || last_heard.is_none()).then(|| {
        view! {
            <p>
                "Get an application id and a secret key from your Pinch account. Put them in the " <code>".env"</code>
                " file where SettleMate runs, then start it again."
            </p>
            <Snippet label="Settings" text=SETTINGS />
            <p class="text-muted">
                "SettleMate uses Pinch's sandbox unless it is started with " <code>"PINCH_MODE=live"</code>
                ". Live books need a data folder of their own."
            </p>
        }
    });
    let badge = view! { <Badge look=look /> }.into_any();
    view! {
        <Card title="Pinch Payments" about="Makes the direct debits and pays you." aside=badge>
            <div class="stack">
                <Facts facts=facts />
                {steps}
                <ActionButton command=Command::CheckPinch label="Test the connection" class="button" />
            </div>
        </Card>
    }
    .into_any()
}

pub fn pull((pulled, waiting): (i64, i64)) -> AnyView {
    let progress = match (pulled, waiting) {
        (0, _) => None,
        (_, 0) => Some(format!("{} pulled in, and kept up to date.", counted(pulled, "payer"))),
        _ => Some(format!("{} pulled in. {waiting} still to read.", counted(pulled, "payer"))),
    };
    let choices =
        Choice::list(&[("false", "I will confirm each one"), ("true", "I hold one for every active agreement")]);
    view! {
        <Card
            title="Already using Pinch?"
            about="Pull in its payers, bank accounts, waiting debits and bounced payments. Nothing in Pinch is changed."
        >
            {progress.map(|text| view! { <p class="mb-4 font-medium">{text}</p> })}
            <Form command=Command::PullFromPinch button="Pull in from Pinch">
                <Select
                    name="hasAuthorities"
                    label="Direct Debit Requests"
                    choices=choices
                    hint=Some("An account is debited only once you have said that you hold its request.".to_owned())
                />
            </Form>
        </Card>
    }
    .into_any()
}
