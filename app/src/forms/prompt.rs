//! The dialog that a form can lead to: a question before money moves, or a secret that is shown once.

use leptos::ev::Event;
use leptos::html;
use leptos::prelude::*;
use leptos::web_sys::HtmlDialogElement;

use super::connect::Connect;
use super::form::{hidden_inputs, ignore_second_click, submitted_values};
use super::{BACK, CONFIRMED, Confirmation, NewKey, Outcome, ShownOnce};
use crate::Values;
use crate::app_state::app_state;
use crate::components::{Callout, Facts, Snippet, Tone, afresh};
use crate::format::agent_path;

#[component]
pub fn Prompt() -> impl IntoView {
    let app_state = app_state();
    afresh(move || match app_state.submission.get().map(|sent| (sent.values, sent.outcome)) {
        Some((values, Outcome::Confirm(confirmation))) => question(values, confirmation).into_any(),
        Some((_, Outcome::Key(key))) => new_key(key).into_any(),
        Some((_, Outcome::Shown(secret))) => shown_once(secret).into_any(),
        _ => ().into_any(),
    })
}

/// A dialog that is drawn open, so that it shows without WASM, and made modal once the WASM arrives. It stays
/// open for as long as it is on the page.
#[component]
fn Dialog(title: String, class: &'static str, on_escape: Callback<Event>, children: Children) -> impl IntoView {
    let dialog: NodeRef<html::Dialog> = NodeRef::new();
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            let _ = dialog.remove_attribute("open");
            let _ = dialog.show_modal();
            // Close the dialog on cleanup: unlike removing it, that returns the focus to where it was.
            let shown = StoredValue::new_local(dialog);
            on_cleanup(move || shown.try_with_value(|dialog| dialog.close()).unwrap_or_default());
        }
    });
    // A browser lets a page refuse only the first Escape, and closes the dialog on the next.
    let reopen = |event: Event| {
        let dialog: HtmlDialogElement = event_target(&event);
        if dialog.is_connected() {
            let _ = dialog.show_modal();
        }
    };
    view! {
        <div class="scrim"></div>
        <dialog
            open
            class=class
            aria-labelledby="prompt"
            node_ref=dialog
            on:cancel=move |event| on_escape.run(event)
            on:close=reopen
        >
            <h2 id="prompt" class="text-lg font-semibold wrap-anywhere outline-none" tabindex="-1" autofocus>
                {title}
            </h2>
            {children()}
        </dialog>
    }
}

fn question(values: Values, confirmation: Confirmation) -> impl IntoView {
    let app_state = app_state();
    let values = values.with(CONFIRMED, &confirmation.seal());
    let Confirmation { question, facts, warnings, consequence, button, is_destructive } = confirmation;
    let warnings = (!warnings.is_empty()).then(|| {
        let warnings = warnings.into_iter().map(|text| view! { <li><Callout tone=Tone::Warning text=text /></li> });
        view! { <ul class="mt-4 grid gap-2" aria-label="If you go ahead">{warnings.collect_view()}</ul> }
    });
    // Once the yes has been sent, closing the question would look like taking it back.
    let back_out = move |event: &Event, is_click: bool| {
        if is_click || app_state.is_sending.get_untracked() {
            event.prevent_default();
        }
        if !app_state.is_sending.get_untracked() {
            app_state.back_out();
        }
    };
    view! {
        <Dialog title=question class="dialog max-w-md" on_escape=Callback::new(move |event| back_out(&event, false))>
            <div class="well mt-4"><Facts facts=facts /></div>
            {warnings}
            <p class="mt-4 text-muted">{consequence}</p>
            <form method="post" class="form-actions" on:submit=move |event| app_state.send(submitted_values(&event))>
                {hidden_inputs(values)}
                <button
                    class=if is_destructive { "button button-danger" } else { "button button-primary" }
                    aria-busy=move || app_state.is_sending.get().then_some("true")
                    on:click=ignore_second_click
                >
                    {button}
                </button>
                <button class="button" name=BACK value="yes" on:click=move |event| back_out(&event, true)>
                    "Go back"
                </button>
            </form>
        </Dialog>
    }
}

fn shown_once(ShownOnce { title, about, text, to }: ShownOnce) -> impl IntoView {
    let keep_open = Callback::new(|event: Event| event.prevent_default());
    view! {
        <Dialog title=title class="dialog max-w-md" on_escape=keep_open>
            <p class="mt-1 mb-5 text-muted">{about}</p>
            <Snippet label="Shown once" text=text />
            <div class="form-actions"><a class="button button-primary" rel="external" href=to>"I have copied it"</a></div>
        </Dialog>
    }
}

fn new_key(NewKey { agent_id, agent_name, key, mcp_url }: NewKey) -> impl IntoView {
    let keep_open = Callback::new(|event: Event| event.prevent_default());
    view! {
        <Dialog title=format!("The key for {agent_name}") class="dialog max-w-2xl" on_escape=keep_open>
            <p class="mt-1 text-muted">
                "Copy it now: it is shown only this once. Anyone who has it can act as this agent."
            </p>
            <div class="mt-5 grid gap-4">
                <Snippet label="Key" text=key.clone() />
                <Connect mcp_url=mcp_url agent_key=key />
            </div>
            <div class="form-actions">
                // A fresh page, so that the key is not left in memory.
                <a class="button button-primary" rel="external" href=agent_path(&agent_id)>"I have saved the key"</a>
            </div>
        </Dialog>
    }
}
