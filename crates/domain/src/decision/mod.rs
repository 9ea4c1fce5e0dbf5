//! The permissions engine's decision, as pure functions.
//!
//! It has three stages, so that a caller loads no more than the answer needs: [`check_access`], [`exceeded_limits`] and
//! [`check_account`]. Run in that order, they make their checks in the order of [`crate::DeclineReason`].

mod access;
mod account;
mod limits;
mod replacement;

pub use access::{AccessRequest, OnCall, Reach, check_access, check_grant};
pub use account::{Account, Clearance, check_account, check_freshness, check_hold, check_promise, named_invoices};
use jiff::civil::Date;
pub use limits::exceeded_limits;
pub use replacement::{Consent, LaterDebit};
use serde_json::json;

use crate::books::Allocation;
use crate::calendar::{add_days, long_date};
use crate::id::{CustomerId, InvoiceId};
use crate::schedule::{Debit, LATEST_START_DAYS};
use crate::{Cents, Error, ErrorCode, Tool};

/// How far ahead an agent may date an invoice, and so its debit.
const LATEST_DUE_DAYS: i16 = 365;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebitRequestKind {
    Charge,
    /// A charge on a later day.
    Scheduled,
    Plan,
    NewInvoice,
}

/// An unpaid invoice, as the decision sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenInvoice {
    pub id: InvoiceId,
    pub number: String,
    pub due_date: Date,
    pub amount: Cents,
    pub balance: Cents,
    pub collectable: Cents,
    /// It came from the accounting system, which may know of a payment that we do not.
    pub is_imported: bool,
    /// Whose debt it was, before that customer was merged into this one.
    pub merged_from: Option<CustomerId>,
}

impl OpenInvoice {
    /// The collectable amount, in the form that [`allocate`](crate::books::allocate) takes.
    pub fn room(&self) -> Allocation {
        Allocation { invoice_id: self.id.clone(), amount_cents: self.collectable }
    }
}

/// A request to debit a customer, once or by instalments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DebitRequest {
    pub kind: DebitRequestKind,
    /// The debits to make, in date order.
    pub debits: Vec<Debit>,
    /// The invoices to pay, by id or number. Empty means the oldest first.
    pub invoice_ids: Vec<String>,
    pub source_id: Option<String>,
}

impl DebitRequestKind {
    pub fn tool(self) -> Tool {
        match self {
            Self::Charge => Tool::ChargeNow,
            Self::Scheduled => Tool::SchedulePayment,
            Self::Plan => Tool::CreatePaymentPlan,
            Self::NewInvoice => Tool::CreateInvoice,
        }
    }
}

impl DebitRequest {
    pub fn total(&self) -> Cents {
        self.debits.iter().map(|debit| debit.amount).sum()
    }

    pub(crate) fn largest_debit(&self) -> Cents {
        self.debits.iter().map(|debit| debit.amount).max().unwrap_or_default()
    }

    /// Refuses a first debit that is in the past, or too far ahead.
    pub fn check_dates(&self, today: Date) -> Result<(), Error> {
        let first = self.debits.first().map_or(today, |debit| debit.date);
        let latest = add_days(
            today,
            if self.kind == DebitRequestKind::NewInvoice { LATEST_DUE_DAYS } else { LATEST_START_DAYS },
        );
        if (today..=latest).contains(&first) {
            return Ok(());
        }
        let range = format!("between today, {}, and {}", long_date(today), long_date(latest));
        Err(match self.kind {
            DebitRequestKind::Plan => {
                Error::new(ErrorCode::InvalidStartDate, format!("A plan has to start {range}. Which day would suit?"))
                    .with(json!({ "startDate": first, "today": today, "latestStartDate": latest }))
            }
            DebitRequestKind::NewInvoice => Error::invalid_field("dueDate", format!("must be {range}")),
            DebitRequestKind::Charge | DebitRequestKind::Scheduled => {
                Error::invalid_field("date", format!("must be {range}"))
            }
        })
    }
}
