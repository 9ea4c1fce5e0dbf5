//! What each tool gives back. Its output schema is generated from the same type.

use std::ops::Not;

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use settlemate_domain::books::{BookStatus, InvoiceRow, PaymentState, PlanState};
use settlemate_domain::call::Flag;
use settlemate_domain::chase::{Channel, MessageState};
use settlemate_domain::fields::{Day, Instant};
use settlemate_domain::schedule::Frequency;
use settlemate_domain::{Cents, Tool, replies};

/// `None` for a tool that only a phone call has.
pub fn schema(tool: Tool, generator: &mut SchemaGenerator) -> Option<Schema> {
    let of: fn(&mut SchemaGenerator) -> Schema = match tool {
        Tool::CreatePayer => PayerAdded::json_schema,
        Tool::AddBankAccount => AccountAdded::json_schema,
        Tool::CreateInvoice | Tool::ChargeNow | Tool::SchedulePayment => Arranged::<PaymentView>::json_schema,
        Tool::CreatePaymentPlan => Arranged::<PlanView>::json_schema,
        Tool::CancelPaymentPlan => PlanCancelled::json_schema,
        Tool::CheckPaymentStatus => PaymentView::json_schema,
        Tool::ListOverdue => Overdue::json_schema,
        Tool::GetAgentLimits => Limits::json_schema,
        Tool::FindPayer => PayersFound::json_schema,
        Tool::ExplainInvoice => InvoiceExplained::json_schema,
        Tool::RecordPromiseToPay => Promised::json_schema,
        Tool::FlagAccount => Flagged::json_schema,
        Tool::SendPaymentLink => LinkSent::json_schema,
        Tool::VerifyIdentity => return None,
    };
    Some(of(generator))
}

