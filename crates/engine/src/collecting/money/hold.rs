//! Step one: decide, and hold the allowance and the balance, in one transaction.

use jiff::SignedDuration;
use settlemate_domain::approval::Approval;
use settlemate_domain::books::{Allocation, Customer, Payment, PaymentKind, allocate};
use settlemate_domain::calendar::long_date;
use settlemate_domain::chase::Channel;
use settlemate_domain::contact_rules::next_open_hour;
use settlemate_domain::decision::{
    Account, Clearance, Consent, DebitRequestKind, check_account, check_freshness, exceeded_limits,
};
use settlemate_domain::id::{CustomerId, RequestId};
use settlemate_domain::json::Object;
use settlemate_domain::{Cents, Decline, DeclineReason, Refusal, Tool};
use settlemate_store::{DebitContext, JobKind, Request, Step, Tx};
use vec1::Vec1;

use super::approval_request::{ApprovalOutcome, ApprovalRequest, usable_approval};
use super::instruction::{new_plan, raise_invoice};
use super::lost::Lost;
use super::order::Target;
use super::{Instruction, Order, Override, approval_request, lost, repeat};
use crate::attempt::Attempt;
use crate::call_code::ask_for_code;
use crate::collecting::live::check_debits_allowed;
use crate::contact::zones;
use crate::ids::new_id;
use crate::ledger::present;
use crate::{Actor, Result, ledger};

/// How long the task that made a request has to send it. After that, a job assumes that the task died.
const FIRST_TRY: SignedDuration = SignedDuration::from_mins(2);

const STALE: &str = "Your books are more than a week old, so this may have been paid already.";

/// What deciding a request needs, besides its instruction.
pub(super) struct HoldContext {
    pub pinch: Result<()>,
    pub arguments: Object,
    pub overrides: Override,
    /// What Pinch has under the request's idempotency key, if a restore may have lost it from the books.
    pub lost: Result<Option<Lost>>,
}

/// A request that was allowed.
pub(super) enum Held {
    /// It has yet to be sent to Pinch.
    New(Order, Target),
    Repeat(Order),
}

/// Runs every check and holds the request. A decline that has asked the owner for approval or sent a code is the inner
/// error, so that its changes are committed.
pub(super) async fn decide_and_hold(
    tx: &mut Tx,
    attempt: &mut Attempt,
    instruction: &Instruction<'_>,
    context: &HoldContext,
) -> Result<Result<Held>> {
    attempt.entry.amount_cents = instruction.requested.total();
    let customer = attempt.customer(tx, instruction.payer_id).await?;
    let approval = match &context.overrides {
        Override::Approval { id, by } => Some((usable_approval(tx, id).await?, by)),
        Override::None | Override::Authority(_) => None,
    };
    let decided = decide(tx, attempt, &customer, instruction, context, approval.as_ref().map(|(it, _)| it)).await?;
    match (&decided, approval) {
        (Ok(Held::New(order, _) | Held::Repeat(order)), Some((approval, by))) if approval.request_id.is_none() => {
            attempt.note("approvedBy", by);
            approval_request::decide(tx, approval, by, Some(&order.request.id)).await?;
        }
        (Err(refusal), _) => attempt.mark_refused(refusal),
        (Ok(_), _) => {}
    }
    match &decided {
        Ok(Held::New(order, _)) => attempt.entry.result_id = Some(order.result_id().to_owned()),
        Ok(Held::Repeat(order)) => attempt.is_a_repeat_of(order.result_id()),
        Err(_) => {}
    }
    Ok(decided)
}

