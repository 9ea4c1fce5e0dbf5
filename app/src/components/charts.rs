//! Charts, as SVG that the server can draw. Lengths are percentages, so they fit any width and their text stays sharp.

use leptos::prelude::*;
use settlemate_domain::Cents;

use super::Tone;
use crate::format::round_dollars;

/// The heights, in pixels, of a column chart's top mark and of its baseline.
const TOP: i64 = 10;
const BASELINE: i64 = 170;
/// Only every so many columns has its label written under it, counting back from the last.
const LABEL_EVERY: usize = 3;

pub struct Bar {
    pub label: String,
    pub note: Option<String>,
    pub amount: Cents,
    pub tone: Tone,
    /// A link to the records behind the amount.
    pub href: Option<String>,
}

/// `part` as a share of `whole`, from 0 to `scale`. A positive `part` gives at least 1, so that it stays visible.
fn share(part: Cents, whole: Cents, scale: i64) -> i64 {
    let exact = i128::from(part.0) * i128::from(scale) / i128::from(whole.0.max(1));
    i64::try_from(exact).unwrap_or(scale).clamp(i64::from(part.is_positive()), scale)
}

fn percent(tenths: usize) -> String {
    format!("{}.{}%", tenths / 10, tenths % 10)
}

/// The first of $10, $20, $30, $40, $60, $80, $100 and so on that is not below `most`. Each has a round half.
fn axis_top(most: Cents) -> Cents {
    let rounds = (3..17).flat_map(|power| [1, 2, 3, 4, 6, 8].map(|step: i64| Cents(step * 10_i64.pow(power))));
    rounds.into_iter().find(|round| *round >= most).unwrap_or(most)
}

/// A bar that is `part` of the way to `whole`. The figures belong in text beside it.
#[component]
pub fn Meter(part: Cents, whole: Cents, tone: Tone) -> impl IntoView {
    view! {
        <svg class=tone.on("mt-1.5 block h-2 w-full") aria-hidden="true">
            <rect class="fill-well" width="100%" height="8" rx="4" />
            <rect class="mark" width=format!("{}%", share(part, whole, 100)) height="8" rx="4" />
        </svg>
    }
}

#[component]
pub fn BarChart(bars: Vec<Bar>) -> impl IntoView {
    let most = bars.iter().map(|bar| bar.amount).max().unwrap_or_default();
    let row = |Bar { label, note, amount, tone, href }: Bar| {
        let label = match href {
            Some(href) => view! { <a class="link after:absolute after:inset-0" href=href>{label}</a> }.into_any(),
            None => label.into_any(),
        };
        view! {
            <li class="relative">
                <div class="flex flex-wrap items-baseline gap-x-2">
                    <span class="min-w-0 wrap-anywhere">{label}</span>
                    {note.map(|note| view! { <span class="shrink-0 text-small text-muted">{note}</span> })}
                    <span class="ml-auto font-medium tabular-nums">{amount.to_string()}</span>
                </div>
                <Meter part=amount whole=most tone=tone />
            </li>
        }
    };
    view! { <ul class="grid gap-3.5">{bars.into_iter().map(row).collect_view()}</ul> }
}

/// Amounts over time, with the same figures as a list for a screen reader.
#[component]
pub fn ColumnChart(
    /// Goes before a column's label when it is read out, as in "Week of".
    period: &'static str,
    columns: Vec<(String, Cents)>,
) -> impl IntoView {
    let top = axis_top(columns.iter().map(|(_, amount)| *amount).max().unwrap_or_default());
    let (count, slot) = (columns.len(), 1000 / columns.len().max(1));
    let reading = |(label, amount): &(String, Cents)| format!("{period} {label}: {amount}");
    let level = |halves: i64| BASELINE - (BASELINE - TOP) * halves / 2;
    let marks = [0, 1, 2].map(|halves| {
        let amount = round_dollars(Cents(top.0 / 2 * halves));
        view! { <text x="100%" y=level(halves) dx="-8" dy="4" text-anchor="end">{amount}</text> }
    });
    let rules =
        [0, 1, 2].map(|halves| view! { <line class="stroke-line" x2="100%" y1=level(halves) y2=level(halves) /> });
    let column = |(index, column): (usize, &(String, Cents))| {
        let height = share(column.1, top, BASELINE - TOP);
        let label = ((count - 1 - index) % LABEL_EVERY == 0).then(|| {
            let middle = percent(index * slot + slot / 2);
            view! { <text x=middle y=BASELINE + 20 text-anchor="middle">{column.0.clone()}</text> }
        });
        view! {
            <g class="hover:opacity-75">
                <title>{reading(column)}</title>
                <rect
                    class="mark"
                    x=percent(index * slot + slot / 6)
                    y=BASELINE - height
                    width=percent(slot * 2 / 3)
                    height=height
                    rx="3"
                />
                {label}
            </g>
        }
    };
    let drawn = columns.iter().enumerate().map(column).collect_view();
    let read_out = columns.iter().map(|column| view! { <li>{reading(column)}</li> }).collect_view();
    view! {
        <div class="tone-accent flex fill-muted pr-2 text-xs" aria-hidden="true">
            <svg class="h-49 w-11 shrink-0 overflow-visible">{marks}</svg>
            <svg class="h-49 min-w-0 flex-1 overflow-visible">{rules}{drawn}</svg>
        </div>
        <ul class="sr-only">{read_out}</ul>
    }
}
