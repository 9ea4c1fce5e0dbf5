//! The live link to an accounting system: its records, what to write to it, and how it differs from the ledger.
//!
//! With a link, the accounts own invoices and contacts, and SettleMate owns what it collects. Nothing here is
//! particular to one system. The ledger takes in a [`Mirror`] as one more event.

mod differences;
mod mirror;
mod records;
mod status;
mod writes;

pub use differences::{Difference, DifferenceCause, difference};
pub use mirror::{Collection, Link, Mirror, Receipt, pinch_payment_in};
pub use records::{Allocation, Contact, Document, Person, RecordKind, Settlement};
pub use status::{
    AccountClass, ChartAccount, LinkPreview, LinkSetup, LinkState, LinkStatus, Organisation, PostingAccounts, Progress,
    Tenant,
};
pub use writes::{Action, Write, next_writes};
