//! A debit request with its payments, its plan and the debits that it replaces.

use settlemate_domain::books::{Authority, Customer};
use settlemate_domain::books::{Payment, PaymentState, Plan};
use settlemate_domain::id::RequestId;
use settlemate_domain::{Cents, Error, ErrorCode};
use settlemate_store::{Db, Request, Step};
use vec1::Vec1;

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
    pub payments: Vec1<Payment>,
    pub plan: Option<Plan>,
    /// The debits that the request replaces.
    pub replaced: Vec<Payment>,
}

/// Pinch's ids for the customer and the account to debit.
#[derive(Clone)]
pub(crate) struct Target {
    pub payer_id: String,
    pub source_id: String,
    /// Whether the payer is shared with other systems that debit through Pinch, such as its link to Xero.
    pub is_shared: bool,
}

impl Target {
    pub fn of(authority: &Authority, customer: &Customer) -> Result<Self> {
        let payer_id = present(authority.pinch_payer_id.as_ref().or(customer.pinch_payer_id.as_ref()))?.clone();
        Ok(Self { payer_id, source_id: authority.pinch_source_id.clone(), is_shared: customer.shares_pinch })
    }
}

impl Order {
    pub async fn load(db: &mut Db, request_id: &RequestId) -> Result<Self> {
        let (request, payments) = db.request(request_id).await?;
        let payments = present(Vec1::try_from_vec(payments).ok())?;
        let plan = match &payments.first().plan_id {
            Some(id) => db.plan(id).await?,
            None => None,
        };
        let replaced = db.payments_replaced_by(request_id).await?;
        Ok(Self { request, payments, plan, replaced })
    }

    /// The authority that its debits are under.
    pub async fn authority(&self, db: &mut Db) -> Result<Authority> {
        present(db.authority(present(self.payments.first().authority_id.as_ref())?).await?)
    }

    pub async fn target(&self, db: &mut Db) -> Result<Target> {
        Target::of(&self.authority(db).await?, &present(db.customer(&self.request.customer_id).await?)?)
    }

    /// The id that the caller is given: the plan's, or the debit's.
    pub fn result_id(&self) -> &str {
        let first = self.payments.first();
        first.plan_id.as_deref().unwrap_or(&first.id)
    }

    pub fn total(&self) -> Cents {
        self.payments.iter().map(|payment| payment.amount_cents).sum()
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
