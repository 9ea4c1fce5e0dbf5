//! What imports keep, and how a large one is written without holding up other changes.

mod matching;
mod records;
mod staging;

pub use matching::{Debtor, KnownAs};
pub use records::{Import, ImportState};
pub use staging::{BatchTotals, Imported};
