//! The few things that need the browser itself. Effects and event handlers call them, so the server never does.

#[cfg(feature = "hydrate")]
pub use in_browser::*;
#[cfg(not(feature = "hydrate"))]
pub use on_server::*;

#[cfg(feature = "hydrate")]
mod in_browser {
    use leptos::prelude::*;
    use leptos::wasm_bindgen::JsCast;
    use leptos::wasm_bindgen::closure::Closure;
    use web_sys::js_sys::{Array, Reflect};
    use web_sys::{EventSource, FormData, HtmlElement, HtmlFormElement, HtmlInputElement, MessageEvent};

    use crate::Values;

    pub fn form_values(form: &HtmlFormElement) -> Values {
        let entries = FormData::new_with_form(form).into_iter().flat_map(|data| data.entries()).flatten();
        let pair = |entry: Array| Some((entry.get(0).as_string()?, entry.get(1).as_string()?));
        Values(entries.filter_map(|entry| pair(entry.unchecked_into())).collect())
    }

    /// Focuses the element that matches `selector`, on the next frame so that pending changes have been drawn.
    pub fn focus(selector: &'static str) {
        request_animation_frame(move || {
            if let Ok(Some(element)) = document().query_selector(selector) {
                let _ = element.unchecked_into::<HtmlElement>().focus();
            }
        });
    }

    pub fn check_all(selector: &str) {
        for input in document().query_selector_all(selector).into_iter().flat_map(|found| found.values()).flatten() {
            input.unchecked_into::<HtmlInputElement>().set_checked(true);
        }
    }

    /// Selects the element's text, and copies it where the browser allows that, which is not over plain HTTP.
    pub fn copy_text_of(element: &HtmlElement) -> bool {
        if let Ok(Some(selection)) = window().get_selection() {
            let _ = selection.select_all_children(element);
        }
        let navigator = window().navigator();
        let has_clipboard = Reflect::has(&navigator, &"clipboard".into()).unwrap_or_default();
        if has_clipboard {
            let _ = navigator.clipboard().write_text(&element.text_content().unwrap_or_default());
        }
        has_clipboard
    }

    /// Calls `report` with each server-sent message, and with `None` when the connection drops, until the component is
    /// unmounted.
    pub fn listen(path: &str, report: impl Fn(Option<String>) + 'static) {
        let Ok(source) = EventSource::new(path) else { return };
        let handler: Closure<dyn Fn(MessageEvent)> =
            Closure::new(move |event: MessageEvent| report(event.data().as_string()));
        source.set_onmessage(Some(handler.as_ref().unchecked_ref()));
        source.set_onerror(Some(handler.as_ref().unchecked_ref()));
        let open = StoredValue::new_local((source, handler));
        on_cleanup(move || {
            open.try_with_value(|(source, _)| source.close());
        });
    }
}

#[cfg(not(feature = "hydrate"))]
mod on_server {
    use leptos::web_sys::{HtmlElement, HtmlFormElement};

    use crate::Values;

    pub fn form_values(_: &HtmlFormElement) -> Values {
        Values::default()
    }

    pub fn focus(_: &'static str) {}

    pub fn check_all(_: &str) {}

    pub fn copy_text_of(_: &HtmlElement) -> bool {
        false
    }

    pub fn listen(_: &str, _: impl Fn(Option<String>) + 'static) {}
}