replies! {
    pub struct PayerAdded<'a> {
        pub id: &'a str,
        pub payer_id: &'a str,
        pub name: &'a str,
        pub first_name: &'a str,
        pub last_name: Option<&'a str>,
        pub email_address: Option<&'a str>,
        /// They were a customer already.
        #[serde(skip_serializing_if = "Not::not")]
        pub duplicate: bool,
    }

    pub struct AccountAdded {
        pub id: String,
        pub source_id: String,
        pub authority_id: String,
        pub payer_id: String,
        pub account_name: String,
        /// All but the last three digits are masked.
        pub account: String,
        /// The customer has to confirm it from their link before it can be debited.
        pub awaits_confirmation: bool,
        pub summary: &'static str,
    }

    pub struct Arranged<'a, View> {
        #[serde(flatten)]
        pub view: View,
        /// The invoice that this request raised.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub invoice_id: Option<&'a str>,
        /// Every debit that this one took the place of, earliest first.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub replaced_debits: Vec<Replaced<'a>>,
        /// The first of them.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub replaced: Option<Replaced<'a>>,
        /// This is the result of an earlier copy of the request. Nothing more was debited.
        #[serde(skip_serializing_if = "Not::not")]
        pub duplicate: bool,
    }

    pub struct Replaced<'a> {
        pub payment_id: &'a str,
        pub amount_cents: Cents,
        #[schemars(with = "Day")]
        pub date: Date,
    }

    pub struct PaymentView<'a> {
        pub id: &'a str,
        pub payment_id: &'a str,
        pub payer_id: &'a str,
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
        pub pinch_payment_id: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub plan_id: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub dishonour: Option<Dishonour<'a>>,
        /// What to tell the customer.
        pub summary: String,
    }

    pub struct Dishonour<'a> {
        #[serde(rename = "type")]
        pub code: Option<&'a str>,
        #[schemars(with = "Option<Instant>")]
        pub may_be_retried_until: Option<Timestamp>,
    }

    pub struct PlanView<'a> {
        pub payer_id: &'a str,
        pub plan_id: &'a str,
        /// The planId, until Pinch has confirmed the plan. Either cancels it.
        pub subscription_id: &'a str,
        /// Such as active, or unknown until Pinch has confirmed it.
        pub status: &'a str,
        pub instalments: i64,
        pub frequency: Frequency,
        pub total_amount_cents: Cents,
        pub total_display: String,
        pub schedule: Vec<Instalment<'a>>,
        /// What to tell the customer.
        pub summary: String,
    }

    pub struct Instalment<'a> {
        /// From 1.
        pub instalment: usize,
        #[schemars(with = "Day")]
        pub date: Date,
        pub amount_cents: Cents,
        pub amount_display: String,
        pub payment_id: &'a str,
        pub status: PaymentState,
    }

    pub struct PlanCancelled {
        pub ok: bool,
        pub id: String,
        pub plan_id: String,
        pub status: PlanState,
        pub cancelled_cents: Cents,
        pub summary: String,
    }

    pub struct Overdue {
        /// On every page, as is the total.
        pub count: i64,
        #[schemars(extend("type" = ["string", "object"]))]
        pub scope: serde_json::Value,
        #[schemars(with = "Day")]
        pub as_of: Date,
        pub total_overdue_cents: Cents,
        pub total_overdue_display: String,
        pub overdue: Vec<InvoiceRow>,
        pub next_cursor: Option<String>,
    }

    pub struct PayersFound {
        pub count: i64,
        pub payers: Vec<PayerFound>,
        pub next_cursor: Option<String>,
    }

    pub struct PayerFound {
        pub payer_id: String,
        pub name: String,
        pub total_overdue_cents: Cents,
        pub total_overdue_display: String,
        /// Nothing can be collected from them for now.
        pub on_hold: bool,
    }

    pub struct InvoiceExplained {
        pub invoice_id: String,
        pub number: String,
        pub payer_id: String,
        #[schemars(with = "Day")]
        pub due_date: Date,
        pub status: BookStatus,
        /// Someone at the business has to look at it.
        pub escalation_required: bool,
        pub amount_due_cents: Cents,
        pub amount_paid_cents: Cents,
        pub owed_cents: Cents,
        /// Money that may have to go back.
        pub held_cents: Cents,
        pub explanation: String,
    }

    pub struct Limits<'a> {
        pub agent_id: &'a str,
        /// When false, there is only a message that says why.
        pub active: bool,
        pub allowed_tools: &'a [Tool],
        #[schemars(with = "Day")]
        pub today: Date,
        pub max_per_transaction_cents: Cents,
        pub max_per_transaction_display: String,
        pub max_daily_cents: Cents,
        pub max_daily_display: String,
        pub spent_today_cents: Cents,
        pub spent_today_display: String,
        pub remaining_today_cents: Cents,
        pub remaining_today_display: String,
        #[serde(flatten)]
        pub monthly: Option<MonthlyLimit>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Option<Instant>")]
        pub expires_at: Option<Timestamp>,
        /// The only customers that you may reach.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub payer_ids: Option<&'a [String]>,
    }

    pub struct MonthlyLimit {
        pub max_monthly_cents: Cents,
        pub max_monthly_display: String,
        pub spent_this_month_cents: Cents,
        pub spent_this_month_display: String,
        pub remaining_this_month_cents: Cents,
        pub remaining_this_month_display: String,
    }

    pub struct Promised {
        pub promise_id: String,
        pub payer_id: String,
        pub amount_cents: Cents,
        pub amount_display: String,
        #[schemars(with = "Day")]
        pub date: Date,
        pub summary: String,
        #[serde(skip_serializing_if = "Not::not")]
        pub duplicate: bool,
    }

    pub struct LinkSent {
        pub message_id: String,
        pub payer_id: String,
        pub channel: Channel,
        pub status: MessageState,
        pub summary: String,
        #[serde(skip_serializing_if = "Not::not")]
        pub duplicate: bool,
    }

    pub struct Flagged {
        pub ok: bool,
        pub payer_id: String,
        pub reason: Flag,
        pub on_hold: bool,
        pub summary: String,
    }
}
