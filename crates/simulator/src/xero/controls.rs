//! What a bookkeeper does in Xero's own pages, and what a test can see.

use axum::extract::Path;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::request::{Call, Refusal};
use super::{api, contacts};
use crate::error::ControlError;
use crate::model::xero::text;
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    let calls = async |simulator: Simulator| {
        let (answered, limited) = simulator.xero_calls();
        Json(json!({ "answered": answered, "limited": limited }))
    };
    let balance =
        async |simulator: Simulator, Path(name): Path<String>| Json(json!({ "cents": simulator.xero_balance(&name) }));
    let merge = async |simulator: Simulator, Path((from, into)): Path<(String, String)>| {
        simulator.merge_xero_contacts(&from, &into)
    };
    let routes = Router::new()
        .route("/calls", get(calls))
        .route("/balances/{name}", get(balance))
        .route("/contacts/{from}/merge-into/{into}", post(merge))
        .route(
            "/payments/{id}/reconcile",
            post(async |it: Simulator, Path(id): Path<String>| it.reconcile_xero_payment(&id, true)),
        )
        .route("/connections", delete(async |simulator: Simulator| simulator.disconnect_xero_apps()))
        .route(
            "/intent-to-receive",
            post(async |it: Simulator| Json(json!({ "accepted": it.xero_webhook_is_accepted().await }))),
        );
    Router::new().nest("/simulator/xero", routes)
}

impl From<Refusal> for ControlError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(message) | Refusal::BadQuery(message) => Self::Invalid(message),
            Refusal::NotFound => Self::Invalid("There is no such record".to_owned()),
        }
    }
}

impl Simulator {
    /// Makes a call to the Accounting API, with no token and under no limit. `target` is a path and any query.
    pub fn xero(&self, method: &str, target: &str, body: Value) -> Result<Value, ControlError> {
        Ok(self.transact(|books| api::answer(books, &Call::new(method, target, body)))?)
    }

    pub fn merge_xero_contacts(&self, from_id: &str, into_id: &str) -> Result<(), ControlError> {
        Ok(self.transact(|books| contacts::merge(books, from_id, into_id))?)
    }

    /// Marks a payment as matched to a line of the bank's, or not. One that is cannot be deleted.
    pub fn reconcile_xero_payment(&self, id: &str, is_reconciled: bool) -> Result<(), ControlError> {
        let found =
            self.transact(|books| books.xero.payments.edit(id).map(|payment| payment.is_reconciled = is_reconciled));
        Ok(found.ok_or(Refusal::NotFound)?)
    }

    /// Ends every token, as when the apps are disconnected in Xero.
    pub fn disconnect_xero_apps(&self) {
        self.transact(|books| books.end_xero_access(None));
    }

    /// The cents in the bank account with this name.
    pub fn xero_balance(&self, name: &str) -> Option<i64> {
        self.transact(|books| {
            let account = books.xero.accounts.iter().find(|account| text(&account.fields, "Name") == name)?;
            Some(books.xero.balance(&account.id))
        })
    }

    /// How many calls have been answered, and how many a limit has turned away.
    pub fn xero_calls(&self) -> (u64, u64) {
        self.shared.books.lock().xero_gate.counts()
    }
}