async fn decide(
    tx: &mut Tx,
    attempt: &mut Attempt,
    customer: &Customer,
    instruction: &Instruction<'_>,
    context: &HoldContext,
    approval: Option<&Approval>,
) -> Result<Result<Held>> {
    let (requested, actor) = (&instruction.requested, attempt.actor.clone());
    if let Some(call) = attempt.call.as_ref().filter(|call| call.needs_code) {
        return Ok(Err(ask_for_code(tx, call, requested.kind.tool()).await?.into()));
    }
    let fingerprint = repeat::fingerprint(actor.id(), &customer.id, instruction);
    // For an approval, look back to when it was asked for: the agent may have got the same request through since.
    let since = approval.map_or(tx.now() - repeat::REPEAT_WINDOW, |approval| approval.created_at);
    let earlier = match approval.and_then(|approval| approval.request_id.as_ref()) {
        Some(request_id) => Some(Order::load(tx, request_id).await?),
        None => repeat::find(tx, actor.id(), instruction.idempotency_key, &fingerprint, since).await?,
    };
    if let Some(order) = earlier {
        return Ok(Ok(Held::Repeat(order)));
    }
    if let Some(found) = context.lost.as_ref().map_err(Refusal::clone)? {
        let request = new_request(tx, &actor, customer, instruction, fingerprint);
        let order = Box::pin(lost::recover_request(tx, attempt, customer, (instruction, request), found)).await?;
        return Ok(Ok(Held::Repeat(order)));
    }

    requested.check_dates(tx.today())?;
    let mut is_over = false;
    if actor.is_agent() {
        let stored = present(tx.grant(actor.id()).await?)?;
        let mut exceeded = exceeded_limits(&stored.grant, stored.spend, requested);
        is_over = !exceeded.is_empty();
        exceeded.retain(|decline| approval.is_none_or(|approval| !approval.limits.contains(&decline.reason)));
        match exceeded.first() {
            Some(_) if stored.grant.ask_owner && matches!(context.overrides, Override::None) => {
                let (agent_id, arguments, fingerprint) = (actor.id(), &context.arguments, fingerprint.as_str());
                let approval_request =
                    ApprovalRequest { agent_id, customer, instruction, arguments, fingerprint, exceeded };
                return Ok(match approval_request.submit(tx).await? {
                    ApprovalOutcome::Done(order) => Ok(Held::Repeat(*order)),
                    ApprovalOutcome::Declined(decline) => {
                        attempt.entry.result_id = decline.figures.approval_id.clone().map(String::from);
                        Err(decline.into())
                    }
                });
            }
            Some(decline) => return Err(decline.clone().into()),
            None => {}
        }
    }
    let today = tx.today();
    let DebitContext { mut authorities, oldest_collectable, mut later_debits } =
        tx.debit_context(&customer.id, today).await?;
    match (&context.overrides, &actor) {
        (Override::Authority(id), _) => {
            authorities.retain(|authority| authority.id == *id);
            later_debits.clear();
        }
        // A customer may debit only the account that they have just given, which comes as an override.
        (_, Actor::Customer(_)) => authorities.clear(),
        _ => authorities.retain(|authority| authority.terms.is_none()),
    }
    // If the oldest invoice covers a plain charge, the other invoices need not be loaded.
    let is_plain = requested.kind == DebitRequestKind::Charge
        && requested.invoice_ids.is_empty()
        && authorities.iter().all(|it| it.giver_id.is_none());
    let invoices = match oldest_collectable.filter(|oldest| is_plain && oldest.collectable >= requested.total()) {
        Some(oldest) => vec![oldest],
        None => tx.open_invoices(&customer.id).await?,
    };
    let plans = if requested.kind == DebitRequestKind::Plan { tx.plans(&customer.id).await? } else { Vec::new() };
    let consent = match actor {
        Actor::OnCall(_) | Actor::WithoutToken(_) | Actor::Customer(_) => Consent::Agreed,
        _ if instruction.is_agreed => Consent::Agreed,
        _ if !later_debits.is_empty() && requested.kind != DebitRequestKind::Charge => by_notice(tx, customer).await?,
        _ => Consent::None,
    };
    let account = Account {
        customer,
        invoices: &invoices,
        later_debits: &later_debits,
        live_plan_id: plans.iter().find(|plan| plan.state.is_live()).map(|plan| &plan.id),
        authorities: &authorities,
        credit: if requested.kind == DebitRequestKind::NewInvoice {
            unplaced(tx, &customer.id).await?
        } else {
            Cents::ZERO
        },
        consent,
    };
    let clearance = check_account(&account, requested, today)?;
    match check_freshness(&clearance, tx.snapshot().business.has_fresh_books(tx.now()), requested.kind.tool()) {
        Err(stale) if actor.is_agent() => return Err(stale.into()),
        Err(_) => tx.warnings.push(STALE.to_owned()),
        Ok(()) => {}
    }
    context.pinch.clone()?;
    check_debits_allowed(&tx.snapshot().business)?;

    let target = Target::of(clearance.authority, customer)?;
    let order = hold(tx, attempt, customer, instruction, fingerprint, clearance).await?;
    match (actor.is_agent(), is_over) {
        (true, false) => tx.hold_allowance(actor.id(), requested.total()).await?,
        (true, true) => tx.exceed_allowance(actor.id(), requested.total()).await?,
        (false, _) => {}
    }
    Ok(Ok(Held::New(order, target)))
}

