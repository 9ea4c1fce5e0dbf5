//! Does this customer owe this money, and have they agreed to be debited?

use jiff::civil::Date;
use serde_json::json;

use super::replacement::{Consent, LaterDebit, check_consent, debits_to_replace};
use super::{DebitRequest, DebitRequestKind, OpenInvoice};
use crate::books::{Allocation, Authority, Customer, allocate};
use crate::calendar::long_date;
use crate::id::{CustomerId, PlanId};
use crate::refusal::Figures;
use crate::{Cents, Decline, DeclineReason, Error, ErrorCode, Refusal, Tool};

/// A plan's total may differ from the debt by one part in this many. Any further is more likely misheard than meant.
const PLAN_TOLERANCE_PARTS: i64 = 5;

/// The facts about one customer that [`check_account`] needs.
#[derive(Clone, Copy, Debug)]
pub struct Account<'a> {
    pub customer: &'a Customer,
    /// Their unpaid invoices, oldest first.
    pub invoices: &'a [OpenInvoice],
    pub later_debits: &'a [LaterDebit],
    pub live_plan_id: Option<&'a PlanId>,
    /// Their authorities to debit, newest first.
    pub authorities: &'a [Authority],
    /// Money of the customer's that no invoice has had room for. Only a new invoice is affected by it.
    pub credit: Cents,
    pub consent: Consent,
}

/// How an allowed request is to be carried out: under which authority, replacing which debits, and for which invoices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clearance<'a> {
    pub authority: &'a Authority,
    pub replaces: Vec<&'a LaterDebit>,
    /// What to take from each invoice now. With the replaced debits' own allocations, it adds up to the total.
    /// It is empty for a new invoice.
    pub allocations: Vec<Allocation>,
    /// Whether the request pays any imported invoice.
    pub is_imported: bool,
}

/// Declines to debit an imported invoice while the books are out of date. Only a person may do that.
pub fn check_freshness(clearance: &Clearance<'_>, has_fresh_books: bool, tool: Tool) -> Result<(), Decline> {
    if has_fresh_books || !clearance.is_imported {
        return Ok(());
    }
    let message = "The business's records are more than a week old, so this may have been paid already and I can't \
                   debit it. The business has to bring them up to date first.";
    Err(Decline::new(DeclineReason::StaleBooks, tool, message))
}

/// Declines if the customer is on hold, or a likely bank transfer of theirs is waiting to be confirmed.
pub fn check_hold(customer: &Customer, tool: Tool) -> Result<(), Decline> {
    if customer.pause_reason().is_none() {
        return Ok(());
    }
    let message = "This account is on hold, so nothing can be collected for now. The business will be in touch.";
    Err(Decline::new(DeclineReason::AccountOnHold, tool, message))
}

/// Checks a request against the customer's holds, debts, authorities and agreed debits.
pub fn check_account<'a>(account: &Account<'a>, request: &DebitRequest, today: Date) -> Result<Clearance<'a>, Refusal> {
    check_hold(account.customer, request.kind.tool())?;
    if request.kind == DebitRequestKind::NewInvoice {
        check_new_invoice(account, request.total())?;
        if account.credit.is_positive() {
            let (credit, total) = (account.credit, request.total());
            let message = format!(
                "This customer is {credit} in credit, so debiting {total} would take more than they owe. \
                 The business can raise this invoice directly."
            );
            return Err(Decline::new(DeclineReason::ExceedsBalance, Tool::CreateInvoice, message).into());
        }
        let authority = choose_authority(account, request, |authority| covers(account, authority, None))?;
        return Ok(Clearance { authority, replaces: Vec::new(), allocations: Vec::new(), is_imported: false });
    }

    let (total, named) = (request.total(), named_invoices(account.invoices, &request.invoice_ids)?);
    if request.kind == DebitRequestKind::Plan {
        check_plan_total(account, request, &named, today)?;
    }
    if fit(total, &named, account.later_debits).is_none() {
        let balance: Cents = named.iter().map(|invoice| invoice.balance).sum();
        let collectable: Cents = named.iter().map(|invoice| invoice.collectable).sum();
        return Err(exceeds_balance(request.kind.tool(), total, balance, collectable).into());
    }
    let covered_by = |authority: &Authority| -> Vec<&OpenInvoice> {
        named.iter().copied().filter(|invoice| covers(account, authority, invoice.merged_from.as_ref())).collect()
    };
    let authority =
        choose_authority(account, request, |it| fit(total, &covered_by(it), account.later_debits).is_some())?;
    if let (DebitRequestKind::Plan, Some(plan_id)) = (request.kind, account.live_plan_id) {
        let message = "This customer already has a payment plan. It has to be cancelled before another is set up.";
        return Err(Error::new(ErrorCode::PlanAlreadyActive, message).with(json!({ "planId": plan_id })).into());
    }
    let invoices = covered_by(authority);
    let (replaces, allocations) = fit(total, &invoices, account.later_debits).unwrap_or_default();
    check_consent(request, &replaces, account.consent)?;
    let is_paid = |invoice: &OpenInvoice| {
        allocations
            .iter()
            .chain(replaces.iter().flat_map(|debit| &debit.allocations))
            .any(|it| it.invoice_id == invoice.id)
    };
    let is_imported = invoices.iter().any(|invoice| invoice.is_imported && is_paid(invoice));
    Ok(Clearance { authority, replaces, allocations, is_imported })
}

