//! New invoices.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Invoice, InvoiceOrigin};
use settlemate_domain::calendar::Moment;
use settlemate_domain::id::CustomerId;

use crate::ids::{new_id, new_invoice_number};

pub(crate) struct NewInvoice<'a> {
    pub customer_id: &'a CustomerId,
    pub number: Option<&'a str>,
    pub description: &'a str,
    pub due_date: Date,
    pub amount: Cents,
    pub origin: InvoiceOrigin,
}

impl NewInvoice<'_> {
    pub fn issued(self, moment: Moment) -> Invoice {
        let number = self.number.map_or_else(new_invoice_number, str::to_owned);
        Invoice {
            description: self.description.to_owned(),
            issued_on: Some(moment.today),
            origin: self.origin,
            ..Invoice::new(new_id("inv"), number, self.customer_id, self.due_date, self.amount, moment.now)
        }
    }
}
