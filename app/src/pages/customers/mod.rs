//! Customers: the list, one customer's account, and the forms that change it.

mod account;
mod authority;
mod charge;
mod details;
mod invoice;
mod list;
mod merge;
mod moving;
mod payments;
mod plan;
mod record;
mod records;
mod statement;
mod status;
mod subject;
mod take_back;

pub use account::Account;
pub use authority::RecordAuthority;
pub use charge::Charge;
pub use details::{Add, Edit};
pub use invoice::{ChangeInvoice, RaiseInvoice};
pub use list::List;
pub use merge::Merge;
pub use moving::{MovePayment, ReturnOverpayment};
pub use plan::StartPlan;
pub use record::RecordPayment;
pub use take_back::RefundOrReverse;
