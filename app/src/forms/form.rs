//! The three kinds of `<form>`: one with fields, one that is a single button, and one that fills in the URL.

use leptos::context::Provider;
use leptos::ev::{MouseEvent, SubmitEvent};
use leptos::html;
use leptos::prelude::*;
use settlemate_domain::user::Role;

use super::draft::Draft;
use super::{COMMAND, Command, IN_BUSINESS};
use crate::app_state::app_state;
use crate::{Values, browser};

/// Tells a field which form it is in.
#[derive(Clone, Copy)]
pub struct FormScope {
    /// `None` in a [`QueryForm`].
    pub command: Option<Command>,
    /// What the fields hold, as they are typed in. `None` until the WASM has arrived.
    live: RwSignal<Option<Values>>,
}

pub fn form_scope() -> FormScope {
    expect_context()
}

impl FormScope {
    pub fn new(command: Option<Command>) -> Self {
        Self { command, live: RwSignal::new(None) }
    }

    /// What the fields hold now or, without WASM, when they were last sent.
    pub fn typed(self) -> Option<Values> {
        self.live.get().or_else(|| self.sent())
    }

    /// What the form held when it was last sent.
    pub fn sent(self) -> Option<Values> {
        app_state().sent(self.command?, |sent| Some(sent.values.clone()))
    }
}

pub(super) fn submitted_values(event: &SubmitEvent) -> Values {
    event.prevent_default();
    browser::form_values(&event_target(event))
}

/// Ignores the second click of a double click. It could land on a button that the first brought up: "Resume" in place
/// of "Pause", or the yes to a question that no one has read.
pub(super) fn ignore_second_click(event: MouseEvent) {
    if event.detail() > 1 {
        event.prevent_default();
    }
}

/// The hidden fields that say what a form does, and in which business.
pub(super) fn addressed(command: Command) -> impl IntoView {
    let business = app_state().business_id().map(|id| view! { <input type="hidden" name=IN_BUSINESS value=id /> });
    view! { <input type="hidden" name=COMMAND value=command.as_str() />{business} }
}

pub(super) fn not_yours(command: Command) -> &'static str {
    match command.least_role() {
        Role::Owner => "Only an owner can do this.",
        Role::Bookkeeper | Role::Viewer => "Only an owner or a bookkeeper can do this.",
    }
}

pub(super) fn hidden_inputs(values: Values) -> impl IntoView {
    values.0.into_iter().map(|(name, value)| view! { <input type="hidden" name=name value=value /> }).collect_view()
}

#[component]
pub fn Form(
    command: Command,
    button: &'static str,
    /// Where "Cancel" leads.
    #[prop(optional, into)]
    cancel: Option<String>,
    children: Children,
) -> impl IntoView {
    let app_state = app_state();
    let scope = FormScope::new(Some(command));
    let form: NodeRef<html::Form> = NodeRef::new();
    let draft: StoredValue<Option<Draft>> = StoredValue::new(None);
    let read = move || {
        let typed = form.get_untracked().map(|form| browser::form_values(&form));
        if let Some((draft, typed)) = draft.get_value().zip(typed.as_ref()) {
            app_state.drafts.keep(&draft, typed);
        }
        scope.live.set(typed);
    };
    Effect::new(move || {
        if let Some(form) = form.get() {
            let new = Draft::new(app_state.path.get_untracked(), &form);
            app_state.drafts.restore(&new, &form);
            draft.set_value(Some(new));
            read();
        }
    });
    let footer = if app_state.may(command) {
        view! {
            <div class="form-actions">
                <button class="button button-primary" aria-busy=move || app_state.is_sending.get().then_some("true")>
                    {button}
                </button>
                {cancel.map(|href| view! { <a class="button" href=href>"Cancel"</a> })}
            </div>
        }
        .into_any()
    } else {
        view! { <p class="mt-5 text-muted">{not_yours(command)}</p> }.into_any()
    };
    view! {
        <form
            method="post"
            novalidate
            node_ref=form
            on:input=move |_| read()
            on:submit=move |event| app_state.send(submitted_values(&event))
        >
            {addressed(command)}
            <fieldset class="grid min-w-0 gap-5" disabled=!app_state.may(command)>
                <Provider value=scope>{children()}</Provider>
            </fieldset>
            {footer}
        </form>
    }
}

/// A form that is a single button. Draws nothing for someone who may not send `command`.
#[component]
pub fn ActionButton(
    command: Command,
    #[prop(optional)] values: Values,
    #[prop(into)] label: String,
    /// What the button acts on, for a screen reader, which reads it without its row.
    #[prop(optional, into)]
    about: Option<String>,
    #[prop(default = "button button-small")] class: &'static str,
) -> impl IntoView {
    let app_state = app_state();
    let spoken = about.map(|about| format!("{label}: {about}"));
    app_state.may(command).then(|| {
        view! {
            <form method="post" class="max-w-full shrink-0" on:submit=move |event| app_state.send(submitted_values(&event))>
                {addressed(command)}
                {hidden_inputs(values)}
                <button class=class aria-label=spoken disabled=move || app_state.cooldown.get() == Some(command) on:click=ignore_second_click>
                    {label}
                </button>
            </form>
        }
    })
}

/// A search or a filter, whose fields become the page's query. The page stays scrolled to it.
#[component]
pub fn QueryForm(
    label: &'static str,
    class: &'static str,
    /// An id for the form, which a browser without WASM scrolls back to.
    #[prop(optional)]
    anchor: Option<&'static str>,
    children: Children,
) -> impl IntoView {
    let app_state = app_state();
    let scope = FormScope::new(None);
    let search = move |event: SubmitEvent| app_state.set_query(&submitted_values(&event));
    let action = anchor.map(|id| format!("#{id}"));
    view! {
        <form method="get" id=anchor action=action role="search" aria-label=label class=class on:submit=search>
            <Provider value=scope>{children()}</Provider>
        </form>
    }
}

/// One box that finds customers, and sets `search` in the query. Its children are the rest of the query, as hidden fields.
#[component]
pub fn Search(label: &'static str, value: String, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! {
        <QueryForm label=label anchor="search" class="flex max-w-md flex-1 basis-64 flex-wrap gap-2">
            <input
                class="input flex-1 basis-32"
                type="search"
                name="search"
                aria-label=label
                placeholder="Name or invoice"
                maxlength="200"
                value=value
            />
            {children.map(|hidden| hidden())}
            <button class="button">"Search"</button>
        </QueryForm>
    }
}
