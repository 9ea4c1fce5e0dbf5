//! Payment plans.

use settlemate_domain::books::Plan;
use settlemate_domain::id::{CustomerId, PlanId};

use crate::db::{Sql, columns, from_row, sql};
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
    /// A plan, by our id or by the id of its subscription at Pinch.
    pub async fn plan(&mut self, id: &PlanId) -> Result<Option<Plan>> {
        self.optional(sql!(SELECT, id).push("id = $1 OR pinch_subscription_id = $1")).await
    }

    /// Latest first.
    pub async fn plans(&mut self, customer_id: &CustomerId) -> Result<Vec<Plan>> {
        self.all(sql!(SELECT, customer_id).push("customer_id = $1 ORDER BY id DESC")).await
    }
}

impl Tx {
    pub async fn add_plan(&mut self, plan: &Plan) -> Result<()> {
        let columns = columns!(plan => id, customer_id, request_id, state, total_cents, instalments, frequency,
            start_date, description, created_at);
        self.change(Sql::insert("plans", columns)).await
    }

    pub async fn save_plan(&mut self, plan: &Plan) -> Result<()> {
        self.update("plans", &plan.id, columns!(plan => state, pinch_plan_id, pinch_subscription_id)).await
    }
}
