//! What an agent is told of a payment or a plan, with a summary that it can read aloud.

use std::ops::Not;

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::books::{Payment, PaymentKind, PaymentState, Plan, PlanState};
use settlemate_domain::calendar::long_date;
use settlemate_domain::id::{CustomerId, InvoiceId, PaymentId, PlanId};
use settlemate_domain::json::{Day, Instant};
use settlemate_domain::schedule::Frequency;
use settlemate_domain::{Cents, replies};

use super::money::{Order, Receipt};
use crate::Result;
use crate::ledger::present;

const UNCONFIRMED: &str = "SettleMate will find out, and it cannot be taken twice, so please don't try it again.";

replies! {
    pub struct Arranged<View> {
        #[serde(flatten)]
        pub view: View,
        /// The invoice that this request raised.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub invoice_id: Option<InvoiceId>,
        /// Every debit that this one took the place of, earliest first.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub replaced_debits: Vec<Replaced>,
        /// The first of them.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub replaced: Option<Replaced>,
        /// This is the result of an earlier copy of the request. Nothing more was debited.
        #[serde(skip_serializing_if = "Not::not")]
        pub duplicate: bool,
    }

    #[derive(Clone)]
    pub struct Replaced {
        pub payment_id: PaymentId,
        pub amount_cents: Cents,
        #[schemars(with = "Day")]
        pub date: Date,
    }

    pub struct PaymentView {
        pub id: PaymentId,
        pub payment_id: PaymentId,
        pub payer_id: CustomerId,
        /// Only approved and settled mean that the customer has paid.
        pub status: PaymentState,
        pub amount: Cents,
        pub amount_cents: Cents,
        pub amount_display: String,
        #[schemars(with = "Day")]
        pub debit_date: Date,
        pub realtime: bool,
        pub settled: bool,
        pub dishonoured: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub pinch_payment_id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub plan_id: Option<PlanId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub dishonour: Option<Dishonour>,
        /// What to tell the customer.
        pub summary: String,
    }

    pub struct Dishonour {
        #[serde(rename = "type")]
        pub code: Option<String>,
        #[schemars(with = "Option<Instant>")]
        pub may_be_retried_until: Option<Timestamp>,
    }

    pub struct PlanView {
        pub payer_id: CustomerId,
        pub plan_id: PlanId,
        /// The planId, until Pinch has confirmed the plan. Either cancels it.
        pub subscription_id: String,
        /// Such as active, or unknown until Pinch has confirmed it.
        pub status: &'static str,
        pub instalments: i64,
        pub frequency: Frequency,
        pub total_amount_cents: Cents,
        pub total_display: String,
        pub schedule: Vec<Instalment>,
        /// What to tell the customer.
        pub summary: String,
    }

    pub struct Instalment {
        /// From 1.
        pub instalment: usize,
        #[schemars(with = "Day")]
        pub date: Date,
        pub amount_cents: Cents,
        pub amount_display: String,
        pub payment_id: PaymentId,
        pub status: PaymentState,
    }
}

impl Receipt {
    pub(crate) fn of_debit(&self) -> Arranged<PaymentView> {
        let view = PaymentView::of(self.order.payments.first());
        self.arranged(view.summary.clone(), |summary| PaymentView { summary, ..view })
    }

    pub(crate) fn of_plan(&self) -> Result<Arranged<PlanView>> {
        let plan = present(self.order.plan.as_ref())?;
        Ok(self.arranged(plan_summary(plan, &self.order), |summary| plan_view(plan, &self.order.payments, summary)))
    }

    fn arranged<View>(&self, mut summary: String, view: impl FnOnce(String) -> View) -> Arranged<View> {
        let (request, mut replaced_debits) = (&self.order.request, Vec::<Replaced>::new());
        if request.invoice_id.is_some() {
            summary = format!("The invoice has been raised. {summary}");
        }
        for old in self.order.replaced.iter().filter(|old| old.replaced_by.as_ref() == Some(&request.id)) {
            let (amount_cents, date) = (old.amount_cents, old.debit_date);
            summary += &format!(" It replaces the debit of {amount_cents} that was set for {}.", long_date(date));
            replaced_debits.push(Replaced { payment_id: old.id.clone(), amount_cents, date });
        }
        let (invoice_id, replaced) = (request.invoice_id.clone(), replaced_debits.first().cloned());
        Arranged { view: view(summary), invoice_id, replaced_debits, replaced, duplicate: self.is_repeat }
    }
}

