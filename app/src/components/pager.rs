//! Previous and Next links. The engine's cursors only go forwards, so the URL keeps a trail: every cursor that led to
//! this page.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Values;
use crate::app_state::app_state;
use crate::format::number;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paged<T> {
    pub items: Vec<T>,
    pub place: Place,
}

/// Where a page is in its list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The query parameter that holds the trail of cursors.
    pub name: String,
    pub query: Values,
    pub first: i64,
    pub last: i64,
    pub count: i64,
    pub next_cursor: Option<String>,
}

#[cfg(feature = "ssr")]
impl<T> Paged<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Paged<U> {
        Paged { items: self.items.into_iter().map(convert).collect(), place: self.place }
    }
}

impl Place {
    /// The separator between the cursors of a trail.
    pub const STEP: char = '.';
}

/// Previous and Next links for a list. Draws nothing if it fits on one page.
#[component]
pub fn Pager(label: &'static str, place: Place, #[prop(optional)] keeps_scroll: bool) -> impl IntoView {
    let Place { name, query, first, last, count, next_cursor } = place;
    let (path, trail) = (app_state().path.get_untracked(), query.get(&name));
    let previous = (!trail.is_empty()).then(|| trail.rsplit_once(Place::STEP).map_or("", |(rest, _)| rest).to_owned());
    let next =
        next_cursor.map(|cursor| if trail.is_empty() { cursor } else { format!("{trail}{}{cursor}", Place::STEP) });
    let step = |label: &'static str, trail: Option<String>| match trail {
        Some(trail) => {
            let href = query.with(&name, &trail).link(&path);
            view! { <a class="button button-small" href=href data-noscroll=keeps_scroll>{label}</a> }.into_any()
        }
        None => view! { <button class="button button-small" type="button" disabled>{label}</button> }.into_any(),
    };
    (previous.is_some() || next.is_some()).then(|| {
        let (previous, next) = (step("Previous", previous), step("Next", next));
        view! {
            <nav class="mt-4 flex flex-wrap items-center gap-2" aria-label=format!("Pages of {label}")>
                <p class="mr-auto text-small text-muted tabular-nums">
                    {format!("{}–{} of {}", number(first.min(last)), number(last), number(count))}
                </p>
                {previous}
                {next}
            </nav>
        }
    })
}
