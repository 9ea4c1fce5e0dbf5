//! Payment plans.

use settlemate_domain::books::Plan;

use crate::record::from_row;
use crate::sql::sql;
use crate::{Db, Result, Tx};

from_row!(Plan {
    id,
    customer_id,
    request_id,
    state,
    total_cents,
    instalments,
    frequency,
    start_date,
    description,
    pinch_plan_id,
    pinch_subscription_id,
    bounced_cents,
    created_at
});

const SELECT: &str = "SELECT *, (SELECT CAST(coalesce(sum(amount_cents), 0) AS BIGINT) FROM payments
    WHERE request_id = plans.request_id AND state = 'dishonoured') AS bounced_cents FROM plans WHERE ";

impl Db {
    /// By our id or by the id of its subscription at Pinch.
    pub async fn plan(&mut self, id: &str) -> Result<Option<Plan>> {
        self.optional(sql!(SELECT, id).push("id = $1 OR pinch_subscription_id = $1")).await
    }

    /// Latest first.
    pub async fn plans(&mut self, customer_id: &str) -> Result<Vec<Plan>> {
        self.all(sql!(SELECT, customer_id).push("customer_id = $1 ORDER BY id DESC")).await
    }
}

impl Tx {
    pub async fn add_plan(&mut self, plan: &Plan) -> Result<()> {
        self.change(sql!(
            "INSERT INTO plans (id, customer_id, request_id, state, total_cents, instalments, frequency, start_date,
                description, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
            plan.id,
            plan.customer_id,
            plan.request_id,
            plan.state,
            plan.total_cents,
            plan.instalments,
            plan.frequency,
            plan.start_date,
            plan.description,
            plan.created_at,
        ))
        .await
    }

    pub async fn save_plan(&mut self, plan: &Plan) -> Result<()> {
        self.change(sql!(
            "UPDATE plans SET state = $2, pinch_plan_id = $3, pinch_subscription_id = $4 WHERE id = $1",
            plan.id,
            plan.state,
            plan.pinch_plan_id,
            plan.pinch_subscription_id,
        ))
        .await
    }
}
