//! The ledger's rows: loading accounts for an event, saving what it comes to, and reading the entries back.

mod ageing;
mod entries;
mod loading;
mod merging;
mod questions;
mod saving;
mod totals;

pub use ageing::AgedShare;
use settlemate_domain::ledger::{CreditNote, Entry, QuestionLine, Share};

use crate::record::{from_row, record};

record!(Entry => "entries" {
    customer_id, id, kind, amount_cents, invoice_id, payment_id, date, actor, source, source_id, undoes, note, created_at
});
record!(Share => "allocations" { payment_id, invoice_id, amount_cents });
from_row!(CreditNote { customer_id, number, remaining_cents });
from_row!(QuestionLine { id, customer_id, customer_name, kind, subject, statement, amount_cents, doubt_cents, as_at });
