//! A sentence for each kind of entry.

use serde_json::Value;
use settlemate_domain::Tool;
use settlemate_domain::audit::{AuditEntry, Outcome};
use settlemate_domain::words::counted;

use super::reasons::because;
use crate::format::spaced;

/// A verb, as in "tried to charge" and "charged", and what follows it.
pub(super) struct Deed(pub (&'static str, &'static str), pub String);

const ADD: (&str, &str) = ("add", "added");
const CANCEL: (&str, &str) = ("cancel", "cancelled");
const CHANGE: (&str, &str) = ("change", "changed");
const CHECK: (&str, &str) = ("check", "checked");
const PUT: (&str, &str) = ("put", "put");
const RAISE: (&str, &str) = ("raise", "raised");
const RESET: (&str, &str) = ("reset", "reset");
const SET_UP: (&str, &str) = ("set up", "set up");
const SIGN: (&str, &str) = ("sign", "signed");
const WITHDRAW: (&str, &str) = ("withdraw", "withdrew");

/// An entry's parts, ready for a sentence. A refused request may lack any of them.
pub(super) struct Parts<'a>(pub &'a AuditEntry);

impl Parts<'_> {
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.0.params_summary.get(name)
    }

    pub fn text<'a>(&'a self, name: &str, otherwise: &'a str) -> &'a str {
        self.value(name).and_then(Value::as_str).unwrap_or(otherwise)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.value(name)?.as_bool()
    }

    pub fn count(&self, name: &str, noun: &str) -> Option<String> {
        Some(counted(self.value(name)?.as_i64()?, noun))
    }

    pub fn customer(&self) -> &str {
        self.0.payer_name.as_deref().unwrap_or("a customer")
    }

    /// The amount after `lead`, or nothing if there is none.
    pub fn amount(&self, lead: &str) -> String {
        if self.0.amount_cents.is_positive() { format!("{lead}{}", self.0.amount_cents) } else { String::new() }
    }

    pub fn invoice(&self) -> String {
        self.value("number")
            .and_then(Value::as_str)
            .map_or("an invoice".to_owned(), |number| format!("invoice {number}"))
    }

    fn clears(&self, name: &str) -> bool {
        self.value("clear").and_then(Value::as_array).is_some_and(|names| names.iter().any(|found| found == name))
    }
}

pub fn sentence(who: &str, entry: &AuditEntry) -> String {
    let parts = Parts(entry);
    if entry.tool.ends_with("payment_status") && entry.tool != Tool::CheckPaymentStatus.as_str() {
        return payment_news(&parts);
    }
    if entry.tool == "message_status" {
        return super::chasing::message_news(&parts);
    }
    if entry.tool == "call_ended" {
        return call_news(&parts);
    }
    let Deed((to_do, did), rest) = entry.tool.parse().map_or_else(
        |_| super::books::deed(&parts).unwrap_or_else(|| other_deed(&parts)),
        |tool| tool_deed(tool, &parts),
    );
    match entry.outcome {
        Outcome::Declined | Outcome::Error => {
            format!("{who} tried to {to_do} {rest}, but {}.", because(entry.reason.as_deref().unwrap_or_default()))
        }
        Outcome::DuplicateSuppressed => format!("{who} asked again to {to_do} {rest}. Nothing more was done."),
        _ => format!("{who} {did} {rest}."),
    }
}

fn payment_news(parts: &Parts<'_>) -> String {
    let kind = match parts.text("kind", "") {
        "instalment" => "An instalment",
        "credit" => "A credit",
        "link" => "A card payment",
        "write_off" => "A write-off",
        "transfer" | "cash" | "external" => "A payment",
        _ => "A debit",
    };
    let reason = parts.0.reason.as_deref().map(|reason| format!(": {}", spaced(reason).to_lowercase()));
    let news = match parts.text("status", "") {
        "held" | "unknown" => "is not confirmed yet".to_owned(),
        "scheduled" => "is scheduled".to_owned(),
        "processing" => "went to the bank".to_owned(),
        "approved" => "cleared".to_owned(),
        "settled" => "was paid out to you".to_owned(),
        "dishonoured" if parts.text("previousStatus", "") == "dishonoured" => {
            "will not be tried again by Pinch, so it can be collected another way".to_owned()
        }
        status => format!("was {status}{}", reason.unwrap_or_default()),
    };
    format!("{kind}{} from {} {news}.", parts.amount(" of "), parts.customer())
}

fn call_news(parts: &Parts<'_>) -> String {
    let news = match parts.text("status", "") {
        "voicemail" => "went to voicemail",
        "busy" => "found the line busy",
        "no_answer" => "was not answered",
        "failed" => "failed",
        _ => "ended",
    };
    let who = parts.0.payer_name.as_deref().unwrap_or("an unknown caller");
    format!("A call with {who} {news}. {}", parts.text("summary", "")).trim_end().to_owned()
}

