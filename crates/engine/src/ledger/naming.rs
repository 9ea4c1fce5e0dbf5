//! Finding an invoice by what a person calls it.

use settlemate_domain::Error;
use settlemate_domain::books::Invoice;
use settlemate_domain::id::CustomerId;
use settlemate_store::Db;

use crate::Result;

/// The invoices with this id or number. A void invoice counts only if no other has its number.
pub(crate) async fn invoices_by_id_or_number(db: &mut Db, name: &str) -> Result<Vec<Invoice>> {
    if let Some(invoice) = db.invoice(&name.into()).await? {
        return Ok(vec![invoice]);
    }
    let mut found = db.invoices_numbered(&[name]).await?;
    found.retain(|invoice| invoice.number.to_lowercase() == name.to_lowercase());
    let has_live = found.iter().any(|invoice| !invoice.is_void);
    found.retain(|invoice| !(has_live && invoice.is_void));
    Ok(found)
}

/// The one invoice with this id or number. None or several is an error in the input's `field`.
pub(crate) async fn invoice_by_id_or_number(db: &mut Db, name: &str, field: &str) -> Result<Invoice> {
    let mut found = invoices_by_id_or_number(db, name).await?;
    let problem = if found.len() > 1 { "is the number of several invoices" } else { "is not an invoice here" };
    Ok(found.pop().filter(|_| found.is_empty()).ok_or_else(|| Error::invalid_field(field, problem))?)
}

/// The invoices that `invoiceIds` names. Where several have a number, it means this customer's.
pub(crate) async fn invoices_named(db: &mut Db, customer_id: &CustomerId, names: &[String]) -> Result<Vec<Invoice>> {
    let mut invoices: Vec<Invoice> = Vec::new();
    for name in names {
        let theirs =
            invoices_by_id_or_number(db, name).await?.into_iter().find(|invoice| invoice.customer_id == *customer_id);
        invoices.push(match theirs {
            Some(invoice) => invoice,
            None => invoice_by_id_or_number(db, name, "invoiceIds").await?,
        });
    }
    Ok(invoices)
}
