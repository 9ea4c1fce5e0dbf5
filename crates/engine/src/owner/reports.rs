//! Totals, and what needs the owner.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Deserialize;
use settlemate_domain::books::{Alert, InvoiceFilter, PaymentState, PaymentTotal};
use settlemate_domain::calendar::add_days;
use settlemate_domain::fields::{self, Arguments, Field, Kind, optional, required};
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::report::{Overview, Tally, aged_receivables};
use settlemate_domain::{Cents, Error};
use settlemate_store::{SettledTotal, StoredGrant, Tx};

use super::{Listing, known_customer, listing};
use crate::attempt::{Action, Attempt, NoArguments};
use crate::{Actor, Engine, Result};

const WEEKS_SHOWN: i16 = 12;
const ALERTS_SHOWN: i64 = 8;
const DISMISS: &[Field] = &[required("alertId", Kind::Id)];
const IN_FLIGHT: [PaymentState; 5] = [
    PaymentState::Held,
    PaymentState::Unknown,
    PaymentState::Scheduled,
    PaymentState::Processing,
    PaymentState::Approved,
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Scope {
    payer_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Dismiss {
    alert_id: String,
}

impl Engine {
    /// Payments by status, commonest first, and the customer that they are limited to.
    pub async fn payment_totals(
        &self,
        actor: &Actor,
        arguments: &Arguments,
    ) -> Result<(Vec<PaymentTotal>, Option<String>)> {
        let (mut db, _) = self.books(actor).await?;
        let scope: Scope = fields::read(&[optional("payerId", Kind::Id)], arguments)?;
        let payer_id = known_customer(&mut db, scope.payer_id).await?;
        Ok((db.payment_totals(payer_id.as_deref()).await?, payer_id))
    }

    pub async fn overview(&self, actor: &Actor) -> Result<Overview> {
        let (mut db, head) = self.books(actor).await?;
        let today = head.moment.today;
        let this_monday = add_days(today, -i16::from(today.weekday().to_monday_zero_offset()));
        let mondays: Vec<Date> = (0..WEEKS_SHOWN).rev().map(|weeks| add_days(this_monday, -7 * weeks)).collect();
        let settled = db.settled_totals(mondays.first().copied().unwrap_or(today)).await?;
        let in_week = |monday: Date| {
            let week = settled.iter().filter(|total| (monday..add_days(monday, 7)).contains(&total.settled_on));
            (monday, week.map(|total| total.total_cents).sum())
        };
        let (due, by_status, grants) =
            (db.due_totals().await?, db.payment_totals(None).await?, db.grants(today).await?);
        Ok(Overview {
            overdue: Tally::of_invoices(&due, today, 1..=i64::MAX),
            in_flight: Tally::of_payments(&by_status, &IN_FLIGHT),
            recovered: Tally::of_payments(&by_status, &[PaymentState::Settled]),
            bounced: db
                .bounces_being_retried()
                .await?
                .map(|(tally, until)| (tally, head.zone.to_datetime(until).date())),
            doubt_cents: db.doubt(None).await?,
            question_lines: db.open_question_lines().await?,
            aged: aged_receivables(&due, today),
            recovered_by_week: mondays.into_iter().map(in_week).collect(),
            recovered_by_agent: by_agent(&settled, &grants),
            by_status,
            alerts: db.alert_page(&PageRequest::first(ALERTS_SHOWN)).await?,
            has_invoices: !due.is_empty() || db.invoice_totals(&InvoiceFilter::default(), None, today).await?.count > 0,
            has_agents: !grants.is_empty(),
        })
    }

    pub async fn alerts(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<Alert>> {
        let Listing::<NoArguments> { page, .. } = listing(&[], arguments)?;
        Ok(self.books(actor).await?.0.alert_page(&page).await?)
    }

    pub async fn dismiss_alert(&self, actor: &Actor, arguments: &Arguments) -> Result<()> {
        let dismiss = async |tx: &mut Tx, _: &mut Attempt, dismiss: &Dismiss| {
            if tx.dismiss_alert(&dismiss.alert_id).await? { Ok(()) } else { Err(Error::not_found("alert").into()) }
        };
        self.attempt(actor, Action::Owner("admin_dismiss_alert", DISMISS), arguments, dismiss).await
    }
}

fn by_agent(settled: &[SettledTotal], grants: &[StoredGrant]) -> Vec<(String, Cents)> {
    let mut sums: BTreeMap<&str, Cents> = BTreeMap::new();
    for total in settled {
        *sums.entry(&total.agent_id).or_default() += total.total_cents;
    }
    let name = |agent_id: &str| {
        let grant = grants.iter().find(|stored| stored.grant.agent_id == agent_id);
        let other =
            if agent_id == settlemate_domain::audit::CUSTOMER { "Customers, by link" } else { "You and your staff" };
        grant.map_or_else(|| other.to_owned(), |stored| stored.grant.name.clone())
    };
    let mut named: Vec<(String, Cents)> = sums.into_iter().map(|(agent_id, cents)| (name(agent_id), cents)).collect();
    named.sort_by_key(|(_, cents)| -*cents);
    named
}
