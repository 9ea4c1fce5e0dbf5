//! A form that carries files. The browser posts it itself, with or without WASM.

use leptos::context::Provider;
use leptos::prelude::*;

use super::Command;
use super::form::{FormScope, addressed, not_yours};
use crate::app_state::app_state;

/// A multipart form. Its children are [`super::FileField`]s, and any other fields.
#[component]
pub fn UploadForm(command: Command, button: &'static str, children: Children) -> impl IntoView {
    let app_state = app_state();
    if !app_state.may(command) {
        return view! { <p class="text-muted">{not_yours(command)}</p> }.into_any();
    }
    let scope = FormScope::new(Some(command));
    let is_sent = RwSignal::new(false);
    view! {
        <form method="post" enctype="multipart/form-data" on:submit=move |_| is_sent.set(true) on:input=move |_| is_sent.set(false)>
            {addressed(command)}
            <div class="grid min-w-0 gap-5"><Provider value=scope>{children()}</Provider></div>
            <div class="form-actions">
                <button class="button button-primary" aria-busy=move || is_sent.get().then_some("true")>{button}</button>
            </div>
        </form>
    }
    .into_any()
}
