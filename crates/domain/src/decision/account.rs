//! Does this customer owe this money, and have they agreed to be debited?

use jiff::civil::Date;
use serde_json::json;

use super::replacement::{LaterDebit, debit_to_replace};
use super::{Ask, AskKind};
use crate::books::{Allocation, Authority, Customer, allocate};
use crate::calendar::long_date;
use crate::refusal::Figures;
use crate::{Cents, Decline, DeclineReason, Error, ErrorCode, Refusal, Tool};

/// A plan further than one part in this many from the debt is more likely misheard than meant.
const PLAN_TOLERANCE_PARTS: i64 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenInvoice {
    pub id: String,
    pub number: String,
    pub due_date: Date,
    pub amount: Cents,
    pub balance: Cents,
    pub collectable: Cents,
}

impl OpenInvoice {
    pub fn room(&self) -> Allocation {
        Allocation { invoice_id: self.id.clone(), amount_cents: self.collectable }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Account<'a> {
    pub customer: &'a Customer,
    /// Oldest first.
    pub invoices: &'a [OpenInvoice],
    pub later_debits: &'a [LaterDebit],
    pub live_plan_id: Option<&'a str>,
    /// Newest first.
    pub authorities: &'a [Authority],
    /// Money of the customer's that no invoice has had room for. Only a new invoice is affected by it.
    pub credit: Cents,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clearance<'a> {
    pub authority: &'a Authority,
    pub replaces: Option<&'a LaterDebit>,
    /// What to take from each invoice now. With the replaced debit's own allocations, it adds up to the total.
    /// It is empty for a new invoice.
    pub allocations: Vec<Allocation>,
}

pub fn check_hold(customer: &Customer, tool: Tool) -> Result<(), Decline> {
    if customer.pause_reason().is_none() {
        return Ok(());
    }
    let message = "This account is on hold, so nothing can be collected for now. The business will be in touch.";
    Err(Decline::new(DeclineReason::AccountOnHold, tool, message))
}

pub fn check_account<'a>(account: &Account<'a>, ask: &Ask, today: Date) -> Result<Clearance<'a>, Refusal> {
    check_hold(account.customer, ask.kind.tool())?;
    if ask.kind == AskKind::NewInvoice {
        check_new_invoice(account, ask.total())?;
        if account.credit.is_positive() {
            let (credit, total) = (account.credit, ask.total());
            let message = format!(
                "This customer is {credit} in credit, so debiting {total} would take more than they owe. \
                 The business can raise this invoice directly."
            );
            return Err(Decline::new(DeclineReason::ExceedsBalance, Tool::CreateInvoice, message).into());
        }
        return Ok(Clearance { authority: choose_authority(account, ask)?, replaces: None, allocations: Vec::new() });
    }

    let total = ask.total();
    let invoices = named_invoices(account.invoices, &ask.invoice_ids)?;
    let replaces = debit_to_replace(total, &invoices, account.later_debits);
    if ask.kind == AskKind::Plan {
        let is_compared = |invoice: &&&OpenInvoice| !ask.invoice_ids.is_empty() || invoice.due_date < today;
        let available = |invoice: &&OpenInvoice| {
            invoice.collectable + replaces.map_or(Cents::ZERO, |debit| debit.share_of(invoice))
        };
        check_plan_total(account.customer, total, invoices.iter().filter(is_compared).map(available).sum())?;
    }

    let needed = total - replaces.map_or(Cents::ZERO, |debit| debit.amount);
    let collectable: Cents = invoices.iter().map(|invoice| invoice.collectable).sum();
    if needed > collectable {
        let balance: Cents = invoices.iter().map(|invoice| invoice.balance).sum();
        return Err(exceeds_balance(ask.kind.tool(), total, balance, collectable).into());
    }
    let authority = choose_authority(account, ask)?;
    if let (AskKind::Plan, Some(plan_id)) = (ask.kind, account.live_plan_id) {
        let message = "This customer already has a payment plan. It has to be cancelled before another is set up.";
        return Err(Error::new(ErrorCode::PlanAlreadyActive, message).with(json!({ "planId": plan_id })).into());
    }

    let mut room: Vec<Allocation> = invoices.iter().map(|invoice| invoice.room()).collect();
    let allocations = allocate(needed, &mut room);
    Ok(Clearance { authority, replaces, allocations })
}

/// The invoices with these ids or numbers; or all of them, if none is named.
pub fn named_invoices<'a>(invoices: &'a [OpenInvoice], names: &[String]) -> Result<Vec<&'a OpenInvoice>, Error> {
    let is_named =
        |invoice: &OpenInvoice, name: &String| invoice.id == *name || invoice.number.eq_ignore_ascii_case(name);
    let is_unknown = |name: &String| !invoices.iter().any(|invoice| is_named(invoice, name));
    if let Some(position) = names.iter().position(is_unknown) {
        let problem = format!("item {} is not one of this customer's unpaid invoices", position + 1);
        return Err(Error::invalid_field("invoiceIds", problem));
    }
    let is_wanted = |invoice: &&OpenInvoice| names.is_empty() || names.iter().any(|name| is_named(invoice, name));
    Ok(invoices.iter().filter(is_wanted).collect())
}

