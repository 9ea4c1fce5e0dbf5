//! Reports for the owner: payment totals, money recovered, alerts and the dashboard's overview.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde_json::{Value, json};
use settlemate_domain::books::{Alert, InvoiceFilter, PaymentState, PaymentTotal};
use settlemate_domain::calendar::add_days;
use settlemate_domain::grant::AgentName;
use settlemate_domain::id::CustomerId;
use settlemate_domain::page::PageRequest;
use settlemate_domain::report::{Overview, Tally, aged_receivables};
use settlemate_domain::{Cents, Error, input, page, replies};
use settlemate_store::{SettledTotal, Tx};

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::lookups::customer_filter;
use crate::operation::{Operation, Route};
use crate::{Actor, Result};

const WEEKS_SHOWN: i16 = 12;
const ALERTS_SHOWN: i64 = 8;
pub(crate) const IN_FLIGHT: [PaymentState; 5] = [
    PaymentState::Held,
    PaymentState::Unknown,
    PaymentState::Scheduled,
    PaymentState::Processing,
    PaymentState::Approved,
];

input! {
    /// Count and total payments by status.
    pub struct CountPayments {
        /// Leave out for every customer.
        pub payer_id: Option<CustomerId>,
    }
}

replies! {
    pub struct Statuses { total_payments: i64, statuses: Vec<StatusTotal> }
    struct StatusTotal { status: PaymentState, count: i64, total_cents: Cents, total_display: String }
}

impl Operation for CountPayments {
    type Area = Books;
    type Output = Statuses;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payments/status");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Statuses> {
        let mut db = books.store.read().await?;
        let payer_id = customer_filter(&mut db, self.payer_id).await?;
        let totals = db.payment_totals(payer_id.as_ref()).await?;
        let row = |&PaymentTotal { status, count, total_cents, .. }: &PaymentTotal| StatusTotal {
            status,
            count,
            total_cents,
            total_display: total_cents.to_string(),
        };
        Ok(Statuses {
            total_payments: totals.iter().map(|total| total.count).sum(),
            statuses: totals.iter().map(row).collect(),
        })
    }
}

input! {
    /// Total what SettleMate collected and Pinch paid out.
    pub struct TotalRecovered {
        /// Leave out for every customer.
        pub payer_id: Option<CustomerId>,
    }
}

replies! {
    pub struct Recovered {
        recovered_cents: Cents,
        recovered_display: String,
        count: i64,
        /// The payerId in an object, or "all-scheduled" for every customer.
        scope: Value,
        source: &'static str,
    }
}

impl Operation for TotalRecovered {
    type Area = Books;
    type Output = Recovered;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/recovered");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Recovered> {
        let mut db = books.store.read().await?;
        let payer_id = customer_filter(&mut db, self.payer_id).await?;
        let Tally { count, cents } =
            Tally::of_payments(&db.payment_totals(payer_id.as_ref()).await?, &[PaymentState::Settled]);
        let scope = payer_id.map_or(json!("all-scheduled"), |id| json!({ "payerId": id }));
        Ok(Recovered {
            recovered_cents: cents,
            recovered_display: cents.to_string(),
            count,
            scope,
            source: "webhook-events",
        })
    }
}

input! {
    /// List what needs the owner.
    pub struct ListAlerts {
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Alerts { alerts: Vec<Alert> }
}

impl Operation for ListAlerts {
    type Area = Books;
    type Output = Alerts;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/alerts");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Alerts> {
        Ok(books.store.read().await?.alert_page(&self.page).await?.into())
    }
}

input! {
    /// Dismiss an alert.
    pub struct DismissAlert {
        pub alert_id: String,
    }
}

replies! {
    pub struct Done { ok: bool }
}

impl Operation for DismissAlert {
    type Area = Books;
    type Output = Done;
    const ACCESS: Access = Access::Bookkeeper("admin_dismiss_alert");
    const ROUTE: Route = Route::Post("/alerts/{alertId}/dismiss");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Done> {
        let dismiss = async |tx: &mut Tx, _: &mut Attempt, dismiss: &Self| {
            if tx.dismiss_alert(&dismiss.alert_id).await? {
                Ok(Done { ok: true })
            } else {
                Err(Error::not_found("alert").into())
            }
        };
        attempt.commit(&books.store, self, dismiss).await
    }
}

impl Books {
    /// The figures and alerts on the dashboard's front page.
    pub async fn overview(&self, actor: &Actor) -> Result<Overview> {
        let (mut db, snapshot) = actor.read(&self.store).await?;
        let today = snapshot.moment.today;
        let this_monday = add_days(today, -i16::from(today.weekday().to_monday_zero_offset()));
        let mondays: Vec<Date> = (0..WEEKS_SHOWN).rev().map(|weeks| add_days(this_monday, -7 * weeks)).collect();
        let settled = db.settled_totals(mondays.first().copied().unwrap_or(today)).await?;
        let in_week = |monday: Date| {
            let week = settled.iter().filter(|total| (monday..add_days(monday, 7)).contains(&total.settled_on));
            (monday, week.map(|total| total.total_cents).sum())
        };
        let (due, by_status, agents) =
            (db.due_totals().await?, db.payment_totals(None).await?, db.agent_names().await?);
        Ok(Overview {
            overdue: Tally::of_invoices(&due, today, 1..=i64::MAX),
            in_flight: Tally::of_payments(&by_status, &IN_FLIGHT),
            recovered: Tally::of_payments(&by_status, &[PaymentState::Settled]),
            bounced: db
                .bounces_being_retried()
                .await?
                .map(|(tally, until)| (tally, snapshot.zone.to_datetime(until).date())),
            doubt_cents: db.doubt(None).await?,
            question_lines: db.open_question_lines().await?,
            aged: aged_receivables(&due, today),
            recovered_by_week: mondays.into_iter().map(in_week).collect(),
            recovered_by_agent: by_agent(&settled, &agents),
            by_status,
            alerts: db.alert_page(&PageRequest::first(ALERTS_SHOWN)).await?,
            has_invoices: !due.is_empty() || db.invoice_totals(&InvoiceFilter::default(), None, today).await?.count > 0,
            has_autopilot: db.chasing().await?.is_on,
            has_agents: agents.iter().any(|agent| !agent.is_removed),
        })
    }
}

fn by_agent(settled: &[SettledTotal], agents: &[AgentName]) -> Vec<(String, Cents)> {
    let mut sums: BTreeMap<&str, Cents> = BTreeMap::new();
    for total in settled {
        *sums.entry(&total.agent_id).or_default() += total.total_cents;
    }
    let name = |agent_id: &str| {
        let agent = agents.iter().find(|agent| agent.agent_id == agent_id);
        let other =
            if agent_id == settlemate_domain::audit::CUSTOMER { "Customers, by link" } else { "You and your staff" };
        agent.map_or_else(|| other.to_owned(), |agent| agent.name.clone())
    };
    let mut named: Vec<(String, Cents)> = sums.into_iter().map(|(agent_id, cents)| (name(agent_id), cents)).collect();
    named.sort_by_key(|(_, cents)| -*cents);
    named
}