impl PaymentView {
    pub(super) fn of(payment: &Payment) -> Self {
        let dishonoured = payment.state == PaymentState::Dishonoured;
        let dishonour =
            || Dishonour { code: payment.dishonour_code.clone(), may_be_retried_until: payment.retry_until };
        Self {
            id: payment.id.clone(),
            payment_id: payment.id.clone(),
            payer_id: payment.customer_id.clone(),
            status: payment.state,
            amount: payment.amount_cents,
            amount_cents: payment.amount_cents,
            amount_display: payment.amount_cents.to_string(),
            debit_date: payment.debit_date,
            realtime: payment.kind == PaymentKind::Realtime,
            settled: payment.state == PaymentState::Settled,
            dishonoured,
            pinch_payment_id: payment.pinch_id.clone(),
            plan_id: payment.plan_id.clone(),
            dishonour: dishonoured.then(dishonour),
            summary: payment_summary(payment),
        }
    }
}

fn payment_summary(payment: &Payment) -> String {
    let (amount, date) = (payment.amount_cents, long_date(payment.debit_date));
    match payment.state {
        PaymentState::Held | PaymentState::Unknown => {
            format!("The debit of {amount} is not confirmed yet. {UNCONFIRMED}")
        }
        PaymentState::Scheduled if payment.cancel_reason.is_some() => {
            format!("The debit of {amount} is being cancelled.")
        }
        PaymentState::Scheduled if let Some(lower) = payment.lower_to_cents => {
            format!("The debit of {amount} that is set for {date} is being lowered to {lower}.")
        }
        PaymentState::Scheduled => format!(
            "A direct debit of {amount} is set for {date}, or the next business day. It takes a few business days to clear."
        ),
        PaymentState::Processing => format!("The debit of {amount} is with the bank, and has not cleared yet."),
        PaymentState::Approved => format!("The payment of {amount} has gone through."),
        PaymentState::Settled => format!("The payment of {amount} has gone through, and been paid to the business."),
        PaymentState::Dishonoured if payment.retry_until.is_some() => {
            format!("The bank did not pay the debit of {amount}. It may be tried again in the next few days.")
        }
        PaymentState::Dishonoured => format!("The bank did not pay the debit of {amount}, so it is still owing."),
        PaymentState::Cancelled => format!("The debit of {amount} was cancelled."),
    }
}

fn plan_view(plan: &Plan, instalments: &[Payment], summary: String) -> PlanView {
    let row = |(payment, instalment): (&Payment, usize)| Instalment {
        instalment,
        date: payment.debit_date,
        amount_cents: payment.amount_cents,
        amount_display: payment.amount_cents.to_string(),
        payment_id: payment.id.clone(),
        status: payment.state,
    };
    PlanView {
        payer_id: plan.customer_id.clone(),
        plan_id: plan.id.clone(),
        subscription_id: plan.pinch_subscription_id.as_deref().unwrap_or(&plan.id).to_owned(),
        status: if plan.state == PlanState::Pending { "unknown" } else { plan.state.as_str() },
        instalments: plan.instalments,
        frequency: plan.frequency,
        total_amount_cents: plan.total_cents,
        total_display: plan.total_cents.to_string(),
        schedule: instalments.iter().zip(1..).map(row).collect(),
        summary,
    }
}

fn plan_summary(plan: &Plan, order: &Order) -> String {
    let (total, each) = (plan.total_cents, order.payments.first().amount_cents);
    let last = order.payments.last().amount_cents;
    let last = if last == each { String::new() } else { format!(", the last of them {last}") };
    let terms = format!("{} {} debits of {each}{last}", plan.instalments, plan.frequency);
    match plan.state {
        PlanState::Pending => format!("The plan for {total} is not confirmed yet. {UNCONFIRMED}"),
        PlanState::Active => {
            format!("The plan is set up: {terms}, from {}. That is {total} in all.", long_date(plan.start_date))
        }
        PlanState::Complete if plan.bounced_cents.is_positive() => {
            format!("The plan for {total} has ended, and the bank did not pay {} of it.", plan.bounced_cents)
        }
        PlanState::Complete => format!("The plan for {total} has run to its end."),
        PlanState::Cancelling => format!("The plan for {total} is being cancelled."),
        PlanState::Cancelled | PlanState::Failed => format!("The plan for {total} was cancelled."),
    }
}
