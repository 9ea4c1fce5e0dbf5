//! Loading a page's data, and what is shown while it loads and if it cannot be loaded.

use leptos::either::Either;
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::{use_location, use_params_map};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::desk::desk;
use crate::{Problem, SIGN_IN_PATH, Values};

/// What a page's URL asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    /// The `:id` in its path.
    pub id: String,
    pub query: String,
}

#[cfg(feature = "ssr")]
impl Address {
    pub fn values(&self) -> Values {
        Values::parse(self.query.as_bytes())
    }
}

/// Builds new elements each time that `draw` runs. Patching the old ones would leave what was typed into one form, or
/// opened in one row, in another that happens to have the same shape.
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
            // On the way to another page, whose query is not for this one.
            Some(before) if before.0 != path && before.1.id == id => before.clone(),
            _ => (path, Address { id, query }),
        }
    })
}

/// A page: `load` is run for its address, and again whenever a form on it changes something.
pub fn loaded<Data, Loading>(load: fn(Address) -> Loading, draw: fn(Data) -> AnyView) -> AnyView
where
    Data: Clone + Send + Sync + Serialize + DeserializeOwned + 'static,
    Loading: Future<Output = Result<Data, Problem>> + Send + 'static,
{
    let (desk, address) = (desk(), address());
    let data = Resource::new(move || (address.get().1, desk.changes.get()), move |(address, _)| load(address));
    with_skeleton(Callback::new(move |()| match data.get() {
        Some(Ok(data)) => draw(data),
        Some(Err(problem)) => view! { <Failure problem=problem /> }.into_any(),
        None => ().into_any(),
    }))
}

/// Apart from [`loaded`] so that it is compiled once, and not once for each page.
fn with_skeleton(draw: Callback<(), AnyView>) -> AnyView {
    let skeleton = || {
        view! {
            <div class="grid gap-5 motion-safe:animate-pulse" role="status" aria-label="Loading">
                <div class="h-8 w-48 rounded-lg bg-line"></div>
                <div class="h-28 rounded-xl bg-line/60"></div>
                <div class="h-72 rounded-xl bg-line/60"></div>
            </div>
        }
    };
    view! {
        <Transition fallback=skeleton set_pending=desk().is_loading.write_only()>
            {afresh(move || draw.run(()))}
        </Transition>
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
