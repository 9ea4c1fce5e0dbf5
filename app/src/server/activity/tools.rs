//! Sentences for the agents' tools.

use settlemate_domain::Tool;

use super::parts::{ADD, CANCEL, CHECK, PUT, Parts, Phrase, RAISE, SET_UP};
use crate::format::spaced;

pub(super) fn phrase(tool: Tool, parts: &Parts<'_>) -> Phrase {
    let customer = parts.customer();
    match tool {
        Tool::CreatePayer => Phrase(ADD, parts.new_customer()),
        Tool::AddBankAccount => Phrase(("enter", "entered"), format!("bank details for {customer}")),
        Tool::CreateInvoice => Phrase(RAISE, format!("an invoice and a debit{} for {customer}", parts.amount(" of "))),
        Tool::ChargeNow => Phrase(("charge", "charged"), format!("{customer}{}", parts.amount(" "))),
        Tool::CreatePaymentPlan => Phrase(SET_UP, format!("a plan{} for {customer}", parts.amount(" of "))),
        Tool::CancelPaymentPlan => Phrase(CANCEL, format!("the plan for {customer}")),
        Tool::CheckPaymentStatus => Phrase(CHECK, format!("a payment from {customer}")),
        Tool::ListOverdue => {
            let whose = parts.0.payer_name.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
            Phrase(("look at", "looked at"), format!("the overdue invoices{whose}"))
        }
        Tool::ExplainInvoice => Phrase(("look at", "looked at"), parts.invoice()),
        Tool::FindPayer => Phrase(("look up", "looked up"), "a customer".to_owned()),
        Tool::SchedulePayment => Phrase(SET_UP, format!("a later debit{} from {customer}", parts.amount(" of "))),
        Tool::RecordPromiseToPay => {
            Phrase(("note", "noted"), format!("a promise by {customer} to pay{}", parts.amount(" ")))
        }
        Tool::FlagAccount => {
            Phrase(PUT, format!("{customer} on hold ({})", spaced(parts.text("reason", "no reason given"))))
        }
        Tool::VerifyIdentity => Phrase(("confirm", "confirmed"), format!("the identity of {customer}")),
        Tool::SendPaymentLink => Phrase(("send", "sent"), format!("a payment link to {customer}")),
        Tool::GetAgentLimits => Phrase(CHECK, "its limits".to_owned()),
    }
}
