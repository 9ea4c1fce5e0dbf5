//! Paging. The engine's cursors only go forwards, so the URL keeps the trail of those that led to this page.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Values;
use crate::desk::desk;
use crate::format::number;

const STEP: char = '.';

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paged<T> {
    pub items: Vec<T>,
    pub place: Place,
}

/// Where a page is in its list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The name in the query that holds the trail.
    name: String,
    query: Values,
    first: i64,
    last: i64,
    pub count: i64,
    next_cursor: Option<String>,
}

#[cfg(feature = "ssr")]
mod reading {
    use settlemate_domain::fields::Arguments;
    use settlemate_domain::page::Page;

    use super::{Paged, Place, STEP};
    use crate::Values;

    /// One list's paging, as the query asks for it.
    pub struct Paging<'a> {
        pub query: &'a Values,
        pub name: &'static str,
        pub size: usize,
    }

    impl Paging<'_> {
        fn trail(&self) -> impl Iterator<Item = &str> {
            self.query.get(self.name).split(STEP).filter(|cursor| !cursor.is_empty())
        }

        /// How many rows come before this page.
        pub fn skipped(&self) -> usize {
            self.trail().count() * self.size
        }

        /// The engine's arguments for this page of the list that `filters` describe.
        pub fn arguments(&self, filters: &[(&str, &str)]) -> Arguments {
            let cursor = ("cursor", self.trail().last().unwrap_or_default());
            let named = filters.iter().chain([&cursor]).map(|(name, value)| ((*name).to_owned(), (*value).into()));
            named.chain([("limit".to_owned(), self.size.into())]).collect()
        }

        pub fn of<T>(&self, page: Page<T>) -> Paged<T> {
            let whole = |count: usize| i64::try_from(count).unwrap_or_default();
            let before = whole(self.skipped());
            let place = Place {
                name: self.name.to_owned(),
                query: self.query.clone(),
                first: before + 1,
                last: before + whole(page.items.len()),
                count: page.count,
                next_cursor: page.next_cursor,
            };
            Paged { items: page.items, place }
        }

        /// For a list that is all in memory, which needs only the length of the trail.
        pub fn of_all<T: Clone>(&self, all: &[T]) -> Paged<T> {
            let before = self.skipped();
            self.of(Page {
                items: all.iter().skip(before).take(self.size).cloned().collect(),
                count: i64::try_from(all.len()).unwrap_or_default(),
                next_cursor: (all.len() > before + self.size).then(|| "0".to_owned()),
            })
        }
    }
}

#[cfg(feature = "ssr")]
pub use reading::Paging;

/// Draws nothing for a list that fits on one page.
#[component]
pub fn Pager(label: &'static str, place: Place, #[prop(optional)] keeps_scroll: bool) -> impl IntoView {
    let Place { name, query, first, last, count, next_cursor } = place;
    let (path, trail) = (desk().path.get_untracked(), query.get(&name));
    let previous = (!trail.is_empty()).then(|| trail.rsplit_once(STEP).map_or("", |(rest, _)| rest).to_owned());
    let next = next_cursor.map(|cursor| if trail.is_empty() { cursor } else { format!("{trail}{STEP}{cursor}") });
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
