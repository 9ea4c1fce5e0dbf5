//! The overview's four charts.

use leptos::prelude::*;
use settlemate_domain::Cents;
use settlemate_domain::books::PaymentTotal;
use settlemate_domain::report::{Overview, Tally};
use settlemate_domain::words::counted;

use crate::components::{Bar, BarChart, Card, ColumnChart, Empty, Tone, payment_look};
use crate::format::{INVOICES_PATH, day_and_month};

/// The colour of each age band, from not yet due to the oldest.
const AGE_TONES: [Tone; 5] = [Tone::Plain, Tone::Warning, Tone::Warning, Tone::Bad, Tone::Bad];

fn bars_or(nothing: &'static str, bars: Vec<Bar>) -> AnyView {
    if bars.iter().any(|bar| bar.amount.is_positive()) {
        view! { <BarChart bars=bars /> }.into_any()
    } else {
        view! { <Empty title=nothing /> }.into_any()
    }
}

pub fn charts(report: Overview) -> impl IntoView {
    let Overview { aged, recovered_by_week, recovered_by_agent, mut by_status, .. } = report;
    let band = |(index, ((label, tally), tone)): (usize, ((String, Tally), Tone))| Bar {
        href: (tally.count > 0).then(|| format!("{INVOICES_PATH}?show=collectable&age={index}")),
        label,
        note: (tally.count > 0).then(|| counted(tally.count, "invoice")),
        amount: tally.cents,
        tone,
    };
    let agent = |(label, amount): (String, Cents)| Bar { label, note: None, amount, tone: Tone::Accent, href: None };
    let status = |total: PaymentTotal| {
        let (tone, label) = payment_look(total.status);
        Bar {
            label: label.to_owned(),
            note: Some(counted(total.count, "payment")),
            amount: total.total_cents,
            tone,
            href: None,
        }
    };
    by_status.sort_by_key(|total| total.status);
    let aged =
        bars_or("Nothing is waiting to be collected", aged.into_iter().zip(AGE_TONES).enumerate().map(band).collect());
    let by_agent = bars_or("No one has recovered anything yet", recovered_by_agent.into_iter().map(agent).collect());
    let by_status = bars_or("No payments yet", by_status.into_iter().map(status).collect());

    let by_customer = view! { <a class="link" href="/books/aged">"By customer"</a> }.into_any();
    let period = format!("in the last {} weeks", recovered_by_week.len());
    let total: Cents = recovered_by_week.iter().map(|(_, amount)| *amount).sum();
    let weekly = if total.is_positive() {
        let columns = recovered_by_week.into_iter().map(|(monday, amount)| (day_and_month(monday), amount)).collect();
        view! { <ColumnChart period="Week of" columns=columns /> }.into_any()
    } else {
        view! { <Empty title="Nothing has been paid out yet" /> }.into_any()
    };
    view! {
        <div class="grid grid-cols-1 gap-5 md:grid-cols-2">
            <Card title="Recovered each week" about=format!("{total} {period}")>{weekly}</Card>
            <Card title="Aged receivables" about="What nothing is collecting yet, by days overdue" aside=by_customer>{aged}</Card>
            <Card title="Recovered by agent" about=format!("Paid out {period}")>{by_agent}</Card>
            <Card title="Payments by status" about="Every payment so far">{by_status}</Card>
        </div>
    }
}
