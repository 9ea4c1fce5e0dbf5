//! Single records, for a page that has an id and must show a name or an amount.

use settlemate_domain::Error;
use settlemate_domain::books::{Customer, Invoice, Payment};

use crate::{Actor, Engine, Result};

impl Engine {
    pub async fn payment(&self, actor: &Actor, id: &str) -> Result<Payment> {
        Ok(self.books_briefly(actor).await?.0.payment(id).await?.ok_or_else(|| Error::not_found("payment"))?)
    }

    pub async fn invoice(&self, actor: &Actor, id: &str) -> Result<Invoice> {
        Ok(self.books_briefly(actor).await?.0.invoice(id).await?.ok_or_else(|| Error::not_found("invoice"))?)
    }

    /// A customer without their account.
    pub async fn customer_details(&self, actor: &Actor, id: &str) -> Result<Customer> {
        Ok(self.books_briefly(actor).await?.0.customer(id).await?.ok_or_else(|| Error::not_found("customer"))?)
    }
}