fn check_new_invoice(account: &Account<'_>, amount: Cents) -> Result<(), Error> {
    let twin = account.invoices.iter().find(|invoice| invoice.amount == amount || invoice.balance == amount);
    let balance: Cents = account.invoices.iter().map(|invoice| invoice.balance).sum();
    let existing = match twin {
        Some(invoice) => format!("an unpaid invoice for {amount}, number {}", invoice.number),
        None if balance == amount => format!("a balance of {amount}"),
        None => return Ok(()),
    };
    let message = format!(
        "This customer already has {existing}, so I haven't raised another. Is this the same debt? If so, I can take \
         a payment or set up a plan for it. If it is new work, the business can raise the invoice."
    );
    Err(Error::new(ErrorCode::PossibleDuplicateInvoice, message).with(json!({
        "payerId": account.customer.id,
        "amountCents": amount,
        "balanceCents": balance,
        "invoiceId": twin.map(|invoice| &invoice.id),
    })))
}

fn check_plan_total(customer: &Customer, total: Cents, debt: Cents) -> Result<(), Error> {
    if debt == Cents::ZERO || (total - debt).abs().0 * PLAN_TOLERANCE_PARTS <= debt.0 {
        return Ok(());
    }
    let message = format!(
        "That plan comes to {total}, but the amount to settle is {debt}. Should the plan be for {debt}, \
         or for particular invoices?"
    );
    Err(Error::new(ErrorCode::PlanTotalMismatch, message).with(json!({
        "payerId": customer.id,
        "planTotalCents": total,
        "planTotalDisplay": total.to_string(),
        "overdueTotalCents": debt,
        "overdueTotalDisplay": debt.to_string(),
    })))
}

/// A promise to pay has to be for something, and for no more than is left to collect.
pub fn check_promise(customer: &Customer, amount: Cents) -> Result<(), Decline> {
    if amount.is_positive() && amount <= customer.collectable_cents {
        return Ok(());
    }
    Err(exceeds_balance(Tool::RecordPromiseToPay, amount, customer.balance_cents, customer.collectable_cents))
}

fn exceeds_balance(tool: Tool, total: Cents, balance: Cents, collectable: Cents) -> Decline {
    let message = if balance == Cents::ZERO {
        "Nothing is owing, so there is nothing to pay.".to_owned()
    } else if total == Cents::ZERO {
        "Nothing is overdue. Say how much will be paid.".to_owned()
    } else if collectable == Cents::ZERO {
        format!("The {balance} owing is already being collected, so I can't take {total} as well.")
    } else if collectable < balance {
        let pending = balance - collectable;
        format!("{pending} of the {balance} owing is already being collected. I can arrange up to {collectable}.")
    } else {
        format!("{total} is more than the {balance} owing. I can arrange up to {balance}.")
    };
    let figures = Figures { attempted_cents: Some(total), collectable_cents: Some(collectable), ..Figures::default() };
    Decline::new(DeclineReason::ExceedsBalance, tool, message).with(figures)
}

/// The named account's authority, or else the newest that stands. An older account is never debited in its place
/// because the newest one's terms are too tight.
fn choose_authority<'a>(account: &Account<'a>, ask: &Ask) -> Result<&'a Authority, Refusal> {
    let decline = |message: String| Refusal::from(Decline::new(DeclineReason::NoAuthority, ask.kind.tool(), message));
    let is_named = |authority: &&Authority| ask.source_id.as_ref().is_none_or(|id| *id == authority.pinch_source_id);
    if ask.source_id.is_some() && !account.authorities.iter().any(|authority| is_named(&authority)) {
        let error = Error::new(ErrorCode::NoPaymentSource, "That is not one of this customer's bank accounts.");
        return Err(error.with(json!({ "payerId": account.customer.id })).into());
    }
    let Some(authority) = account.authorities.iter().filter(is_named).find(|found| found.withdrawn_at.is_none()) else {
        let email = if account.customer.email.is_some() { "" } else { " Their e-mail address is missing too." };
        return Err(decline(format!(
            "I have no authority to debit this customer. They need to give a bank account and agree to direct \
             debits first.{email}"
        )));
    };
    if let Some(limit) = authority.max_debit_cents.filter(|limit| ask.largest_debit() > *limit) {
        return Err(decline(format!("This customer has agreed to debits of up to {limit} each. I can arrange less.")));
    }
    if let Some(end) = authority.ends_on.filter(|end| ask.debits.iter().any(|debit| debit.date > *end)) {
        let end = long_date(end);
        return Err(decline(format!("This customer's authority runs only to {end}. A later debit needs a new one.")));
    }
    Ok(authority)
}
