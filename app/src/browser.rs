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
    use web_sys::{Element, EventSource, FormData, HtmlElement, HtmlFormElement, HtmlInputElement, MessageEvent};

    use crate::Values;

    pub fn form_values(form: &HtmlFormElement) -> Values {
        let entries = FormData::new_with_form(form).into_iter().flat_map(|data| data.entries()).flatten();
        let pair = |entry: Array| Some((entry.get(0).as_string()?, entry.get(1).as_string()?));
        Values(entries.filter_map(|entry| pair(entry.unchecked_into())).collect())
    }

    /// What a form would hold if nothing had been typed into it.
    pub fn default_values(form: &HtmlFormElement) -> Values {
        let Ok(copy) = form.clone_node_with_deep(true) else { return Values::default() };
        let copy: HtmlFormElement = copy.unchecked_into();
        copy.reset();
        form_values(&copy)
    }

    fn find_all<Found: JsCast>(within: &Element, selector: &str) -> Vec<Found> {
        let found = within.query_selector_all(selector).into_iter().flat_map(|found| found.values());
        found.flatten().map(JsCast::unchecked_into).collect()
    }

    pub fn hidden_values(form: &HtmlFormElement) -> Values {
        let inputs: Vec<HtmlInputElement> = find_all(form, "input[type=hidden]");
        Values(inputs.iter().map(|input| (input.name(), input.value())).collect())
    }

    /// Sets a form's visible fields from `values`. `is_wanted` gets each one's name, and whether it is a box to tick.
    pub fn fill(form: &HtmlFormElement, values: &Values, is_wanted: &dyn Fn(&str, bool) -> bool) {
        for field in find_all::<Element>(form, "input:not([type=hidden], [type=file]), select, textarea") {
            let name = field.get_attribute("name").unwrap_or_default();
            let tick = field.dyn_ref::<HtmlInputElement>().filter(|it| matches!(&*it.type_(), "checkbox" | "radio"));
            match tick {
                _ if !is_wanted(&name, tick.is_some()) => {}
                Some(tick) => tick.set_checked(values.all(&name).any(|value| value == tick.value())),
                None => drop(Reflect::set(&field, &"value".into(), &values.get(&name).into())),
            }
        }
    }

    pub fn chosen_business() -> Option<String> {
        let cookies = Reflect::get(&document(), &"cookie".into()).ok()?.as_string()?;
        let mut pairs = cookies.split("; ").filter_map(|cookie| cookie.split_once('='));
        pairs
            .find(|(name, _)| name.trim_start_matches("__Host-") == crate::BUSINESS_COOKIE)
            .map(|(_, id)| id.to_owned())
    }

    /// Focuses the element that matches `selector`, on the next frame so that pending changes have been drawn.
    pub fn focus(selector: &'static str) {
        request_animation_frame(move || {
            if let Ok(Some(element)) = document().query_selector(selector) {
                let _ = element.unchecked_into::<HtmlElement>().focus();
            }
        });
    }

    /// Chooses radio buttons by clicking them, so that their form hears of it.
    pub fn check_all(selector: &str) {
        for input in document().query_selector_all(selector).into_iter().flat_map(|found| found.values()).flatten() {
            input.unchecked_into::<HtmlInputElement>().click();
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

    pub fn chosen_business() -> Option<String> {
        None
    }

    pub fn form_values(_: &HtmlFormElement) -> Values {
        Values::default()
    }

    pub fn default_values(_: &HtmlFormElement) -> Values {
        Values::default()
    }

    pub fn hidden_values(_: &HtmlFormElement) -> Values {
        Values::default()
    }

    pub fn fill(_: &HtmlFormElement, _: &Values, _: &dyn Fn(&str, bool) -> bool) {}

    pub fn focus(_: &'static str) {}

    pub fn check_all(_: &str) {}

    pub fn copy_text_of(_: &HtmlElement) -> bool {
        false
    }

    pub fn listen(_: &str, _: impl Fn(Option<String>) + 'static) {}
}
