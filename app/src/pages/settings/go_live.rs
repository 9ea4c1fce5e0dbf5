//! The Go live tab: whether real debits are on, and the contract suite's last results.

use leptos::prelude::*;
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::contract::{ContractCheck, Verdict, summary};

use crate::components::{Badge, Card, Facts, Snippet, Tone};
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

pub fn cards(business: &Business, mut checks: Vec<ContractCheck>, tried: Option<String>) -> AnyView {
    let debits = match business.mode {
        _ if business.awaits_live_confirmation() => "Off until an owner presses Go live",
        Some(Mode::Live) => "On",
        _ => "None: these are not live books",
    };
    let debit_user_id = business.debit_user_id.as_deref().unwrap_or("Not set. Add it under Business");
    let facts = Values::of(&[("Real debits", debits), ("Pinch's debit user ID", debit_user_id)]);
    let result = Values::of(&[("Result", &summary(&checks)), ("Last run", tried.as_deref().unwrap_or("Never"))]);
    checks.sort_by_key(|check| check.verdict != Verdict::Fails);
    view! {
        <Card title="Going live">
            <Facts facts=facts />
        </Card>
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
