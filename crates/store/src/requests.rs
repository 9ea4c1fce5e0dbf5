//! Money calls that were allowed, and how far each has got.

use jiff::Timestamp;
use settlemate_domain::Tool;
use settlemate_domain::books::Payment;
use settlemate_domain::id::{CustomerId, InvoiceId, PlanId, RequestId};

use crate::db::{columns, row_struct, sql, word_columns};
use crate::{Db, Result, Tx};

settlemate_domain::words! {
    /// How far a request has got.
    pub enum Step {
        /// The debits that it replaces have to be deleted at Pinch first.
        Replacing,
        /// It may be sent to Pinch, and sent again.
        Sending,
        /// It may have reached Pinch, and is only looked for, never sent again.
        Searching,
        Done,
        Failed,
        /// It was not found in time and has been released. If it turns up after all, it is cancelled.
        Abandoned,
    }
}
word_columns!(Step);

impl Step {
    pub fn is_unresolved(self) -> bool {
        matches!(self, Self::Replacing | Self::Sending | Self::Searching)
    }
}

row_struct! {
    /// A money call that was allowed. It is stored before Pinch is called, so that a repeat finds it.
    pub struct Request in "requests" {
        pub id: RequestId,
        /// What Pinch knows it by. It follows from the idempotency key, or else is the id. A replaced debit that is
        /// put back gets a new id for one.
        pub nonce: String,
        pub agent_id: String,
        pub tool: Tool,
        pub customer_id: CustomerId,
        pub idempotency_key: Option<String>,
        /// A digest of who asked for what, leaving out the description.
        pub fingerprint: String,
        pub step: Step,
        pub step_at: Timestamp,
        /// The invoice that it raised.
        pub invoice_id: Option<InvoiceId>,
        /// The error that it ended in, as JSON.
        pub failure: Option<String>,
        pub created_at: Timestamp,
    }
}

impl Request {
    /// Whether its debit was replaced, and then had to be made again.
    pub fn is_put_back(&self) -> bool {
        self.nonce.starts_with("req_") && self.nonce != *self.id
    }
}

impl Db {
    /// A request, and its payments in order.
    pub async fn request(&mut self, id: &RequestId) -> Result<(Request, Vec<Payment>)> {
        let request = self.one(sql!("SELECT * FROM requests WHERE id = $1", id)).await?;
        Ok((request, self.request_payments(id).await?))
    }

    pub async fn request_with_key(&mut self, agent_id: &str, key: &str) -> Result<Option<Request>> {
        self.optional(sql!("SELECT * FROM requests WHERE agent_id = $1 AND idempotency_key = $2", agent_id, key)).await
    }

    /// The requests with this fingerprint that are unresolved or were done since `since`, latest first.
    pub async fn requests_like(&mut self, fingerprint: &str, since: Timestamp) -> Result<Vec<Request>> {
        self.all(sql!(
            "SELECT * FROM requests
             WHERE fingerprint = $1 AND (step IN ('replacing', 'sending', 'searching') OR step = 'done' AND step_at >= $2)
             ORDER BY id DESC",
            fingerprint,
            since
        ))
        .await
    }
}

impl Tx {
    /// Says which request made a payment that was found at Pinch.
    pub async fn attach_payment(
        &mut self,
        pinch_id: &str,
        request_id: &RequestId,
        plan_id: Option<&PlanId>,
    ) -> Result<()> {
        let update = "UPDATE all_payments SET request_id = $2, plan_id = $3 WHERE pinch_id = $1";
        self.change(sql!(update, pinch_id, request_id, plan_id)).await
    }

    pub async fn add_request(&mut self, request: &Request) -> Result<()> {
        self.insert(&[request]).await
    }

    /// Moves a request on to `step`, saving its other changes too.
    pub async fn move_request(&mut self, request: &mut Request, step: Step) -> Result<()> {
        (request.step, request.step_at) = (step, self.now());
        self.update("requests", &request.id, columns!(request => step, step_at, failure, nonce)).await
    }
}
