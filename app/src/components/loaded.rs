//! Loading a page's data, and what is shown while it loads and if it cannot be loaded.

use std::pin::Pin;

use leptos::either::Either;
use leptos::prelude::*;
use leptos::server::SharedValue;
use leptos::tachys::reactive_graph::OwnedView;
use leptos::task::spawn_local;
use leptos_meta::Title;
use leptos_router::hooks::{use_location, use_params_map};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::app_state::app_state;
use crate::{Problem, SIGN_IN_PATH, Values, browser};

/// What a page's URL asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    /// The `:id` in its path.
    pub id: String,
    pub query: String,
}

#[cfg(feature = "ssr")]
impl Address {
    /// The id in the path, converted to the id type of the page's record.
    pub fn record_id<Id: From<String>>(&self) -> Id {
        self.id.clone().into()
    }

    pub fn values(&self) -> Values {
        Values::parse(self.query.as_bytes())
    }
}

/// Builds new elements each time that `draw` runs. Patching the old ones would carry typed text, or an open row, over
/// to a different form or row that has the same shape.
pub fn afresh(mut draw: impl FnMut() -> AnyView + Send + 'static) -> impl IntoView {
    let mut is_left = false;
    move || {
        is_left = !is_left;
        if is_left { Either::Left(draw()) } else { Either::Right(draw()) }
    }
}

fn address() -> Memo<(String, Address)> {
    let (location, params) = (use_location(), use_params_map());
    Memo::new(move |before: Option<&(String, Address)>| {
        let id = params.with(|params| params.get("id")).unwrap_or_default();
        let (path, query) = (location.pathname.get(), location.search.get());
        match before {
            // The browser is leaving for another page, so keep the old address: the new query is not for this page.
            Some(before) if before.0 != path && before.1.id == id => before.clone(),
            _ => (path, Address { id, query }),
        }
    })
}

/// Makes a page: runs `load` for its address and draws the result, and again whenever a form on it changes something.
///
/// This avoids `Resource` and `Suspense`. On the server they run effects in tasks of their own, which race with the
/// request on another thread, and they draw the page three times over.
pub fn loaded<Data, Loading>(load: fn(Address) -> Loading, draw: fn(Data) -> AnyView) -> AnyView
where
    Data: Clone + Send + Sync + Serialize + DeserializeOwned + 'static,
    Loading: Future<Output = Result<Data, Problem>> + Send + 'static,
{
    let address = address();
    let draw = move |data: Option<Result<Data, Problem>>| match data {
        Some(Ok(data)) => draw(data),
        Some(Err(problem)) => view! { <Failure problem=problem /> }.into_any(),
        None => skeleton(),
    };
    if cfg!(feature = "ssr") {
        let page = async move {
            let data = load(address.get_untracked().1).await;
            OwnedView::new(draw(SharedValue::new(|| Some(data)).into_inner()))
        };
        return Suspend::new(page).into_any();
    }
    // The data that the server drew the page with, or `None` after navigation within the browser.
    let data: RwSignal<Option<Result<Data, Problem>>> = RwSignal::new(SharedValue::new(|| None).into_inner());
    let fetch = move |address: Address| -> Fetch {
        Box::pin(async move {
            let result = load(address).await;
            Box::new(move || data.set(Some(result))) as Box<dyn FnOnce()>
        })
    };
    keep_loaded(address, data.with_untracked(Option::is_some), Box::new(fetch));
    afresh(move || draw(data.get())).into_any()
}

/// A load in progress. Its output is a function that puts the fetched data on the page.
type Fetch = Pin<Box<dyn Future<Output = Box<dyn FnOnce()>>>>;

/// Fetches a page's data again when its address changes or a form succeeds. Separate from [`loaded`] so that it is
/// compiled once, not once for each page.
fn keep_loaded(address: Memo<(String, Address)>, has_data: bool, fetch: Box<dyn Fn(Address) -> Fetch>) {
    let (app_state, latest_turn) = (app_state(), StoredValue::new(0_u32));
    let reload = move |(address, _): &(Address, u32), _: Option<&(Address, u32)>, _: Option<()>| {
        // Another tab has chosen another business, so this one starts afresh in that.
        if browser::chosen_business().zip(app_state.business_id()).is_some_and(|(chosen, shown)| chosen != shown) {
            return drop(window().location().reload());
        }
        let (turn, fetching) = (latest_turn.get_value() + 1, fetch(address.clone()));
        latest_turn.set_value(turn);
        app_state.is_loading.set(true);
        spawn_local(async move {
            let show = fetching.await;
            // Show the result only if the page is still mounted and no later load has started.
            if latest_turn.try_get_value() == Some(turn) {
                show();
                app_state.is_loading.set(false);
            }
        });
    };
    Effect::watch(move || (address.get().1, app_state.changes.get()), reload, !has_data);
    on_cleanup(move || app_state.is_loading.set(false));
}

fn skeleton() -> AnyView {
    view! {
        <div class="grid gap-5 motion-safe:animate-pulse" role="status" aria-label="Loading">
            <div class="h-8 w-48 rounded-lg bg-line"></div>
            <div class="h-28 rounded-xl bg-line/60"></div>
            <div class="h-72 rounded-xl bg-line/60"></div>
        </div>
    }
    .into_any()
}

#[component]
pub fn Failure(problem: Problem) -> impl IntoView {
    let location = use_location();
    let here = format!("{}?{}", location.pathname.get_untracked(), location.search.get_untracked());
    let (title, href, action) = match problem.status {
        401 => ("You have been signed out", Values::of(&[("next", &here)]).link(SIGN_IN_PATH), "Sign in"),
        403 => ("This link does not work", SIGN_IN_PATH.to_owned(), "Go to sign-in"),
        404 => ("Not found", "/".to_owned(), "Go to the overview"),
        400..500 => ("This address is not right", location.pathname.get_untracked(), "Start again"),
        _ => ("This page could not be loaded", here, "Try again"),
    };
    view! {
        <Title text=title />
        <div class="card mx-auto max-w-md py-10 text-center">
            <h1 class="text-xl font-semibold">{title}</h1>
            <p class="mt-2 text-muted">{problem.message}</p>
            <a class="button mt-6" rel="external" href=href>{action}</a>
        </div>
    }
}
