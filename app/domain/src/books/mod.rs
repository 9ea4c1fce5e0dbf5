//! SettleMate's own record of who owes what, and of what is collecting it.

mod alert;
mod allocation;
mod customer;
mod invoice;
mod payment;
mod totals;

pub use alert::{Alert, AlertKind};
pub use allocation::{Allocation, allocate};
pub use customer::{Authority, AuthorityMethod, Customer, CustomerFilter, CustomerOrder};
pub use invoice::{Invoice, InvoiceFilter, InvoiceOrigin, InvoiceRow, number_key};
pub use payment::{Claim, Payment, PaymentKind, PaymentState, Plan, PlanState};
pub use totals::{DueTotal, InvoiceTotals, PaymentTotal};
