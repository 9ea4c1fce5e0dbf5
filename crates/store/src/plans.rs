//! Payment plans.

use settlemate_domain::books::Plan;

use crate::record::record;
use crate::sql::sql;
use crate::{Db, Result, Tx};

record!(Plan => "plans" {
    id, customer_id, request_id, state, total_cents, instalments, frequency, start_date, description, pinch_plan_id,
    pinch_subscription_id, created_at
});

impl Db {
    /// By our id or by the id of its subscription at Pinch.
    pub async fn plan(&mut self, id: &str) -> Result<Option<Plan>> {
        self.optional(sql!("SELECT * FROM plans WHERE id = $1 OR pinch_subscription_id = $1", id)).await
    }

    /// Latest first.
    pub async fn plans(&mut self, customer_id: &str) -> Result<Vec<Plan>> {
        self.all(sql!("SELECT * FROM plans WHERE customer_id = $1 ORDER BY id DESC", customer_id)).await
    }
}

impl Tx {
    pub async fn add_plan(&mut self, plan: &Plan) -> Result<()> {
        self.insert(std::slice::from_ref(plan)).await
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
