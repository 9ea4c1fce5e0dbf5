//! What a customer's page shows. Reading it changes nothing.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Authority, Customer, InvoiceFilter, InvoiceRow, Payment, PaymentState};
use settlemate_domain::business::Mode;
use settlemate_domain::chase::{PlanTerms, Preferences, Sender};
use settlemate_domain::id::InvoiceId;
use settlemate_domain::page::{Page, PageRequest};
use settlemate_store::{BusinessSnapshot, Db};

use super::Portal;
use crate::ledger::present;
use crate::{Actor, Result};

const MOST_INVOICES_SHOWN: i64 = 200;

/// A customer's account, as their own page shows it.
pub struct Statement {
    pub sender: Sender,
    pub mode: Option<Mode>,
    pub today: Date,
    pub customer: Customer,
    /// Unpaid invoices, oldest first.
    pub invoices: Page<InvoiceRow>,
    /// Those of them that the linked accounts have a copy of.
    pub copies: Vec<InvoiceId>,
    /// Payments that may yet be taken, soonest first.
    pub pending: Vec<Payment>,
    /// The most that they can pay by card now.
    pub payable: Cents,
    /// Money of theirs that no invoice has had room for.
    pub credit: Cents,
    /// The part of their balance that they may not owe, and so are not asked for.
    pub doubt: Cents,
    /// What a plan would be for, if they may choose one.
    pub plan_total: Option<Cents>,
    pub plan_terms: PlanTerms,
    /// The authorities that are in force.
    pub authorities: Vec<Authority>,
    /// The accounts that an agent has added, and that they have yet to confirm.
    pub unconfirmed: Vec<Authority>,
    pub preferences: Preferences,
}

/// The most that a customer can pay by card: what nothing is collecting, plus the debits that a payment can still stop.
/// Any other debit may be taken regardless.
pub(super) fn payable(customer: &Customer, pending: &[Payment]) -> Cents {
    let can_stop = |payment: &&Payment| payment.state == PaymentState::Scheduled && !payment.is_set_up_elsewhere();
    let stoppable: Cents = pending.iter().filter(can_stop).map(|it| it.amount_cents - it.unallocated_cents).sum();
    if customer.pause_reason().is_some() { Cents::ZERO } else { customer.collectable_cents + stoppable }
}

pub(super) async fn statement(
    db: &mut Db,
    snapshot: &BusinessSnapshot,
    customer: Customer,
    has_pinch: bool,
) -> Result<Statement> {
    let today = snapshot.moment.today;
    let unpaid = InvoiceFilter { payer_id: Some(customer.id.clone()), open: Some(true), ..InvoiceFilter::default() };
    let (invoices, _) = db.invoice_page(&unpaid, None, today, &PageRequest::first(MOST_INVOICES_SHOWN)).await?;
    let linked = invoices.items.iter().filter(|_| snapshot.business.is_linked).map(|invoice| &invoice.invoice_id);
    let copies = db.invoice_documents(&Vec::from_iter(linked)).await?.into_keys().collect();
    let mut pending = db.pending_payments(&customer.id).await?;
    pending.reverse();
    let mut authorities = db.authorities(&customer.id).await?;
    let unconfirmed = authorities.extract_if(.., |it| it.awaits_confirmation && it.withdrawn_at.is_none()).collect();
    authorities.retain(|it| it.is_in_force(today));

    let (chasing, (overdue, _)) = (db.chasing().await?, db.overdue_of(&customer.id, today).await?);
    let total = if overdue.is_positive() { overdue } else { customer.collectable_cents };
    let has_plan = db.plans(&customer.id).await?.iter().any(|plan| plan.state.is_live());
    // An authority has to be confirmed in writing, so it needs e-mail.
    let may_plan = has_pinch && chasing.has_mail && !has_plan && customer.pause_reason().is_none();
    Ok(Statement {
        sender: present(Sender::of(&snapshot.business))?,
        mode: snapshot.business.mode,
        today,
        invoices,
        copies,
        payable: if has_pinch { payable(&customer, &pending) } else { Cents::ZERO },
        pending,
        credit: db.credit(&customer.id).await?,
        doubt: db.doubt(Some(&customer.id)).await?,
        plan_total: (may_plan && !chasing.plans.choices(total).is_empty()).then_some(total),
        plan_terms: chasing.plans,
        authorities,
        unconfirmed,
        preferences: db.debtor(&customer.id, snapshot.moment).await?.preferences,
        customer,
    })
}

impl Portal {
    pub async fn statement(&self, actor: &Actor) -> Result<Statement> {
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        let customer = actor.linked_customer(&mut db, snapshot.moment.now).await?;
        statement(&mut db, &snapshot, customer, self.collecting.has_pinch()).await
    }
}
