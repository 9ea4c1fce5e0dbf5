//! What surrounds every page: the mode banner, the navigation, and the notice of what a form did.

use leptos::prelude::*;
use settlemate_domain::business::Mode;
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;

use super::{Callout, Glyph, Icon, Tone, afresh};
use crate::OWN_SIGN_IN_PATH;
use crate::app_state::app_state;
use crate::format::capitalised;
use crate::forms::{ActionButton, Command};
use crate::viewer::Viewer;

const SECTIONS: [(&str, &str, Glyph); 7] = [
    ("/", "Overview", Glyph::Chart),
    ("/customers", "Customers", Glyph::People),
    ("/chasing", "Chasing", Glyph::Phone),
    ("/books", "Books", Glyph::Book),
    ("/agents", "Agents", Glyph::Robot),
    ("/audit", "Audit", Glyph::List),
    ("/settings", "Settings", Glyph::Sliders),
];

/// The navigation section that a path belongs to. `/calls` belongs to Chasing.
fn section(path: &str) -> Option<&str> {
    path.split('/').nth(1).map(|first| if first == "calls" { "chasing" } else { first })
}

#[component]
pub fn ModeBanner() -> impl IntoView {
    let app_state = app_state();
    let (tone, name, meaning) = match app_state.mode {
        Some(Mode::Demo) => (Tone::Accent, "Demo", "A sample business. No real money moves."),
        Some(Mode::Simulator) => (Tone::Accent, "Simulator", "No real money moves."),
        Some(Mode::Sandbox) => (Tone::Warning, "Sandbox", "Test payments. No real money moves."),
        Some(Mode::Live) => (Tone::Good, "Live", "Debits come out of real bank accounts."),
        None if app_state.viewer.with_untracked(Option::is_none) => (Tone::Plain, "SettleMate", ""),
        None => (Tone::Bad, "Mode unknown", "Treat every debit as real."),
    };
    view! {
        <aside id="top" tabindex="-1" class=tone.on("mode-banner") aria-label="Mode">
            <a class="skip-link" href="#content" rel="external">"Skip to the content"</a>
            <strong class="font-semibold">{name}</strong>
            <span class="truncate">{meaning}</span>
            <div class="progress" hidden=move || !app_state.is_loading.get() && !app_state.is_sending.get()></div>
        </aside>
    }
}

#[component]
pub fn Logo() -> impl IntoView {
    view! {
        <span class="grid size-8 shrink-0 place-items-center rounded-lg bg-action text-white">
            <Icon glyph=Glyph::Tick class="icon stroke-3" />
        </span>
    }
}

#[component]
pub fn NoticeBar() -> impl IntoView {
    let app_state = app_state();
    let notice = afresh(move || {
        let notice =
            app_state.notice.get().filter(|notice| notice.path == app_state.path.get() && !notice.text.is_empty());
        let callout = notice.map(|notice| {
            let tone = if notice.is_good { Tone::Good } else { Tone::Bad };
            view! { <div class="mb-5"><Callout tone=tone text=notice.text /></div> }
        });
        callout.into_any()
    });
    view! { <div id="notice" role="alert" tabindex="-1" class="scroll-mt-24 outline-none">{notice}</div> }
}

#[component]
pub fn Frame(children: Children) -> impl IntoView {
    let app_state = app_state();
    let about = move |read: fn(Viewer) -> Option<String>| move || app_state.viewer.get().and_then(read);
    let link = |(href, label, glyph): (&'static str, &'static str, Glyph)| {
        let is_here = move || app_state.path.with(|path| section(path) == section(href));
        view! {
            <a href=href aria-current=move || is_here().then_some("page")>
                <Icon glyph=glyph />
                {label}
            </a>
        }
    };
    let stopped = move || {
        let is_stopped = app_state.viewer.get().is_some_and(|viewer| viewer.agents_stopped);
        (is_stopped && app_state.path.get() != "/agents").then(|| {
            view! {
                <div class="mb-5">
                    <Callout tone=Tone::Warning text="Every agent is stopped.">
                        <a class="button button-small" href="/agents">"Go to agents"</a>
                    </Callout>
                </div>
            }
        })
    };
    let unconfirmed = move || {
        app_state.viewer.get().is_some_and(|viewer| viewer.awaits_live_confirmation).then(|| {
            view! {
                <div class="mb-5">
                    <Callout tone=Tone::Warning text="Nothing is debited until an owner turns on real debits.">
                        <ActionButton command=Command::ConfirmLive label="Turn on real debits" />
                    </Callout>
                </div>
            }
        })
    };
    let unprotected = move || {
        let is_unprotected = app_state.viewer.get().is_some_and(|it| it.role == Role::Owner && !it.has_second_factor);
        (is_unprotected && app_state.mode == Some(Mode::Live)).then(|| {
            view! {
                <div class="mb-5">
                    <Callout tone=Tone::Warning text="Your password alone can debit real accounts. Add an authenticator app.">
                        <a class="button button-small" href=OWN_SIGN_IN_PATH>"Add one"</a>
                    </Callout>
                </div>
            }
        })
    };
    let switch = app_state.viewer.get_untracked().is_some_and(|viewer| viewer.can_switch).then(|| {
        view! { <a class="link shrink-0 py-2 text-small" href="/businesses" aria-label="Switch business">"Switch"</a> }
    });
    let asked = move || {
        let count = app_state.viewer.get().map_or(0, |viewer| viewer.waiting_approvals);
        (count > 0 && ["/", "/agents", "/chasing"].contains(&app_state.path.get().as_str())).then(|| {
            view! {
                <div class="mb-5">
                    <Callout tone=Tone::Accent text=format!("{} waiting for your approval.", counted(count, "request"))>
                        <a class="button button-small" href="/chasing/approvals">"Go to approvals"</a>
                    </Callout>
                </div>
            }
        })
    };
    view! {
        <header class="sidebar">
            <div class="flex min-w-0 items-center gap-2.5 lg:px-2">
                <Logo />
                <span class="truncate font-semibold">
                    {about(|viewer| viewer.business_name.or_else(|| Some("SettleMate".to_owned())))}
                </span>
                {switch}
            </div>
            <nav class="sections" aria-label="Main">{SECTIONS.map(link)}</nav>
            <div class="viewer">
                <div class="min-w-0 max-lg:hidden">
                    <p class="truncate font-medium">{about(|viewer| Some(viewer.name))}</p>
                    <p class="text-small text-muted">{about(|viewer| Some(capitalised(viewer.role.as_str())))}</p>
                </div>
                <ActionButton command=Command::SignOut label="Sign out" />
            </div>
        </header>
        <main id="content" class="lg:pl-60">
            <div class="mx-auto max-w-6xl px-4 pt-5 pb-28 sm:px-6 lg:px-10 lg:pt-8 lg:pb-16">
                <NoticeBar />
                {unprotected}
                {unconfirmed}
                {stopped}
                {asked}
                {children()}
            </div>
        </main>
    }
}
