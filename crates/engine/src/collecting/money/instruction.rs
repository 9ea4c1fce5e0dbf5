//! What a money tool asks for, and the records that it makes.

use settlemate_domain::Cents;
use settlemate_domain::books::{Customer, Invoice, InvoiceOrigin, Plan, PlanState};
use settlemate_domain::decision::DebitRequest;
use settlemate_domain::id::{ApprovalId, AuthorityId, CustomerId};
use settlemate_domain::ledger::Event;
use settlemate_domain::schedule::Frequency;
use settlemate_store::{Request, Tx};

use crate::attempt::Attempt;
use crate::ids::new_id;
use crate::ledger::{NewInvoice, Origin, present};
use crate::{Result, ledger};

/// What a money tool asks for, whichever tool it is.
pub(crate) struct Instruction<'a> {
    pub payer_id: &'a CustomerId,
    pub description: &'a str,
    pub idempotency_key: Option<&'a str>,
    pub frequency: Option<Frequency>,
    /// Whether the request names who at the customer agreed to it.
    pub is_agreed: bool,
    pub requested: DebitRequest,
}

/// An exception to the usual checks, which only the engine can make and no argument can ask for.
pub(crate) enum Override {
    None,
    /// Debit under this authority even if it is for one plan only, and replace nothing.
    Authority(AuthorityId),
    /// Allow the request past the limits that the owner approved.
    Approval {
        id: ApprovalId,
        by: String,
    },
}

/// Raises the invoice for a `create_invoice` request, and returns it as the ledger leaves it.
pub(super) async fn raise_invoice(
    tx: &mut Tx,
    attempt: &Attempt,
    customer: &Customer,
    instruction: &Instruction<'_>,
) -> Result<Invoice> {
    let debit = present(instruction.requested.debits.first())?;
    let invoice = NewInvoice {
        customer_id: &customer.id,
        number: None,
        description: instruction.description,
        due_date: debit.date,
        amount: debit.amount,
        origin: InvoiceOrigin::Agent,
    };
    let invoice = invoice.issued(tx.snapshot().moment);
    let id = invoice.id.clone();
    let posting = ledger::post(tx, &Origin::of(attempt), &customer.id, Event::Invoiced(invoice.into())).await?;
    present(posting.invoices.into_iter().map(|change| change.after).find(|invoice| invoice.id == id))
}

pub(super) fn new_plan(request: &Request, instruction: &Instruction<'_>) -> Option<Plan> {
    let debits = &instruction.requested.debits;
    let (frequency, first) = instruction.frequency.zip(debits.first())?;
    Some(Plan {
        id: new_id("plan"),
        customer_id: request.customer_id.clone(),
        request_id: request.id.clone(),
        state: PlanState::Pending,
        total_cents: instruction.requested.total(),
        instalments: debits.len().try_into().unwrap_or_default(),
        frequency,
        start_date: first.date,
        description: instruction.description.to_owned(),
        pinch_plan_id: None,
        pinch_subscription_id: None,
        bounced_cents: Cents::ZERO,
        created_at: request.created_at,
    })
}
