//! What imports keep, and how a large one is written without holding up other changes.

mod matching;
mod records;
mod staging;

pub use matching::{Debtor, KnownAs};
pub use records::{Import, ImportState};
pub use staging::{BatchTotals, Imported};

/// Leaves out the customers or invoices of an import that has not finished. Every list, sum and search needs it.
pub(crate) const SHOWN: &str = " AND batch <= (SELECT shown_batch FROM imported)";
