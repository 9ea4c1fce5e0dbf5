//! A stand-in for Pinch Payments, ElevenLabs and Twilio that speaks their HTTP, with a clock that can be moved and
//! faults that can be injected.

mod api;
mod books;
mod calendar;
mod clock;
mod controls;
mod delivery;
mod faults;
mod journal;
mod records;
mod refusal;
mod settings;
mod simulator;
mod sms;
mod tokens;
mod voice;

pub use books::{Card, LinkPayment, RefundStatus, TextRecord};
pub use controls::ControlError;
pub use faults::{Effect, Fault};
pub use records::{LinkRecord, PaymentRecord, RefundRecord, SubscriptionRecord};
pub use settings::{OddItem, Reattempts, Settings};
pub use simulator::{Options, Simulator};
pub use voice::{CallRecord, VoiceCounts};
