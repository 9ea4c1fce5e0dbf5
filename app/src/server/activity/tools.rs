//! Sentences for the agents' tools.

use settlemate_domain::Tool;

use super::parts::{ADD, CANCEL, CHECK, Deed, PUT, Parts, RAISE, SET_UP};
use crate::format::spaced;

pub(super) fn deed(tool: Tool, parts: &Parts<'_>) -> Deed {
    let customer = parts.customer();
    match tool {
        Tool::CreatePayer => Deed(ADD, parts.new_customer()),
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
