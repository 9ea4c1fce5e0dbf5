//! A customer's statement: every entry, latest first, with what was owing after it.

use leptos::prelude::*;
use settlemate_domain::Cents;
use settlemate_domain::ledger::StatementLine;

use crate::components::{Card, Empty, Paged, Pager};
use crate::format::{dotted, short_date};

fn row(StatementLine { entry, description, change_cents, balance_cents }: StatementLine) -> impl IntoView {
    let note = dotted([Some(short_date(entry.date)), Some(description), entry.note]);
    let change = if change_cents == Cents::ZERO { "–".to_owned() } else { change_cents.to_string() };
    let credit =
        (balance_cents < Cents::ZERO).then(|| view! { <p class="text-small font-normal text-muted">"in credit"</p> });
    view! {
        <tr>
            <td class="w-full wrap-anywhere">
                <p class="font-medium">{entry.kind.label()}</p>
                <p class="text-small text-muted">{note}</p>
            </td>
            <td class="figure">{change}</td>
            <td class="figure font-medium">{balance_cents.abs().to_string()}{credit}</td>
        </tr>
    }
}

pub fn card(Paged { items, place }: Paged<StatementLine>) -> AnyView {
    let table = if items.is_empty() {
        view! { <Empty title="No entries yet" /> }.into_any()
    } else {
        view! {
            <table class="ledger">
                <thead>
                    <tr>
                        <th class="text-left">"Entry"</th>
                        <th class="figure">"Change"</th>
                        <th class="figure">"Balance"</th>
                    </tr>
                </thead>
                <tbody>{items.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
        .into_any()
    };
    view! { <Card title="Statement">{table}<Pager label="the statement" place=place keeps_scroll=true /></Card> }
        .into_any()
}
