//! The list of every operation that is a tool or a REST route, in the order of the reference.

use std::sync::LazyLock;

use futures::future::BoxFuture;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Value, json};
use settlemate_domain::Tool;
use settlemate_domain::input::{Shape, Unknown};
use settlemate_domain::json::Object;

use crate::attempt::{Access, Attempt};
use crate::books::{
    ageing, audit, bank, create_payer, customers, finding, invoices, moving, payments, questions, reconciling, reports,
    settings, statement,
};
use crate::calls::{dial, identity, records};
use crate::chasing::{account, autopilot, flag, link, promise};
use crate::collecting::{approvals, authorities, cancel_debit, cancel_plan, debits, payouts, refund, shared_pinch};
use crate::connections::{ConnectCalls, ConnectMail, ConnectTexts, pinch, setting_up};
use crate::engine::Area;
use crate::ledger::present;
use crate::operation::{Hints, Operation, Route};
use crate::people::{grants, limits, users};
use crate::{Actor, Engine, Result, accounting, chasing, demo};

macro_rules! sections {
    ($($section:literal: [$($operation:ty,)+])+) => {
        vec![$($(Entry::of::<$operation>($section)),+),+]
    };
}

pub static OPERATIONS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    sections! {
        "Grants": [
            grants::ListGrants, grants::CreateGrant, grants::ShowGrant, grants::UpdateGrant, grants::ReplaceKey,
            grants::RemoveGrant,
        ]
        "Customers": [
            customers::ListCustomers, customers::AddCustomer, customers::ShowCustomer, customers::UpdateCustomer,
            customers::MergeCustomers, authorities::RecordAuthority, authorities::WithdrawAuthority,
        ]
        "Invoices and payments": [
            invoices::ListInvoices, ageing::AgeReceivables, invoices::RaiseInvoice, invoices::AmendInvoice,
            invoices::VoidInvoice, payments::ListPayments,
            payments::ListCustomerPayments, cancel_debit::CancelDebit,
            cancel_plan::CancelPaymentPlan,
        ]
        "Money that came another way": [
            payments::RecordPayment, payments::ReversePayment, refund::Refund, moving::MovePayment,
            moving::ReturnOverpayment, payments::ListReversals, bank::columns::ChooseColumns, bank::ListBankLines,
            bank::deciding::ConfirmBankLine, bank::deciding::ConfirmLikelyCredits, bank::deciding::DismissBankLine,
            shared_pinch::PullFromPinch, shared_pinch::accounts::ConfirmAccount, shared_pinch::SetAside,
        ]
        "The ledger": [
            statement::ShowStatement, questions::ListQuestions, questions::AnswerQuestions, statement::ConfirmBooks,
        ]
        "The accounting system": [
            accounting::status::ShowAccounting, accounting::sync::SyncAccounts,
        ]
        "Reconciliation": [
            reconciling::Reconcile, reconciling::ShowReconciledRow, reconciling::resolve::Resolve, payouts::ListPayouts,
            payouts::ShowPayout,
        ]
        "Calls": [
            dial::PlaceCall, records::ListCalls, records::ShowCall, demo::calls::ShowTarget, demo::calls::SetTarget,
        ]
        "Chasing": [
            chasing::settings::ShowChasing, chasing::settings::UpdateChasing, autopilot::PreviewChasing,
            account::ShowChase, account::UpdateChase, account::ExemptInvoice, link::SendPaymentLink,
            chasing::settings::ListMessages, chasing::settings::ListTemplates, chasing::settings::SaveTemplate,
            chasing::settings::PreviewTemplate,
        ]
        "Approvals": [
            approvals::ListApprovals, approvals::ShowApproval, approvals::Approve, approvals::Deny,
        ]
        "Reports": [
            reports::CountPayments, reports::TotalRecovered, audit::ReadAuditLog, reports::ListAlerts,
            reports::DismissAlert,
        ]
        "The business": [
            settings::ShowSettings, settings::UpdateSettings, demo::seed::Seed, demo::seed::Reset,
            demo::clock::AdvanceClock,
        ]
        "Connections and people": [
            setting_up::ListConnections, pinch::ConnectPinch, ConnectMail, ConnectTexts, ConnectCalls,
            setting_up::TestConnection, setting_up::Disconnect, users::Invite,
        ]
        "Tools": [
            create_payer::CreatePayer, authorities::AddBankAccount, debits::CreateInvoice, debits::ChargeNow,
            debits::SchedulePayment, debits::CreatePaymentPlan, debits::CheckPaymentStatus, finding::ListOverdue,
            finding::FindPayer, reconciling::ExplainInvoice, limits::GetAgentLimits, promise::RecordPromiseToPay,
            flag::FlagAccount, identity::VerifyIdentity,
        ]
    }
});

/// An operation, for an adapter that knows it only as JSON.
pub struct Entry {
    pub section: &'static str,
    pub access: Access,
    pub route: Route,
    pub hints: Hints,
    pub input: &'static Shape,
    pub output: fn(&mut SchemaGenerator) -> Schema,
    call: Call,
}

type Call = for<'a> fn(&'a Engine, &'a Actor, &'a Object, Unknown) -> BoxFuture<'a, Result<Box<dyn Reply>>>;

/// An operation's output, whatever its type.
pub trait Reply: Send {
    fn to_value(&self) -> Value;
    fn to_bytes(&self) -> serde_json::Result<Vec<u8>>;
}

impl<T: Serialize + Send> Reply for T {
    fn to_value(&self) -> Value {
        json!(self)
    }

    fn to_bytes(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(self)
    }
}

impl Entry {
    fn of<Op: Operation<Area: Area, Output: Serialize + JsonSchema>>(section: &'static str) -> Self {
        Self {
            section,
            access: Op::ACCESS,
            route: Op::ROUTE,
            hints: Op::HINTS,
            input: Op::shape(),
            output: SchemaGenerator::subschema_for::<Op::Output>,
            call: |engine, actor, json, unknown| {
                Box::pin(async move {
                    let parsed = Op::parse_with(json, unknown);
                    let attempt = Attempt::with_params(actor, Op::ACCESS, parsed.summary);
                    Ok(Box::new(engine.perform(attempt, parsed.input).await?) as Box<dyn Reply>)
                })
            },
        }
    }

    /// Parses `json` and runs the operation. `unknown` says whether an unknown argument is refused.
    pub async fn call(
        &self,
        engine: &Engine,
        actor: &Actor,
        json: &Object,
        unknown: Unknown,
    ) -> Result<Box<dyn Reply>> {
        (self.call)(engine, actor, json, unknown).await
    }
}

/// The operation behind a tool.
pub fn tool(tool: Tool) -> Result<&'static Entry> {
    present(OPERATIONS.iter().find(|entry| entry.access == Access::Tool(tool)))
}