fn tool_deed(tool: Tool, parts: &Parts<'_>) -> Deed {
    let customer = parts.customer();
    match tool {
        Tool::CreatePayer => Deed(ADD, new_customer(parts)),
        Tool::AddBankAccount => Deed(("enter", "entered"), format!("bank details for {customer}")),
        Tool::CreateInvoice => Deed(RAISE, format!("an invoice and a debit{} for {customer}", parts.amount(" of "))),
        Tool::ChargeNow => Deed(("charge", "charged"), format!("{customer}{}", parts.amount(" "))),
        Tool::CreatePaymentPlan => Deed(SET_UP, format!("a plan{} for {customer}", parts.amount(" of "))),
        Tool::CancelPaymentPlan => Deed(CANCEL, format!("the plan for {customer}")),
        Tool::CheckPaymentStatus => Deed(CHECK, format!("a payment from {customer}")),
        Tool::ListOverdue => {
            let whose = parts.0.payer_name.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
            Deed(("look at", "looked at"), format!("the overdue invoices{whose}"))
        }
        Tool::ExplainInvoice => Deed(("look at", "looked at"), parts.invoice()),
        Tool::FindPayer => Deed(("look up", "looked up"), "a customer".to_owned()),
        Tool::SchedulePayment => Deed(SET_UP, format!("a later debit{} from {customer}", parts.amount(" of "))),
        Tool::RecordPromiseToPay => {
            Deed(("note", "noted"), format!("a promise by {customer} to pay{}", parts.amount(" ")))
        }
        Tool::FlagAccount => {
            Deed(PUT, format!("{customer} on hold ({})", spaced(parts.text("reason", "no reason given"))))
        }
        Tool::VerifyIdentity => Deed(("confirm", "confirmed"), format!("the identity of {customer}")),
        Tool::SendPaymentLink => Deed(("send", "sent"), format!("a payment link to {customer}")),
        Tool::GetAgentLimits => Deed(CHECK, "its limits".to_owned()),
    }
}

fn new_customer(parts: &Parts<'_>) -> String {
    parts.0.payer_name.as_ref().map_or("a customer".to_owned(), |name| format!("{name} as a customer"))
}

fn other_deed(parts: &Parts<'_>) -> Deed {
    if let Some(deed) = super::chasing::deed(parts) {
        return deed;
    }
    let (customer, agent) = (parts.customer(), parts.text("agentName", "an agent"));
    let (verb, rest) = match parts.0.tool.as_str() {
        "sign_in" => (SIGN, "in".to_owned()),
        "sign_out" => (SIGN, "out".to_owned()),
        "first_owner_created" => (SET_UP, "SettleMate as its first owner".to_owned()),
        "change_password" => (CHANGE, "their password".to_owned()),
        "admin_reset_password" => (RESET, format!("the password of {}", parts.text("email", "someone"))),
        "admin_add_user" => (ADD, format!("{} as {}", parts.text("name", "someone"), parts.text("role", "a user"))),
        "admin_remove_user" => (("remove", "removed"), parts.text("name", "someone").to_owned()),

        "admin_create_payer" => (ADD, new_customer(parts)),
        "account_held" => (PUT, format!("{customer} on hold")),
        "admin_update_payer" if parts.value("holdReason").is_some() => (PUT, format!("{customer} on hold")),
        "admin_update_payer" if parts.clears("holdReason") => (("end", "ended"), format!("the hold on {customer}")),
        "admin_update_payer" if parts.flag("identityWaived") == Some(true) => {
            (("waive", "waived"), format!("the identity check for {customer}"))
        }
        "admin_update_payer" => (CHANGE, format!("the details of {customer}")),
        "admin_record_authority" => return tool_deed(Tool::AddBankAccount, parts),
        "authority_recorded" => (("record", "recorded"), format!("an authority to debit {customer}")),
        "admin_withdraw_authority" | "authority_withdrawn" => (WITHDRAW, format!("an authority to debit {customer}")),
        "admin_create_invoice" => (RAISE, format!("{}{} to {customer}", parts.invoice(), parts.amount(" for "))),
        "admin_void_invoice" => (("void", "voided"), format!("{} to {customer}", parts.invoice())),
        "admin_cancel_payment" => (CANCEL, format!("a debit{} from {customer}", parts.amount(" of "))),
        tool if tool.starts_with("admin_import") => return super::imports::deed(parts),

        "admin_create_grant" => (ADD, format!("{} as an agent", parts.text("name", "someone"))),
        "admin_update_grant" => match parts.flag("active") {
            Some(false) => (("pause", "paused"), agent.to_owned()),
            Some(true) => (("resume", "resumed"), agent.to_owned()),
            None => (CHANGE, format!("what {agent} may do")),
        },
        "admin_replace_key" => (("replace", "replaced"), format!("the key of {agent}")),
        "claimed_another_agent" => (("act", "acted"), "as another agent".to_owned()),
        "unknown_tool" => (("use", "used"), format!("“{}”", parts.text("name", "a tool"))),

        "admin_update_settings" => match parts.flag("agentsStopped") {
            Some(true) => (("stop", "stopped"), "every agent".to_owned()),
            Some(false) => (("let", "let"), "agents work again".to_owned()),
            None => (CHANGE, "the business's details".to_owned()),
        },
        "admin_trigger_call" => (("start", "started"), format!("a call to {customer}")),
        "call_received" => {
            (("take", "took"), format!("a call from {}", parts.0.payer_name.as_deref().unwrap_or("an unknown number")))
        }
        "admin_practise" => (("play", "played"), "the customer on a practice call".to_owned()),
        "admin_set_target" => (("choose", "chose"), format!("{customer} for the demo's voice routes")),
        "admin_check_pinch" => (("test", "tested"), "the connection to Pinch".to_owned()),
        "admin_confirm_live" => (("turn on", "turned on"), "real debits".to_owned()),
        "admin_dismiss_alert" => (("dismiss", "dismissed"), "an alert".to_owned()),
        "admin_advance_clock" => (
            ("move", "moved"),
            format!("the clock on {}", parts.count("days", "day").as_deref().unwrap_or("to a later time")),
        ),
        "admin_seed" => (SET_UP, "the demo's customers".to_owned()),
        "admin_reset" => (RESET, "the demo's customers".to_owned()),
        // Written by a later version than this one.
        other => (("do", "did"), format!("“{}”", spaced(other.trim_start_matches("admin_")))),
    };
    Deed(verb, rest)
}
