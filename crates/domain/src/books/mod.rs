//! SettleMate's own record of who owes what, and of what is collecting it.

mod alert;
mod allocation;
mod bank;
mod customer;
mod invoice;
mod payment;
mod payout;
mod reconciled;
mod reversal;
mod totals;

pub use alert::{Alert, AlertKind};
pub use allocation::{Allocation, allocate};
pub use bank::{BankLine, BankLineState, LikelyCredits, StatementReport};
pub use customer::{Authority, AuthorityMethod, Customer, CustomerFilter, CustomerOrder, FoundAccount};
pub use invoice::{Invoice, InvoiceFilter, InvoiceOrigin, InvoiceRow, InvoiceStatus, number_key};
pub use payment::{Claim, Payment, PaymentFilter, PaymentKind, PaymentState, Plan, PlanState};
pub use payout::{InTheBooks, Payout, PayoutDetail, PayoutItem, PayoutItemKind, PayoutSum};
pub use reconciled::{BookStatus, BooksSummary, ListedReport, ReconciledRow, Resolution, ResolutionAction};
pub use reversal::{Reversal, ReversalKind, ReversalState};
pub use totals::{DueTotal, InvoiceTotals, PaymentTotal};
