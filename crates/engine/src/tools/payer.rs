//! `create_payer`.

use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_domain::Tool;
use settlemate_domain::books::Customer;
use settlemate_domain::decision::Reach;
use settlemate_domain::fields::Arguments;
use settlemate_store::Tx;

use super::results::PayerAdded;
use crate::attempt::{Action, Attempt};
use crate::ledger::new_customer;
use crate::{Actor, Engine, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CreatePayer {
    first_name: String,
    last_name: Option<String>,
    email_address: String,
    mobile_number: Option<String>,
}

impl Engine {
    pub(super) async fn create_payer(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let (customer, is_repeat) = self.attempt(actor, Action::Tool(Tool::CreatePayer), arguments, create).await?;
        let (first_name, last_name) = customer.first_and_last_name();
        Ok(json!(PayerAdded {
            id: &customer.id,
            payer_id: &customer.id,
            name: &customer.name,
            first_name,
            last_name,
            email_address: customer.email.as_deref(),
            duplicate: is_repeat,
        }))
    }
}

/// The same name with the same e-mail address is the same customer, so a retry makes no second one.
async fn create(tx: &mut Tx, attempt: &mut Attempt, payer: &CreatePayer) -> Result<(Customer, bool)> {
    attempt.admit(tx, Reach::Stranger).await?;
    let name = payer.last_name.as_ref().map_or(payer.first_name.clone(), |last| format!("{} {last}", payer.first_name));
    let has_address = |customer: &Customer| {
        customer.email.as_ref().is_some_and(|email| email.eq_ignore_ascii_case(&payer.email_address))
    };
    if let Some(existing) = tx.customers_named(&[&name]).await?.into_iter().find(has_address) {
        attempt.entry.customer_id = Some(existing.id.clone());
        attempt.is_a_repeat_of(&existing.id);
        return Ok((existing, true));
    }
    let (email, mobile) = (Some(payer.email_address.clone()), payer.mobile_number.clone());
    let customer = Customer { email, mobile, ..new_customer(&name, tx.now()) };
    tx.add_customers(std::slice::from_ref(&customer)).await?;
    attempt.made_customer(&customer.id);
    Ok((customer, false))
}