/// The debits that `total` replaces and what else it takes from each invoice, if it can be collected from these.
fn fit<'a>(
    total: Cents,
    invoices: &[&OpenInvoice],
    later: &'a [LaterDebit],
) -> Option<(Vec<&'a LaterDebit>, Vec<Allocation>)> {
    let replaces = debits_to_replace(total, invoices, later);
    let needed = total - replaces.iter().map(|debit| debit.amount).sum();
    let allocations = allocate(needed, &mut invoices.iter().map(|invoice| invoice.room()).collect::<Vec<Allocation>>());
    (allocations.iter().map(|it| it.amount_cents).sum::<Cents>() == needed).then_some((replaces, allocations))
}

/// Whether an authority covers a debt. One from before a merge covers only the debts of the customer who gave it.
fn covers(account: &Account<'_>, authority: &Authority, merged_from: Option<&CustomerId>) -> bool {
    authority.giver_id.as_ref().is_none_or(|giver| giver == merged_from.unwrap_or(&account.customer.id))
}

/// The invoices with these ids or numbers; or all of them, if none is named.
pub fn named_invoices<'a>(invoices: &'a [OpenInvoice], names: &[String]) -> Result<Vec<&'a OpenInvoice>, Error> {
    let is_named =
        |invoice: &OpenInvoice, name: &String| *invoice.id == **name || invoice.number.eq_ignore_ascii_case(name);
    let is_unknown = |name: &String| !invoices.iter().any(|invoice| is_named(invoice, name));
    if let Some(position) = names.iter().position(is_unknown) {
        let problem = format!("item {} is not one of this customer's unpaid invoices", position + 1);
        return Err(Error::invalid_field("invoiceIds", problem));
    }
    let is_wanted = |invoice: &&OpenInvoice| names.is_empty() || names.iter().any(|name| is_named(invoice, name));
    Ok(invoices.iter().filter(is_wanted).collect())
}

/// Refuses a new invoice whose amount matches an unpaid invoice or the whole balance, as a likely duplicate.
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

/// Refuses a plan whose total is near neither what is overdue nor all that is owing, with or without the debits that it
/// could replace.
fn check_plan_total(
    account: &Account<'_>,
    request: &DebitRequest,
    invoices: &[&OpenInvoice],
    today: Date,
) -> Result<(), Error> {
    let (customer, total) = (account.customer, request.total());
    let debt_of = |is_all: bool, replaced: &[LaterDebit]| -> Cents {
        let invoices = invoices.iter().filter(|it| is_all || !request.invoice_ids.is_empty() || it.due_date < today);
        invoices.map(|it| it.collectable + replaced.iter().map(|debit| debit.share_of(it)).sum()).sum()
    };
    let debts = [false, true].map(|is_all| [debt_of(is_all, &[]), debt_of(is_all, account.later_debits)]);
    let is_near = |debt: &Cents| (total - *debt).abs().0 * PLAN_TOLERANCE_PARTS <= debt.0;
    let [[debt, _], _] = debts;
    if debt == Cents::ZERO || debts.as_flattened().iter().any(is_near) {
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

/// Declines a promise to pay that is for nothing, or for more than is collectable.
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
        format!("The {balance} owing is already being collected or checked, so I can't take {total} as well.")
    } else if collectable < balance {
        let pending = balance - collectable;
        format!(
            "{pending} of the {balance} owing is already being collected or checked. I can arrange up to {collectable}."
        )
    } else {
        format!("{total} is more than the {balance} owing. I can arrange up to {balance}.")
    };
    let figures = Figures { attempted_cents: Some(total), collectable_cents: Some(collectable), ..Figures::default() };
    Decline::new(DeclineReason::ExceedsBalance, tool, message).with(figures)
}

/// The named account's authority, or else the newest that stands. An older account is never debited in its place
/// because the newest one's terms are too tight.
fn choose_authority<'a>(
    account: &Account<'a>,
    request: &DebitRequest,
    covers_it: impl Fn(&Authority) -> bool,
) -> Result<&'a Authority, Refusal> {
    let decline =
        |message: String| Refusal::from(Decline::new(DeclineReason::NoAuthority, request.kind.tool(), message));
    let is_named =
        |authority: &&Authority| request.source_id.as_ref().is_none_or(|id| *id == authority.pinch_source_id);
    if request.source_id.is_some() && !account.authorities.iter().any(|authority| is_named(&authority)) {
        let error = Error::new(ErrorCode::NoPaymentSource, "That is not one of this customer's bank accounts.");
        return Err(error.with(json!({ "payerId": account.customer.id })).into());
    }
    let given = || account.authorities.iter().filter(is_named).filter(|found| found.withdrawn_at.is_none());
    let in_force = || given().filter(|found| !found.awaits_confirmation);
    let Some(authority) = in_force().find(|found| covers_it(found)) else {
        if in_force().next().is_some() {
            return Err(decline(
                "This customer's authority was given before two accounts were merged, and does not cover all of this. \
                 They need to give it again."
                    .to_owned(),
            ));
        }
        if given().next().is_some() {
            let message = "This customer has not yet confirmed their bank account. They can do that from the link that \
                           they were e-mailed.";
            return Err(decline(message.to_owned()));
        }
        let email = if account.customer.email.is_some() { "" } else { " Their e-mail address is missing too." };
        return Err(decline(format!(
            "I have no authority to debit this customer. They need to give a bank account and agree to direct \
             debits first.{email}"
        )));
    };
    if let Some(limit) = authority.max_debit_cents.filter(|limit| request.largest_debit() > *limit) {
        return Err(decline(format!("This customer has agreed to debits of up to {limit} each. I can arrange less.")));
    }
    if let Some(end) = authority.ends_on.filter(|end| request.debits.iter().any(|debit| debit.date > *end)) {
        let end = long_date(end);
        return Err(decline(format!("This customer's authority runs only to {end}. A later debit needs a new one.")));
    }
    Ok(authority)
}
