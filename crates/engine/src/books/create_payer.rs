//! The `create_payer` tool, with which an agent adds a customer.

use std::ops::Not;

use settlemate_domain::books::Customer;
use settlemate_domain::decision::Reach;
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::{Email, Phone, Text};
use settlemate_domain::{Tool, input, replies};
use settlemate_store::Tx;

use super::Books;
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::ledger::new_customer;
use crate::operation::{Hints, Operation};

input! {
    /// # Add a customer
    /// Adds a new customer and returns their payerId. Customers who owe money already exist: find them with find_payer
    /// instead.
    pub struct CreatePayer {
        /// First name, or the business's name.
        pub first_name: Text<100>,
        /// Last name.
        pub last_name: Option<Text<99>>,
        pub email_address: Email,
        pub mobile_number: Option<Phone>,
    }
}

replies! {
    pub struct PayerAdded {
        pub id: CustomerId,
        pub payer_id: CustomerId,
        pub name: String,
        pub first_name: String,
        pub last_name: Option<String>,
        pub email_address: Option<String>,
        /// They were a customer already.
        #[serde(skip_serializing_if = "Not::not")]
        pub duplicate: bool,
    }
}

impl Operation for CreatePayer {
    type Area = Books;
    type Output = PayerAdded;
    const ACCESS: Access = Access::Tool(Tool::CreatePayer);
    const HINTS: Hints = Hints::NOTES.idempotent();

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<PayerAdded> {
        let (customer, duplicate) = attempt.commit(&books.store, self, create).await?;
        let (first_name, last_name) = customer.first_and_last_name();
        let (first_name, last_name) = (first_name.to_owned(), last_name.map(str::to_owned));
        let Customer { id, name, email, .. } = customer;
        Ok(PayerAdded { payer_id: id.clone(), id, name, first_name, last_name, email_address: email, duplicate })
    }
}

/// Adds the customer, and returns whether they were there already. The same name with the same e-mail address is the
/// same customer, so a retry makes no second one.
async fn create(tx: &mut Tx, attempt: &mut Attempt, payer: &CreatePayer) -> Result<(Customer, bool)> {
    attempt.authorise(tx, Reach::Stranger).await?;
    let name = Vec::from_iter([&*payer.first_name].into_iter().chain(payer.last_name.as_deref())).join(" ");
    let has_address = |customer: &Customer| {
        customer.email.as_ref().is_some_and(|email| email.eq_ignore_ascii_case(&payer.email_address))
    };
    if let Some(existing) = tx.customers_named(&[&name]).await?.into_iter().find(has_address) {
        attempt.entry.customer_id = Some(existing.id.clone());
        attempt.is_a_repeat_of(&existing.id);
        return Ok((existing, true));
    }
    let (email, mobile) = (Some(payer.email_address.to_string()), payer.mobile_number.clone().map(String::from));
    let customer = Customer { email, mobile, ..new_customer(&name, tx.now()) };
    tx.add_customers(std::slice::from_ref(&customer)).await?;
    attempt.made_customer(&customer.id);
    Ok((customer, false))
}
