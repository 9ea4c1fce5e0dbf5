//! Voice requests that have no call token. They act as the demo's agent, and reach only the demo's customers.

use std::sync::Arc;

use settlemate_domain::audit::DEMO_AGENT;
use settlemate_domain::books::Customer;
use settlemate_domain::business::Business;
use settlemate_domain::id::{CallId, CustomerId};
use settlemate_domain::json::Object;
use settlemate_domain::{Error, input, replies};
use settlemate_store::{BusinessSnapshot, Tx};

use crate::actor::CallScope;
use crate::attempt::{Access, Attempt};
use crate::calls::variables::{Debt, Opening};
use crate::operation::{Operation, Route};
use crate::{Actor, Engine, Result};

/// The chosen demo customer, or else the first.
fn target<'a>(customers: &'a [Customer], snapshot: &BusinessSnapshot) -> Option<&'a Customer> {
    let is_chosen = |customer: &&Customer| snapshot.business.target_payer_id.as_ref() == Some(&customer.id);
    customers.iter().find(is_chosen).or(customers.first())
}

input! {
    /// Show the demo customer that voice requests without a token are about.
    pub struct ShowTarget {}
}

replies! {
    pub struct Target { target_payer_id: Option<CustomerId> }
}

impl Operation for ShowTarget {
    type Area = Engine;
    type Output = Target;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/target");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<Target> {
        Ok(Target { target_payer_id: engine.books.business(&attempt.actor).await?.0.target_payer_id })
    }
}

input! {
    /// Choose that demo customer.
    ///
    /// A real call never uses the target: its token says who it is with.
    pub struct SetTarget {
        pub payer_id: CustomerId,
    }
}

impl Operation for SetTarget {
    type Area = Engine;
    type Output = Target;
    const ACCESS: Access = Access::Owner("admin_set_target");
    const ROUTE: Route = Route::Post("/target");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<Target> {
        let set = async |tx: &mut Tx, attempt: &mut Attempt, target: &Self| {
            let customer = attempt.customer(tx, &target.payer_id).await?;
            if !customer.is_demo {
                return Err(Error::invalid_field("payerId", "must be one of the demo customers").into());
            }
            let business = Business { target_payer_id: Some(customer.id.clone()), ..tx.snapshot().business.clone() };
            tx.save_business(&business).await?;
            Ok(Target { target_payer_id: Some(customer.id) })
        };
        attempt.commit(&engine.store, self, set).await
    }
}

impl Engine {
    pub(crate) async fn demo_caller(&self) -> Result<Actor> {
        let (mut db, snapshot) = self.store.read_briefly_with_snapshot().await?;
        let customers = db.demo_customers().await?;
        let target_id = target(&customers, &snapshot).map(|customer| customer.id.clone());
        Ok(Actor::WithoutToken(Arc::new(CallScope { agent_id: DEMO_AGENT.to_owned(), customers, target_id })))
    }

    pub(crate) async fn demo_variables(&self) -> Result<Object> {
        let (mut db, snapshot) = self.store.read_briefly_with_snapshot().await?;
        let customers = db.demo_customers().await?;
        let (today, customer) = (snapshot.moment.today, target(&customers, &snapshot));
        let debt = match customer.filter(|customer| customer.identity_waived) {
            Some(customer) => Some(Debt::of(&mut db, &customer.id, today).await?),
            None => None,
        };
        let grant = db.grant_on(DEMO_AGENT, today).await?;
        let opening =
            Opening { customer, debt: debt.as_ref(), grant: grant.as_ref(), call_id: &CallId::default(), token: "" };
        Ok(opening.variables(&snapshot))
    }
}