/// Consent by notice, if the customer can be e-mailed. Notice runs from when the e-mail can go, within contact hours.
async fn by_notice(tx: &mut Tx, customer: &Customer) -> Result<Consent> {
    let moment = tx.snapshot().moment;
    if !tx.chasing().await?.has_mail || tx.debtor(&customer.id, moment).await?.address(Channel::Email).is_none() {
        return Ok(Consent::None);
    }
    let sent_at = next_open_hour(customer, &zones(customer)?, moment.now);
    Ok(Consent::ByNotice(tx.snapshot().zone.to_datetime(sent_at).date()))
}

/// Money of the customer's, received or on its way, that no invoice has room for.
async fn unplaced(tx: &mut Tx, customer_id: &CustomerId) -> Result<Cents> {
    let pending = tx.pending_payments(customer_id).await?;
    Ok(tx.credit(customer_id).await? + pending.iter().map(|payment| payment.unallocated_cents).sum())
}

async fn hold(
    tx: &mut Tx,
    attempt: &Attempt,
    customer: &Customer,
    instruction: &Instruction<'_>,
    fingerprint: String,
    clearance: Clearance<'_>,
) -> Result<Order> {
    let (requested, now, today) = (&instruction.requested, tx.now(), tx.today());
    let (actor, mut room) = (&attempt.actor, clearance.allocations);
    let mut request = new_request(tx, actor, customer, instruction, fingerprint);
    if requested.kind == DebitRequestKind::NewInvoice {
        let invoice = raise_invoice(tx, attempt, customer, instruction).await?;
        if invoice.collectable() < requested.total() {
            let message =
                "This customer may be in credit, so nothing was raised. The business can raise this invoice directly.";
            return Err(Decline::new(DeclineReason::ExceedsBalance, Tool::CreateInvoice, message).into());
        }
        room.push(Allocation { invoice_id: invoice.id.clone(), amount_cents: invoice.amount_cents });
        request.invoice_id = Some(invoice.id);
    }
    if !clearance.replaces.is_empty() {
        request.step = Step::Replacing;
    }
    tx.add_request(&request).await?;
    tx.enqueue(JobKind::ResolveRequest, &request.id, now + FIRST_TRY, None).await?;
    let plan = new_plan(&request, instruction);
    if let Some(plan) = &plan {
        tx.add_plan(plan).await?;
    }

    let is_agent = actor.is_agent();
    let kind = match requested.kind {
        DebitRequestKind::Plan => PaymentKind::Instalment,
        DebitRequestKind::Charge if clearance.authority.supports_realtime => PaymentKind::Realtime,
        DebitRequestKind::Charge | DebitRequestKind::Scheduled | DebitRequestKind::NewInvoice => PaymentKind::Debit,
    };
    let mut payments: Vec<Payment> = Vec::new();
    for debit in &requested.debits {
        let mut payment = Payment {
            authority_id: Some(clearance.authority.id.clone()),
            request_id: Some(request.id.clone()),
            plan_id: plan.as_ref().map(|plan| plan.id.clone()),
            counted_on: is_agent.then_some(today),
            ..Payment::new(new_id("pay"), &customer.id, &request.agent_id, kind, *debit, instruction.description, now)
        };
        let reserved = allocate(debit.amount, &mut room);
        payment.unallocated_cents -= reserved.iter().map(|allocation| allocation.amount_cents).sum();
        tx.add_debit(&payment, &reserved).await?;
        payments.push(payment);
    }

    let mut replaced: Vec<Payment> = Vec::new();
    for debit in clearance.replaces {
        let mut old =
            Payment { replaced_by: Some(request.id.clone()), ..ledger::current(tx, &debit.payment_id).await? };
        tx.warnings.push(format!(
            "It replaces the debit of {} that is set for {}.",
            debit.amount,
            long_date(debit.date)
        ));
        tx.save_payment(&mut old).await?;
        replaced.push(old);
    }
    Ok(Order { request, payments: present(Vec1::try_from_vec(payments).ok())?, plan, replaced })
}

fn new_request(
    tx: &Tx,
    actor: &Actor,
    customer: &Customer,
    instruction: &Instruction<'_>,
    fingerprint: String,
) -> Request {
    let (id, key) = (new_id::<RequestId>("req"), instruction.idempotency_key);
    Request {
        nonce: key.map_or_else(|| id.to_string(), |key| repeat::nonce(&tx.snapshot().business, actor.id(), key)),
        id,
        agent_id: actor.id().to_owned(),
        tool: instruction.requested.kind.tool(),
        customer_id: customer.id.clone(),
        idempotency_key: instruction.idempotency_key.map(str::to_owned),
        fingerprint,
        step: Step::Sending,
        step_at: tx.now(),
        invoice_id: None,
        failure: None,
        created_at: tx.now(),
    }
}
