//! A block of text with a Copy button.

use leptos::html;
use leptos::prelude::*;

use crate::browser;

#[component]
pub fn Snippet(label: &'static str, #[prop(into)] text: String) -> impl IntoView {
    let block: NodeRef<html::Pre> = NodeRef::new();
    let state = RwSignal::new("Copy");
    let copy = move |_| {
        let is_copied = block.get().is_some_and(|block| browser::copy_text_of(&block));
        state.set(if is_copied { "Copied" } else { "Selected" });
    };
    view! {
        <figure class="min-w-0" aria-label=label>
            <figcaption class="mb-1.5 flex items-center justify-between gap-3 font-medium">
                {label}
                <button type="button" class="button button-small needs-wasm" aria-live="polite" on:click=copy>
                    {state}
                </button>
            </figcaption>
            <pre class="well font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere" node_ref=block>{text}</pre>
        </figure>
    }
}
