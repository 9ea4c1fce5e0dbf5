//! Tabs: rows of links, one of which is marked as current.

use leptos::prelude::*;

use crate::Values;
use crate::app_state::app_state;

/// Links that each set `name` in the query to one value.
#[component]
pub fn Tabs(
    label: &'static str,
    query: Values,
    name: &'static str,
    /// Values and their labels. The first is current when the query has none of them.
    choices: &'static [(&'static str, &'static str)],
) -> impl IntoView {
    let path = app_state().path.get_untracked();
    let current = choices.iter().position(|(value, _)| *value == query.get(name)).unwrap_or_default();
    let tab = |(index, (value, label)): (usize, &(&str, &'static str))| {
        let href = query.with(name, value).link(&path);
        view! { <a href=href data-noscroll aria-current=(index == current).then_some("true")>{*label}</a> }
    };
    let tabs = choices.iter().enumerate().map(tab).collect_view();
    view! { <nav class="tabs" aria-label=label>{tabs}</nav> }
}

/// Links to the pages of one section.
#[component]
pub fn SectionTabs(label: &'static str, pages: &'static [(&'static str, &'static str)]) -> impl IntoView {
    let path = app_state().path.get_untracked();
    let current =
        pages.iter().map(|(href, _)| *href).filter(|href| path.starts_with(href)).max_by_key(|href| href.len());
    let tab = |(href, name): &(&'static str, &'static str)| {
        view! { <a href=*href aria-current=(Some(*href) == current).then_some("page")>{*name}</a> }
    };
    view! { <nav class="section-tabs" aria-label=label>{pages.iter().map(tab).collect_view()}</nav> }
}
