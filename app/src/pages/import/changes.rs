//! What an import will change, or has changed.

use std::time::Duration;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;

use super::decisions::Decisions;
use super::lists::Listed;
use super::{BooksAge, import_path, lists};
use crate::Values;
use crate::app_state::app_state;
use crate::components::{Callout, Card, Facts, FormLink, Stat, Tone};
use crate::format::QUESTIONS_PATH;

pub(super) const POLL: Duration = Duration::from_millis(400);

#[derive(Clone, Serialize, Deserialize)]
pub struct Changes {
    facts: Values,
    results: Values,
    warnings: Vec<String>,
    notes: Vec<String>,
    /// The lists that go at the top.
    urgent: Vec<Listed>,
    lists: Vec<Listed>,
    next: Next,
}

#[derive(Clone, Serialize, Deserialize)]
enum Next {
    Decide(Decisions),
    Review(Review),
}

#[derive(Clone, Serialize, Deserialize)]
struct Review {
    age: Option<BooksAge>,
    question_count: i64,
    /// What is owing in the file, and here.
    totals: Option<(Cents, Cents)>,
    is_comparing: bool,
}

#[cfg(feature = "ssr")]
pub async fn load(
    caller: &crate::server::Caller,
    import: &settlemate_engine::books::import::ImportRecord,
    summary: &settlemate_engine::books::import::Summary,
    query: Values,
) -> settlemate_engine::Result<Changes> {
    use settlemate_engine::books::import::{ImportState, List};

    const URGENT: [List; 3] = [List::Debits, List::Differences, List::Unreachable];
    let is_done = import.state == ImportState::Done;
    let others: Vec<List> = List::ALL.iter().copied().filter(|list| !URGENT.contains(list)).collect();
    let mut warnings = summary.warnings.clone();
    let debits = summary.tally(List::Debits).count;
    if debits > 0 && !is_done {
        let unless = if summary.questions.is_empty() { "" } else { ", if the questions are left unanswered" };
        warnings.push(format!("Importing this stops or lowers {}{unless}.", counted(debits, "waiting debit")));
    }
    let next = if is_done {
        // A file of contacts has no total, and nor has an import from before the ledger.
        let has_total = summary.facts.iter().any(|(label, _)| label == "Total owing");
        let is_recent = caller.moment.now.duration_since(import.created_at).as_hours() < 24;
        Next::Review(Review {
            age: BooksAge::load(caller).await?,
            question_count: summary.question_count,
            totals: summary.owing_here.map(|here| (summary.owing, here)),
            is_comparing: summary.owing_here.is_none() && has_total && is_recent,
        })
    } else {
        Next::Decide(Decisions::of(summary, query.clone()))
    };
    Ok(Changes {
        facts: Values(summary.facts.clone()),
        results: Values(summary.results(is_done)),
        warnings,
        notes: summary.notes.clone(),
        urgent: lists::load(caller, import, &query, &URGENT).await?,
        lists: lists::load(caller, import, &query, &others).await?,
        next,
    })
}

fn review(id: &str, Review { age, question_count, totals, is_comparing }: Review) -> AnyView {
    let questions = (question_count > 0).then(|| {
        let text = format!("It left {} to answer. What is in doubt is not collected until then.", counted(question_count, "question"));
        view! { <Callout tone=Tone::Warning text=text><a class="button button-small" href=QUESTIONS_PATH>"See the questions"</a></Callout> }
    });
    let totals = totals.map(|(in_file, here)| {
        let gap = match here - in_file {
            Cents::ZERO => "The totals agree",
            Cents(1..) => "More here. The differences below add up to this",
            _ => "Less here. The differences below add up to this",
        };
        view! {
            <dl class="stats">
                <Stat label="Owing in the file" figure=in_file.to_string() note="Less its credits" />
                <Stat label="Owing here" figure=here.to_string() note="Less credit, just after the import" />
                <Stat label="Gap" figure=(here - in_file).abs().to_string() note=gap />
            </dl>
        }
    });
    let comparing = is_comparing.then(|| {
        let again = look_again(id);
        view! { <Card title="Comparing" about="The file is imported. Its differences from the books are being worked out.">{again}</Card> }
    });
    (age.and_then(BooksAge::warning), questions, totals, comparing).into_any()
}

pub fn draw(id: String, Changes { facts, results, warnings, notes, urgent, lists, next }: Changes) -> AnyView {
    let is_open = matches!(next, Next::Decide(_));
    let warnings = warnings.into_iter().map(|text| view! { <Callout tone=Tone::Warning text=text /> }).collect_view();
    let notes = (!notes.is_empty()).then(|| {
        let notes = notes.into_iter().map(|note| view! { <li>{note}</li> }).collect_view();
        view! { <ul class="mt-4 grid gap-1.5 text-small text-muted wrap-anywhere" aria-label="Notes">{notes}</ul> }
    });
    let columns = Values::of(&[("show", "columns")]).link(&import_path(&id));
    let change = is_open.then(
        || view! { <FormLink role=Role::Bookkeeper href=columns label="Change columns" class="button button-small" /> },
    );
    let (above, button, below) = match next {
        Next::Review(it) => (Some(review(&id, it)), None, None),
        Next::Decide(it) if it.is_empty() => (None, Some(it.form(id)), None),
        Next::Decide(it) => (None, None, Some(view! { <Card title="For you to decide">{it.form(id)}</Card> })),
    };
    view! {
        {warnings}
        {above}
        {urgent.into_iter().map(lists::card).collect_view()}
        <div class="pair">
            <Card title="The file" aside=change.into_any()>
                <Facts facts=facts />
                {notes}
            </Card>
            <Card title=if is_open { "What will change" } else { "What changed" }>
                <Facts facts=results />
                {button}
            </Card>
        </div>
        {below}
        {lists.into_iter().map(lists::card).collect_view()}
    }
    .into_any()
}

/// Loads the page again in a moment, with or without WASM.
pub fn look_again(id: &str) -> AnyView {
    let (app_state, here) = (app_state(), import_path(id));
    Effect::new(move || {
        if let Ok(timer) = set_timeout_with_handle(move || app_state.changes.update(|changes| *changes += 1), POLL) {
            on_cleanup(move || timer.clear());
        }
    });
    view! {
        <a class="link inline-block" rel="external" href=here>"Look again"</a>
        <noscript inner_html="<meta http-equiv=\"refresh\" content=\"1\">"></noscript>
    }
    .into_any()
}
