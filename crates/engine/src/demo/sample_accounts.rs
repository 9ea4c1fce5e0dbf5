//! What the demo's simulated accounting system starts with.

use serde_json::json;
use settlemate_domain::books::Customer;
use settlemate_domain::json::object;
use settlemate_domain::ledger::Accounts;

use crate::books::customers::ListCustomers;
use crate::{Actor, Engine, Result};

const MOST_CUSTOMERS: usize = 200;

impl Engine {
    /// The demo's customers, each with their whole account.
    pub async fn sample_accounts(&self) -> Result<Vec<(Customer, Accounts)>> {
        let rows =
            self.call::<ListCustomers>(&Actor::System, &object(json!({ "limit": MOST_CUSTOMERS }))).await?.payers;
        let customers: Vec<Customer> = rows.into_iter().map(|row| row.customer).collect();
        let mut accounts =
            self.store.read().await?.accounts(&Vec::from_iter(customers.iter().map(|it| &it.id))).await?;
        Ok(customers.into_iter().filter_map(|it| accounts.remove(&it.id).map(|account| (it, account))).collect())
    }
}
