//! The link to an accounting system: its records as they were last read, and what is waiting to be done about them.

mod records;
mod status;
mod waiting;
mod writes;

pub use records::{Misplaced, StoredContact};
pub use writes::{Mark, StoredWrite, WriteState};

use crate::db::sql;
use crate::{Result, Tx};

impl Tx {
    /// Forgets all that was read from an organisation or written to it, before another is linked.
    pub async fn forget_organisation(&mut self) -> Result<()> {
        for table in ["contacts", "documents", "links", "rereads", "writes", "marks"] {
            self.change(sql!("DELETE FROM accounting_").push(table)).await?;
        }
        self.forget_waiting().await
    }

    /// Forgets what was waiting on the link, as it ends.
    pub async fn forget_waiting(&mut self) -> Result<()> {
        for delete in [
            "DELETE FROM accounting_queue",
            "DELETE FROM accounting_differences",
            "DELETE FROM accounting_writes WHERE subject = 'note' OR state = 'refused'",
            "DELETE FROM question_lines WHERE kind = 'refused'",
        ] {
            self.change(sql!(delete)).await?;
        }
        Ok(())
    }
}
