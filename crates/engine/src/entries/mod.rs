//! What the owner enters in the books by hand: money that came another way, corrections and refunds.

mod cashbook;
mod export;
mod moving;
mod record;
mod refund;
mod refund_job;

pub use cashbook::CashLine;
pub use moving::{MOVE_PAYMENT, RETURN_OVERPAYMENT};
pub use record::{RECORD_PAYMENT, REVERSE_PAYMENT};
pub use refund::REFUND;
use settlemate_domain::fields::{Field, Kind, optional, required};
use settlemate_domain::{Error, ErrorCode, Refusal};

const PAYMENT: Field = required("paymentId", Kind::Id);
const REASON: Field = required("reason", Kind::Text(300));
pub(crate) const KEY: Field =
    optional("idempotencyKey", Kind::Id).about("Sending the same key again does nothing more.");

pub(crate) fn key_conflict() -> Refusal {
    Error::new(ErrorCode::IdempotencyConflict, "That idempotencyKey was used with other details.").into()
}
