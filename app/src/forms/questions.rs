//! The ledger's questions, as the fields of a form. Each line is true or false, and starts as "Not sure".

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use settlemate_domain::ledger::{Question, QuestionLine};
use settlemate_domain::user::Role;

use super::form_scope;
use super::names::{ANSWER, NO, YES};
use crate::app_state::app_state;
use crate::format::dotted;
use crate::{Values, browser};

fn line(line: QuestionLine, sent: Option<&Values>, preset: &str) -> AnyView {
    let name = format!("{ANSWER}{}", line.id);
    let chosen = sent.map_or(preset, |sent| sent.get(&name));
    let option = |(value, label): (&'static str, &'static str)| {
        let (name, is_chosen) = (name.clone(), value == chosen);
        view! { <label><input type="radio" name=name value=value checked=is_chosen />{label}</label> }
    };
    let options = [(YES, "Yes"), (NO, "No"), ("", "Not sure")].map(option);
    let doubt = line.doubt_cents.is_positive().then(|| format!("{} waits on this", line.doubt_cents));
    let about = dotted([line.customer_name, doubt]);
    let spoken = format!("{about}. {}", line.statement);
    view! {
        <li class="grid gap-x-6 gap-y-2 md:grid-cols-[1fr_auto] md:items-center">
            <div class="min-w-0 wrap-anywhere">
                <p class="text-small font-medium text-muted">{about}</p>
                <p>{line.statement}</p>
            </div>
            <div class="answers" role="radiogroup" aria-label=spoken>{options.into_iter().collect_view()}</div>
        </li>
    }
    .into_any()
}

/// The questions, with Yes, No and Not sure for each line. `query` is the page's: without WASM, "All yes" is a link
/// that draws the page again with that chosen.
#[component]
pub fn Questions(questions: Vec<Question>, query: Values) -> impl IntoView {
    let (path, scope) = (app_state().path.get_untracked(), form_scope());
    let sent = untrack(|| scope.sent());
    let question = |Question { kind, title, lines }: Question| {
        let id = format!("all-{kind}");
        let all = |(value, label): (&'static str, &'static str)| {
            let (href, radios) = (query.with(&id, value).link(&path), format!("#{id} input[value={value}]"));
            let choose = move |event: MouseEvent| {
                event.prevent_default();
                browser::check_all(&radios);
            };
            view! { <a class="button button-small" href=format!("{href}#{id}") on:click=choose>{label}</a> }
        };
        let all = (lines.len() > 1 && app_state().has_role(Role::Bookkeeper))
            .then(|| [(YES, "All yes"), (NO, "All no")].map(all).into_iter().collect_view());
        let preset = Some(query.get(&id)).filter(|preset| [YES, NO].contains(preset)).unwrap_or_default();
        let lines: Vec<AnyView> = lines.into_iter().map(|it| line(it, sent.as_ref(), preset)).collect();
        let label = title.clone();
        view! {
            <section id=id class="min-w-0" aria-label=label>
                <div class="mb-3 flex flex-wrap items-center gap-2">
                    <div class="min-w-0 flex-1 basis-56">
                        <h3 class="font-semibold">{title}</h3>
                        <p class="text-small text-muted">"Say whether each is true."</p>
                    </div>
                    {all}
                </div>
                <ul class="rows">{lines}</ul>
            </section>
        }
        .into_any()
    };
    questions.into_iter().map(question).collect::<Vec<AnyView>>()
}
