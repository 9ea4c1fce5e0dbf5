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
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;

use crate::app_state::app_state;
use crate::components::{Address, Callout, PageHeader, Stat, Tone, loaded};
use crate::format::QUESTIONS_PATH;
use crate::forms::{ActionButton, Command};
use crate::pages::import::BooksAge;
use crate::{Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct OverviewPage {
    today: Date,
    age: Option<BooksAge>,
    report: report::Overview,
    progress: Progress,
}

#[server(prefix = "/ui", endpoint = "overview", input = Json)]
async fn load_overview(#[server(rename = "address")] _address: Address) -> Result<OverviewPage, Problem> {
    use settlemate_domain::connection::Service;
    use settlemate_engine::connections::setting_up::ListConnections;

    crate::server::signed_in(|caller| async move {
        let report = caller.engine.books.overview(&caller.actor).await?;
        let connections = caller.run(ListConnections {}).await?.connections;
        let is_ready = |service: Service| connections.iter().any(|it| it.service == service && it.is_ready());
        let progress = Progress {
            has_details: caller.business.name.is_some(),
            has_pinch: is_ready(Service::Pinch),
            can_send: is_ready(Service::Mail),
            has_invoices: report.has_invoices,
            is_collecting: report.has_agents || report.has_autopilot,
        };
        let age = BooksAge::load(&caller).await?;
        Ok(OverviewPage { today: caller.moment.today, age, report, progress })
    })
    .await
}

#[component]
pub fn Overview() -> impl IntoView {
    loaded(load_overview, draw)
}

fn draw(OverviewPage { today, age, report, progress }: OverviewPage) -> AnyView {
    let report::Overview { overdue, in_flight, recovered, .. } = report;
    let (waiting, questions) = (waiting(&report), questions(report.question_lines));
    // Do not say "Nothing needs you" while there are open questions or the books are stale.
    let is_quiet = questions.is_none() && !age.is_some_and(|age| age.is_stale);
    let attention = (report.alerts.count > 0 || is_quiet).then(|| attention::card(report.alerts.clone()));
    let charts = charts::charts(report);
    view! {
        <PageHeader title="Overview" about=long_date(today)>{clock()}</PageHeader>
        <div class="stack">
            {checklist::checklist(progress)}
            {age.map(BooksAge::notice)}
            {questions}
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
            {waiting}
            {attention}
            {charts}
        </div>
    }
    .into_any()
}

/// Figures for bounced and doubtful amounts, which are owing but in none of the three headline figures.
fn waiting(report: &report::Overview) -> Option<AnyView> {
    let bounced = report.bounced.map(|(tally, day)| {
        let which = if tally.count > 1 { "The first can" } else { "It can" };
        let note = format!("Pinch may try again. {which} be collected from {}", long_date(day));
        view! { <Stat label="Bounced" figure=tally.cents.to_string() note=note /> }
    });
    let doubt = report.doubt_cents.is_positive().then(|| {
        let note = if report.question_lines > 0 {
            "Not collected until you answer"
        } else {
            "Collected once refunds have gone through"
        };
        view! { <Stat label="In doubt" figure=report.doubt_cents.to_string() note=note /> }
    });
    (bounced.is_some() || doubt.is_some()).then(|| view! { <dl class="stats">{bounced}{doubt}</dl> }.into_any())
}

fn questions(count: i64) -> Option<AnyView> {
    (count > 0).then(|| {
        let text = format!("You have {} to answer about your books.", counted(count, "question"));
        view! { <Callout tone=Tone::Warning text=text><a class="button button-small" href=QUESTIONS_PATH>"Answer"</a></Callout> }.into_any()
    })
}

fn clock() -> impl IntoView {
    let app_state = app_state();
    let skip = |days: &str, label: &'static str| {
        view! { <ActionButton command=Command::AdvanceDays values=Values::of(&[("days", days)]) label=label /> }
    };
    (app_state.mode.is_some_and(|mode| mode.is_simulated()) && app_state.has_role(Role::Owner)).then(|| {
        let buttons = (skip("1", "Skip a day"), skip("7", "Skip a week"));
        view! {
            <span class="text-small text-muted">"Simulated time"</span>
            {buttons}
        }
    })
}
