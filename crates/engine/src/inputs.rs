//! The tables that the owner's use cases check their arguments against, for an adapter that describes them.

pub use crate::chase::account::{EXEMPT_INVOICE, UPDATE_CHASE};
pub use crate::chase::autopilot::PREVIEW;
pub use crate::chase::settings::{SAVE_TEMPLATE, UPDATE_CHASING};
pub use crate::owner::ageing::AS_AT as AGEING;
pub use crate::owner::approvals::APPROVALS;
pub use crate::owner::audit::FILTERS as AUDIT_FILTERS;
pub use crate::owner::customers::{
    CREATE as CREATE_CUSTOMER, FILTERS as CUSTOMER_FILTERS, MERGE as MERGE_CUSTOMERS, RECORD_AUTHORITY,
    UPDATE as UPDATE_CUSTOMER, WITHDRAW as WITHDRAW_AUTHORITY,
};
pub use crate::owner::grants::{CREATE as CREATE_GRANT, UPDATE as UPDATE_GRANT};
pub use crate::owner::invoices::{AMEND as AMEND_INVOICE, FILTERS as INVOICE_FILTERS, RAISE as RAISE_INVOICE};
pub use crate::owner::questions::ANSWER;
pub use crate::owner::settings::UPDATE as UPDATE_BUSINESS;
pub use crate::simulation::ADVANCE as ADVANCE_CLOCK;
pub use crate::voice::context::SET_TARGET;
pub use crate::voice::dial::DIAL;
