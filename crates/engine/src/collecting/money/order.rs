//! A debit request with its payments, its plan and the debits that it replaces.

use settlemate_domain::books::{Payment, PaymentState, Plan};
use settlemate_domain::id::RequestId;
use settlemate_domain::{Cents, Error, ErrorCode};
use settlemate_store::{Db, Request, Step};

use crate::Result;
use crate::ledger::present;

/// The outcome of a money call: its order, and whether it repeated an earlier request.
pub(crate) struct Receipt {
    pub order: Order,
    pub is_repeat: bool,
}

/// A debit request and its records, as they pass through the steps of a money call.
#[derive(Clone)]
pub(crate) struct Order {
    pub request: Request,
    /// One debit, or a plan's instalments in order.
    pub payments: Vec<Payment>,
    pub plan: Option<Plan>,
    /// The debits that the request replaces.
    pub replaced: Vec<Payment>,
    /// Loaded only for an order that is about to go to Pinch.
    pub target: Option<Target>,
}

/// Pinch's ids for the customer and the account to debit.
#[derive(Clone)]
pub(crate) struct Target {
    pub payer_id: String,
    pub source_id: String,
    /// Whether the payer is shared with other systems that debit through Pinch, such as its link to Xero.
    pub is_shared: bool,
}

impl Order {
    pub async fn load(db: &mut Db, request_id: &RequestId) -> Result<Self> {
        let (request, payments) = db.request(request_id).await?;
        let plan = match payments.first().and_then(|payment| payment.plan_id.as_ref()) {
            Some(id) => db.plan(id).await?,
            None => None,
        };
        let replaced = db.payments_replaced_by(request_id).await?;
        Ok(Self { request, payments, plan, replaced, target: None })
    }

    /// Loads the order with its [`Target`], ready to be sent to Pinch.
    pub async fn load_to_send(db: &mut Db, request_id: &RequestId) -> Result<Self> {
        let order = Self::load(db, request_id).await?;
        let customer = present(db.customer(&order.request.customer_id).await?)?;
        let authority = present(db.authority(present(order.first()?.authority_id.as_ref())?).await?)?;
        let target = Target {
            payer_id: present(authority.pinch_payer_id.or(customer.pinch_payer_id))?,
            source_id: authority.pinch_source_id,
            is_shared: customer.shares_pinch,
        };
        Ok(Self { target: Some(target), ..order })
    }

    pub fn first(&self) -> Result<&Payment> {
        present(self.payments.first())
    }

    pub fn target(&self) -> Result<&Target> {
        present(self.target.as_ref())
    }

    pub fn total(&self) -> Cents {
        self.payments.iter().map(|payment| payment.amount_cents).sum()
    }

    /// The id that the caller is given: the plan's, or the debit's.
    pub fn result_id(&self) -> Result<&str> {
        let first = self.first()?;
        Ok(first.plan_id.as_deref().unwrap_or(&first.id))
    }

    pub fn is_all(&self, state: PaymentState) -> bool {
        self.payments.iter().all(|payment| payment.state == state)
    }

    /// Whether the owner, an import or the bank has stopped any of its payments since it was allowed.
    pub fn is_stopped(&self) -> bool {
        self.payments.iter().any(|payment| payment.cancel_reason.is_some())
    }

    pub fn failure(&self) -> Option<Error> {
        let stored = self.request.failure.as_deref().and_then(|json| serde_json::from_str(json).ok());
        let fallback = || Error::new(ErrorCode::PinchError, "This request failed, and nothing will be debited.");
        matches!(self.request.step, Step::Failed | Step::Abandoned).then(|| stored.unwrap_or_else(fallback))
    }

    /// The requests that are putting back the debits which this one failed to replace.
    pub fn restored_request_ids(&self) -> Vec<RequestId> {
        let restored = self.replaced.iter().filter(|old| old.state == PaymentState::Held && old.replaced_by.is_none());
        restored.filter_map(|old| old.request_id.clone()).collect()
    }
}
