//! Headings, cards and rows.

use leptos::prelude::*;
use leptos_meta::Title;
use settlemate_domain::user::Role;

use super::{Badge, Glyph, Icon, Tone};
use crate::Values;
use crate::app_state::app_state;

/// The page's title, with its actions as children.
#[component]
pub fn PageHeader(
    #[prop(into)] title: String,
    #[prop(optional, into)] about: Option<String>,
    /// The address and name of the page above this one.
    #[prop(optional)]
    back: Option<(String, String)>,
    #[prop(optional_no_strip)] badge: Option<(Tone, &'static str)>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let back = back.map(|(href, name)| {
        view! {
            <a class="link mb-1 -ml-1 inline-flex max-w-full items-center py-1" href=href>
                <Icon glyph=Glyph::Back class="icon size-4" />
                <span class="truncate">{name}</span>
            </a>
        }
    });
    view! {
        <Title text=title.clone() />
        <div class="mb-6 flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
            <div class="max-w-full min-w-0">
                {back}
                <div class="flex flex-wrap items-center gap-x-3">
                    <h1 class="text-2xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
                    {badge.map(|look| view! { <Badge look=look /> })}
                </div>
                {about.map(|about| view! { <p class="mt-1 text-muted wrap-anywhere">{about}</p> })}
            </div>
            {children.map(|actions| view! { <div class="flex flex-wrap items-center gap-2">{actions()}</div> })}
        </div>
    }
}

#[component]
pub fn Card(
    title: &'static str,
    #[prop(optional, into)] about: Option<String>,
    /// Goes opposite the title.
    #[prop(optional)]
    aside: Option<AnyView>,
    children: Children,
) -> impl IntoView {
    view! {
        <section class="card" aria-label=title>
            <div class="mb-4 flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
                <div class="min-w-0 flex-1">
                    <h2 class="text-base font-semibold">{title}</h2>
                    {about.map(|about| view! { <p class="mt-0.5 text-muted">{about}</p> })}
                </div>
                {aside}
            </div>
            {children()}
        </section>
    }
}

/// One headline figure. It goes in a `<dl>`.
#[component]
pub fn Stat(label: &'static str, figure: String, #[prop(into)] note: String) -> impl IntoView {
    view! {
        <div class="stat">
            <dt class="font-medium">{label}</dt>
            <dd class="stat-figure">{figure}</dd>
            <dd class="text-small text-muted">{note}</dd>
        </div>
    }
}

/// One record in a `<ul class="rows">`, with its actions as children.
#[component]
pub fn Row(
    title: String,
    note: String,
    #[prop(optional)] href: Option<String>,
    #[prop(optional)] badge: Option<(Tone, &'static str)>,
    #[prop(optional)] amount: Option<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let amount =
        amount.map(|amount| view! { <span class="text-right font-medium tabular-nums sm:min-w-20">{amount}</span> });
    let title = match href {
        Some(href) => view! { <a class="link" href=href>{title}</a> }.into_any(),
        None => view! { <span class="font-medium">{title}</span> }.into_any(),
    };
    view! {
        <li class="flex flex-wrap items-start gap-x-3 gap-y-1.5 sm:items-center">
            <div class="min-w-0 flex-1 basis-32 wrap-anywhere">
                <div class="flex flex-wrap items-center gap-x-2 gap-y-0.5">
                    {title}
                    {badge.map(|look| view! { <Badge look=look /> })}
                </div>
                <p class="mt-0.5 text-small text-muted">{note}</p>
            </div>
            <div class="ml-auto flex max-w-full flex-col items-end gap-x-4 gap-y-1.5 sm:flex-row-reverse sm:items-center">
                {amount}
                {children.map(|actions| actions())}
            </div>
        </li>
    }
}

#[component]
pub fn Facts(facts: Values) -> impl IntoView {
    let fact = |(name, value): (String, String)| {
        view! {
            <div class="flex flex-wrap gap-x-4">
                <dt class="text-muted">{name}</dt>
                <dd class="min-w-0 flex-auto text-right font-medium tabular-nums wrap-anywhere">{value}</dd>
            </div>
        }
    };
    view! { <dl class="grid gap-2">{facts.0.into_iter().map(fact).collect_view()}</dl> }
}

/// Stands in for a list with nothing in it.
#[component]
pub fn Empty(title: &'static str, #[prop(optional)] text: Option<&'static str>) -> impl IntoView {
    view! {
        <div class="rounded-lg border border-dashed border-line px-4 py-7 text-center">
            <p class="font-medium">{title}</p>
            {text.map(|text| view! { <p class="mx-auto mt-1 max-w-sm text-muted">{text}</p> })}
        </div>
    }
}

pub fn rows_or(nothing: &'static str, rows: impl IntoIterator<Item = impl IntoView + 'static>) -> AnyView {
    let rows: Vec<AnyView> = rows.into_iter().map(IntoAny::into_any).collect();
    if rows.is_empty() {
        view! { <Empty title=nothing /> }.into_any()
    } else {
        view! { <ul class="rows">{rows}</ul> }.into_any()
    }
}

/// Something that should not be missed, with what can be done about it as children.
#[component]
pub fn Callout(tone: Tone, #[prop(into)] text: String, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! {
        <div class=tone.on("callout")>
            <div class="flex min-w-0 flex-1 basis-56 gap-2.5">
                <Icon glyph=if tone == Tone::Good { Glyph::Tick } else { Glyph::Warning } />
                <p class="min-w-0 wrap-anywhere">{text}</p>
            </div>
            {children.map(|actions| actions())}
        </div>
    }
}

/// A link to a form, for those whose role lets them send it.
#[component]
pub fn FormLink(
    role: Role,
    #[prop(into)] href: String,
    label: &'static str,
    #[prop(default = "button")] class: &'static str,
) -> impl IntoView {
    app_state().has_role(role).then(|| view! { <a class=class href=href>{label}</a> })
}

#[component]
pub fn Download(href: String, label: &'static str) -> impl IntoView {
    view! {
        <a class="button" href=href download rel="external">
            <Icon glyph=Glyph::Download class="icon size-4" />
            {label}
        </a>
    }
}
