//! The Go live tab: the way out of the sandbox, whether real debits are on, and the contract suite's last results.

use leptos::prelude::*;
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::contract::{ContractCheck, Verdict, summary};

use super::connections::PinchKeys;
use crate::OWN_SIGN_IN_PATH;
use crate::app_state::app_state;
use crate::components::{Badge, Callout, Card, Facts, Snippet, Tone};
use crate::forms::{Command, Form};
use crate::values::Values;

fn line(ContractCheck { name, verdict, detail, .. }: ContractCheck) -> impl IntoView {
    let look = match verdict {
        Verdict::Holds => (Tone::Good, "Holds"),
        Verdict::Fails => (Tone::Bad, "Fails"),
        Verdict::Skipped => (Tone::Plain, "Skipped"),
    };
    view! {
        <li class="flex items-start justify-between gap-4">
            <div class="min-w-0">
                <p class="font-medium">{name}</p>
                <p class="text-small text-muted wrap-anywhere">{detail}</p>
            </div>
            <Badge look=look />
        </li>
    }
}

fn leaving_the_sandbox(is_rehearsal: bool) -> AnyView {
    let has_second_factor = app_state().viewer.get_untracked().is_some_and(|viewer| viewer.has_second_factor);
    let next = if has_second_factor || !app_state().may(Command::GoLive) {
        view! { <Form command=Command::GoLive button="Start live books"><PinchKeys /></Form> }.into_any()
    } else {
        view! {
            <Callout tone=Tone::Warning text="First, protect your sign-in with an authenticator app.">
                <a class="button button-small" href=OWN_SIGN_IN_PATH>"Add one"</a>
            </Callout>
        }
        .into_any()
    };
    let about = if is_rehearsal {
        "On the simulator this is a rehearsal: the new books are simulated too."
    } else {
        "With Pinch's live keys, you get new books for real money."
    };
    view! {
        <Card title="Leave the sandbox" about=about>
            <ul class="mb-5 grid list-disc gap-1.5 pl-5">
                <li>"You keep your people, business details, reminder steps and wording, and e-mail, texts and calls."</li>
                <li>"Test customers, invoices, payments and agents stay behind. Link Xero or import again afterwards."</li>
                <li>"Nothing is debited until you then turn on real debits, and the autopilot starts off."</li>
            </ul>
            {next}
        </Card>
    }
    .into_any()
}

pub fn cards(business: &Business, mut checks: Vec<ContractCheck>, tried: Option<String>) -> AnyView {
    let debits = match business.mode {
        _ if business.awaits_live_confirmation() => "Off until an owner turns them on",
        Some(Mode::Live) => "On",
        _ => "None: these are not live books",
    };
    let debit_user_id = business.debit_user_id.as_deref().unwrap_or("Not set. Add it under Business");
    let facts = Values::of(&[("Real debits", debits), ("Pinch's debit user ID", debit_user_id)]);
    let result = Values::of(&[("Result", &summary(&checks)), ("Last run", tried.as_deref().unwrap_or("Never"))]);
    let leave = business.mode.filter(|mode| matches!(mode, Mode::Sandbox | Mode::Simulator));
    checks.sort_by_key(|check| check.verdict != Verdict::Fails);
    view! {
        <Card title="Going live">
            <Facts facts=facts />
        </Card>
        {leave.map(|mode| leaving_the_sandbox(mode.is_simulated()))}
        <Card title="Contract suite" about="Tries what SettleMate assumes of Pinch, ElevenLabs and Twilio, on your sandbox.">
            <div class="stack">
                <Facts facts=result />
                <Snippet label="Run it where SettleMate runs" text="PINCH_MODE=sandbox settlemate doctor --contract" />
                <ul class="grid gap-3">{checks.into_iter().map(line).collect_view()}</ul>
            </div>
        </Card>
    }
    .into_any()
}
