//! One call: what was said and what was done. On the simulator, the owner plays the customer here.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::call::{CallState, Turn};
use settlemate_domain::id::{CallId, CustomerId};

use super::line::{CallLine, look};
use crate::app_state::app_state;
use crate::components::{Activity, ActivityList, Address, Callout, Card, Empty, Facts, PageHeader, Tone, loaded};
use crate::format::customer_path;
use crate::forms::{ActionButton, Command};
use crate::{LIVE_AUDIT_PATH, Problem, Values, browser};

#[derive(Clone, Serialize, Deserialize)]
pub struct CallPage {
    line: CallLine,
    customer_id: Option<CustomerId>,
    facts: Values,
    transcript: Vec<Turn>,
    /// What the customer can say next in a practice call, as ids and words.
    choices: Vec<(String, String)>,
    done: Vec<Activity>,
    /// The number of the latest audit entry, from before the page was read.
    latest: i64,
}

#[server(prefix = "/ui", endpoint = "call", input = Json)]
async fn load_call(address: Address) -> Result<CallPage, Problem> {
    use settlemate_engine::calls::records::ShowCall;
    crate::server::signed_in(|caller| async move {
        let (engine, actor) = (&caller.engine, &caller.actor);
        let latest = engine.books.latest_audit_seq(actor).await?;
        let narrator = crate::server::Narrator::new(&caller).await?;
        let settlemate_engine::calls::records::CallDetail { row, mut transcript, entries } =
            caller.run(ShowCall { call_id: address.record_id() }).await?;
        let mut choices: Vec<(String, String)> = Vec::new();
        if let Some(practice) = engine.calls.practice_so_far(actor, &row.call).await? {
            (transcript, choices) = (practice.transcript, practice.choices);
        }
        let identity = if row.call.is_verified { "Confirmed, or waived by you" } else { "Not confirmed" };
        let mut facts = Values::of(&[("Agent", &row.agent_name), ("Number", &row.call.number), ("Identity", identity)]);
        facts.0.extend(
            row.call.duration_secs.map(|secs| ("Length".to_owned(), format!("{} min {} s", secs / 60, secs % 60))),
        );
        let done = entries.into_iter().rev().map(|entry| narrator.activity(entry)).collect();
        let customer_id = row.call.customer_id.clone();
        Ok(CallPage { line: CallLine::of(row, &narrator), customer_id, facts, transcript, choices, done, latest })
    })
    .await
}

#[component]
pub fn Detail() -> impl IntoView {
    loaded(load_call, draw)
}

/// Reloads the page whenever the audit log grows. The agent's tool calls and the end of the call are both audited.
fn follow(latest: i64) {
    let changes = app_state().changes;
    Effect::new(move || {
        browser::listen(LIVE_AUDIT_PATH, move |message| {
            if message.and_then(|message| message.parse::<i64>().ok()) > Some(latest) {
                changes.update(|changes| *changes += 1);
            }
        });
    });
}

fn turn(Turn { is_agent, text }: Turn) -> impl IntoView {
    let (who, side) =
        if is_agent { ("Agent", "well mr-6") } else { ("Customer", "ml-6 rounded-lg border border-line p-3") };
    view! {
        <li class=side>
            <p class="text-small font-medium text-muted">{who}</p>
            <p class="wrap-anywhere">{text}</p>
        </li>
    }
}

fn replies(call_id: &CallId, choices: Vec<(String, String)>) -> impl IntoView + use<> {
    let button = |(choice, words): (String, String)| {
        let values = Values::of(&[("callId", call_id), ("choice", &choice)]);
        view! { <ActionButton command=Command::Practise values=values label=words class="button h-auto w-full justify-start py-2 text-left whitespace-normal" /> }
    };
    let buttons = choices.into_iter().map(button).collect_view();
    view! {
        <h3 class="mt-5 mb-2 font-medium">"What does the customer say?"</h3>
        <div class="grid gap-2 sm:grid-cols-2">{buttons}</div>
    }
}

fn draw(CallPage { line, customer_id, facts, transcript, choices, done, latest }: CallPage) -> AnyView {
    let is_practice = !choices.is_empty();
    if !line.state.has_ended() && !is_practice {
        follow(latest);
    }
    let note = match line.state {
        _ if is_practice => Some((
            Tone::Accent,
            "A practice call. No phone is ringing: you play the customer, and the agent is a script, not an AI. Its tools and rules are the real ones.",
        )),
        CallState::Unknown => Some((
            Tone::Warning,
            "ElevenLabs has not said what became of this call, so it may or may not have rung. It is never dialled again.",
        )),
        _ => None,
    };
    let said = if transcript.is_empty() {
        let title = if line.state.has_ended() { "Nothing was said" } else { "The transcript comes when the call ends" };
        view! { <Empty title=title /> }.into_any()
    } else {
        view! { <ol class="grid gap-2">{transcript.into_iter().map(turn).collect_view()}</ol> }.into_any()
    };
    let done = if done.is_empty() {
        view! { <Empty title="Nothing on the account" /> }.into_any()
    } else {
        view! { <ActivityList entries=done /> }.into_any()
    };
    let replies = is_practice.then(|| replies(&line.id, choices));
    let customer = customer_id.map(|id| view! { <a class="button" href=customer_path(&id)>"Open their account"</a> });
    view! {
        <PageHeader title=line.title about=line.when back=("/calls".to_owned(), "Calls".to_owned()) badge=Some(look(line.state))>
            {customer}
        </PageHeader>
        <div class="stack">
            {note.map(|(tone, text)| view! { <Callout tone=tone text=text /> })}
            <div class="grid grid-cols-1 gap-5 xl:grid-cols-[3fr_2fr]">
                <div class="stack"><Card title="Transcript">{said}{replies}</Card></div>
                <div class="stack">
                    <Card title="Summary">
                        {line.summary.map(|summary| view! { <p class="mb-4 wrap-anywhere">{summary}</p> })}
                        <Facts facts=facts />
                    </Card>
                    <Card title="What the agent did">{done}</Card>
                </div>
            </div>
        </div>
    }
    .into_any()
}
