//! What the owner is shown of the books.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::ageing::AGE_BANDS;
use crate::books::{Alert, Authority, Customer, DueTotal, PaymentState, PaymentTotal, Plan};
use crate::calendar::days_between;
use crate::page::Page;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CustomerRow {
    #[serde(flatten)]
    pub customer: Customer,
    pub overdue_cents: Cents,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CustomerAccount {
    #[serde(flatten)]
    pub customer: Customer,
    pub overdue_cents: Cents,
    /// Money of theirs that no invoice has had room for.
    pub credit_cents: Cents,
    /// What cannot be collected until a question is answered, or a refund has gone through.
    pub doubt_cents: Cents,
    /// Refunds on their way, which will be collectable once they have gone through.
    pub about_to_be_owed_cents: Cents,
    pub questions: Vec<crate::ledger::Question>,
    pub authorities: Vec<Authority>,
    pub found_accounts: Vec<crate::books::FoundAccount>,
    pub plans: Vec<Plan>,
    pub latest_promise: Option<crate::call::Promise>,
}

/// A number of invoices or payments, and what they come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub count: i64,
    pub cents: Cents,
}

impl Tally {
    fn plus(self, count: i64, cents: Cents) -> Self {
        Self { count: self.count + count, cents: self.cents + cents }
    }

    pub fn of_payments(totals: &[PaymentTotal], states: &[PaymentState]) -> Self {
        let wanted = totals.iter().filter(|total| states.contains(&total.status));
        wanted.fold(Self::default(), |tally, total| tally.plus(total.count, total.total_cents))
    }

    /// What is collectable of the invoices that are between these numbers of days past due.
    pub fn of_invoices(totals: &[DueTotal], today: Date, days: std::ops::RangeInclusive<i64>) -> Self {
        let wanted = totals.iter().filter(|total| days.contains(&days_between(total.due_date, today)));
        wanted.fold(Self::default(), |tally, total| tally.plus(total.count, total.collectable_cents))
    }
}

/// The collectable amount in each age band.
pub fn aged_receivables(totals: &[DueTotal], today: Date) -> Vec<(String, Tally)> {
    AGE_BANDS.iter().map(|band| (band.name.to_owned(), Tally::of_invoices(totals, today, band.days()))).collect()
}

/// The figures on the dashboard's overview.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    pub overdue: Tally,
    /// Arranged or collected, but not yet paid out.
    pub in_flight: Tally,
    pub recovered: Tally,
    /// Debts whose debit bounced and that Pinch may try again, with the first day on which one can be collected.
    pub bounced: Option<(Tally, Date)>,
    pub doubt_cents: Cents,
    /// How many question lines are waiting for an answer.
    pub question_lines: i64,
    pub aged: Vec<(String, Tally)>,
    /// What was recovered in each recent week, by its Monday, oldest first.
    pub recovered_by_week: Vec<(Date, Cents)>,
    /// What each agent recovered over the same weeks, by name, largest first.
    pub recovered_by_agent: Vec<(String, Cents)>,
    pub by_status: Vec<PaymentTotal>,
    pub alerts: Page<Alert>,
    pub has_invoices: bool,
    pub has_agents: bool,
    pub has_autopilot: bool,
}
