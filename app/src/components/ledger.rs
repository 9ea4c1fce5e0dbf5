//! The reconciler's table, whether of the live books or of uploaded files.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::user::Role;

use super::{Badge, FormLink, Paged, Tone, rows_or};
use crate::Values;

#[derive(Clone, Serialize, Deserialize)]
pub struct FilesReport {
    /// Each filter's value, and its label with a count.
    pub filters: Vec<(String, String)>,
    pub totals: Values,
    pub lines: Paged<LedgerLine>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LedgerLine {
    pub title: String,
    pub party: String,
    pub party_href: Option<String>,
    pub status: String,
    pub is_closed: bool,
    pub needs_person: bool,
    /// Amounts, blank for none.
    pub due: String,
    pub owed: String,
    pub held: String,
    pub explanation: String,
    pub payments: Vec<String>,
    pub resolution: Option<String>,
    pub resolve_href: Option<String>,
}

fn figure(name: &'static str, amount: String, class: &'static str) -> impl IntoView {
    let amount =
        if amount.is_empty() { view! { <span class="text-muted">"–"</span> }.into_any() } else { amount.into_any() };
    view! {
        <div class=class>
            <dt class="text-small font-normal text-muted">{name}</dt>
            <dd class="tabular-nums wrap-anywhere">{amount}</dd>
        </div>
    }
}

#[component]
pub fn Ledger(lines: Vec<LedgerLine>) -> impl IntoView {
    let row = |line: LedgerLine| {
        let tone = match (line.needs_person, line.is_closed) {
            (true, _) => Tone::Warning,
            (_, true) => Tone::Good,
            _ => Tone::Plain,
        };
        let party = match line.party_href {
            Some(href) => view! { <a class="link" href=href>{line.party}</a> }.into_any(),
            None => view! { <span class="text-muted">{line.party}</span> }.into_any(),
        };
        let payments = (!line.payments.is_empty()).then(|| {
            let each = line.payments.into_iter().map(|payment| view! { <p class="mt-1">{payment}</p> }).collect_view();
            view! {
                <details class="mt-1 text-small text-muted">
                    <summary class="link cursor-pointer py-1">"Payments"</summary>
                    {each}
                </details>
            }
        });
        let is_resolved = line.resolution.is_some() && !line.needs_person;
        view! {
            <li class="grid gap-x-8 gap-y-2 md:grid-cols-[1fr_20rem]">
                <div class="min-w-0 wrap-anywhere">
                    <div class="flex flex-wrap items-center gap-x-2 gap-y-0.5">
                        <span class="font-medium">{line.title}</span>
                        {party}
                        <span class=tone.on("badge")>{line.status}</span>
                        {is_resolved.then(|| view! { <Badge look=(Tone::Good, "Resolved") /> })}
                    </div>
                    <p class="mt-1 text-small text-muted">{line.explanation}</p>
                    {payments}
                    {line.resolution.map(|said| view! { <p class="mt-1 text-small">{said}</p> })}
                </div>
                <div class="flex flex-col items-start gap-2 md:items-end">
                    <dl class="grid w-full grid-cols-3 gap-3 md:text-right">
                        {figure("Due", line.due, "")}
                        {figure("Owed", line.owed, "font-medium")}
                        {figure("Held", line.held, "font-medium")}
                    </dl>
                    {line.resolve_href.map(|href| view! { <FormLink role=Role::Bookkeeper href=href label="Resolve" class="button button-small" /> })}
                </div>
            </li>
        }
    };
    rows_or("Nothing here", lines.into_iter().map(row))
}
