//! The first page: where the money is, and what needs the owner.

mod attention;
mod charts;
mod checklist;

pub use attention::Attention;
use checklist::Progress;
use jiff::civil::Date;
use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::calendar::long_date;
use settlemate_domain::report;
use settlemate_domain::words::counted;

use crate::components::{Address, PageHeader, Stat, loaded};
use crate::desk::desk;
use crate::forms::{ActionButton, Command};
use crate::pages::import::age_notice;
use crate::{Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct OverviewPage {
    today: Date,
    books_as_at: Option<Date>,
    report: report::Overview,
    progress: Progress,
}

#[server(prefix = "/ui", endpoint = "overview", input = Json)]
async fn load_overview(#[server(rename = "address")] _address: Address) -> Result<OverviewPage, Problem> {
    crate::server::signed_in(|caller| async move {
        let report = caller.engine.overview(&caller.actor).await?;
        let progress = Progress {
            has_details: caller.business.name.is_some(),
            has_pinch: caller.engine.has_pinch() && caller.business.pinch_checked_at.is_some(),
            has_invoices: report.has_invoices,
            has_agent: report.has_agents,
        };
        let books_as_at = caller.engine.books_as_at(&caller.actor).await?;
        Ok(OverviewPage { today: caller.moment.today, books_as_at, report, progress })
    })
    .await
}

#[component]
pub fn Overview() -> impl IntoView {
    loaded(load_overview, draw)
}

fn draw(OverviewPage { today, books_as_at, report, progress }: OverviewPage) -> AnyView {
    let report::Overview { overdue, in_flight, recovered, .. } = report;
    let (attention, charts) = (attention::card(report.alerts.clone()), charts::charts(report));
    view! {
        <PageHeader title="Overview" about=long_date(today)>{clock()}</PageHeader>
        <div class="stack">
            {checklist::checklist(progress)}
            {books_as_at.map(|as_at| age_notice(as_at, today))}
            <dl class="stats">
                <Stat
                    label="Overdue"
                    figure=overdue.cents.to_string()
                    note=format!("{} to collect", counted(overdue.count, "invoice"))
                />
                <Stat
                    label="In flight"
                    figure=in_flight.cents.to_string()
                    note=format!("{} on the way", counted(in_flight.count, "payment"))
                />
                <Stat
                    label="Recovered"
                    figure=recovered.cents.to_string()
                    note=format!("{} paid out", counted(recovered.count, "payment"))
                />
            </dl>
            {attention}
            {charts}
        </div>
    }
    .into_any()
}

fn clock() -> impl IntoView {
    let desk = desk();
    let skip = |days: &str, label: &'static str| {
        view! { <ActionButton command=Command::AdvanceDays values=Values::of(&[("days", days)]) label=label /> }
    };
    (desk.mode.is_some_and(|mode| mode.is_simulated()) && desk.is_owner()).then(|| {
        let buttons = (skip("1", "Skip a day"), skip("7", "Skip a week"));
        view! {
            <span class="text-small text-muted">"Simulated time"</span>
            {buttons}
        }
    })
}
