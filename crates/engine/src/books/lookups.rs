//! Single records, for a page that has an id and must show a name or an amount.

use settlemate_domain::Error;
use settlemate_domain::books::{Customer, Invoice, Payment};
use settlemate_domain::id::{CustomerId, InvoiceId, PaymentId};

use super::Books;
use crate::{Actor, Result};

impl Books {
    /// The others who have this customer's name, e-mail address or phone number.
    pub async fn similar_customers(&self, actor: &Actor, customer: &Customer) -> Result<Vec<Customer>> {
        Ok(actor.read(&self.store).await?.0.customers_like(customer).await?)
    }

    pub async fn payment(&self, actor: &Actor, id: &PaymentId) -> Result<Payment> {
        Ok(actor.read_briefly(&self.store).await?.0.payment(id).await?.ok_or_else(|| Error::not_found("payment"))?)
    }

    pub async fn invoice(&self, actor: &Actor, id: &InvoiceId) -> Result<Invoice> {
        Ok(actor.read_briefly(&self.store).await?.0.invoice(id).await?.ok_or_else(|| Error::not_found("invoice"))?)
    }

    /// A customer's own record, without their authorities, plans or credit.
    pub async fn customer_details(&self, actor: &Actor, id: &CustomerId) -> Result<Customer> {
        Ok(actor.read_briefly(&self.store).await?.0.customer(id).await?.ok_or_else(|| Error::not_found("customer"))?)
    }
}
