//! Audit entries as sentences, each with its detail a click away.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::audit::Outcome;
use settlemate_domain::id::CustomerId;

use super::{Badge, Facts, Glyph, Icon, Tone};
use crate::Values;
use crate::format::customer_path;

/// An audit entry, put into words by the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    pub seq: i64,
    /// In the business's time zone.
    pub when: String,
    pub sentence: String,
    pub outcome: Outcome,
    pub customer_id: Option<CustomerId>,
    pub details: Values,
}

pub fn outcome_look(outcome: Outcome) -> (Tone, &'static str) {
    match outcome {
        Outcome::Allowed => (Tone::Plain, "Allowed"),
        Outcome::Declined => (Tone::Warning, "Declined"),
        Outcome::Error => (Tone::Bad, "Not done"),
        Outcome::DuplicateSuppressed => (Tone::Plain, "Repeat ignored"),
        Outcome::Processing => (Tone::Accent, "In progress"),
        Outcome::Settled => (Tone::Good, "Paid out"),
        Outcome::Failed => (Tone::Bad, "Dishonoured"),
        Outcome::Cancelled => (Tone::Plain, "Cancelled"),
    }
}

/// A timeline of audit entries. It is keyed, so that an open entry stays open as new ones arrive above it.
#[component]
pub fn ActivityList(#[prop(into)] entries: Signal<Vec<Activity>>) -> impl IntoView {
    view! {
        <ol class="timeline">
            <For each=move || entries.get() key=|entry| entry.seq children=entry />
        </ol>
    }
}

fn entry(Activity { when, sentence, outcome, customer_id, details, .. }: Activity) -> impl IntoView {
    let look = outcome_look(outcome);
    let stands_out = !matches!(outcome, Outcome::Allowed | Outcome::Processing);
    let customer = customer_id
        .map(|id| view! { <a class="link mt-3 inline-block" href=customer_path(&id)>"Go to the customer"</a> });
    view! {
        <li>
            <details class="group">
                <summary>
                    <span class=look.0.on("dot")></span>
                    <span class="min-w-0 flex-1">
                        <span class="block wrap-anywhere">{sentence}</span>
                        <span class="mt-0.5 flex flex-wrap items-center gap-x-2 text-small text-muted">
                            {when}
                            {stands_out.then(|| view! { <Badge look=look /> })}
                        </span>
                    </span>
                    <Icon glyph=Glyph::Forward class="icon mt-0.5 size-4 text-muted transition group-open:rotate-90" />
                </summary>
                <div class="well mb-3 max-w-2xl text-small sm:ml-5">
                    <Facts facts=details />
                    {customer}
                </div>
            </details>
        </li>
    }
}
