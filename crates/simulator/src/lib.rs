//! A stand-in for Pinch Payments, Xero, ElevenLabs and Twilio that speaks their HTTP, with a clock that can be moved and
//! faults that can be injected. It shares no code with the connectors, so that it is an independent check on them.
//!
//! From the bottom up: `model` has the records; `books` holds them and moves them on with time; `simulator` is the
//! handle; `pinch`, `xero`, `elevenlabs` and `twilio` are the services' routes; and `controls` is what a test can do.

mod books;
mod calendar;
mod clock;
mod controls;
mod elevenlabs;
mod error;
mod faults;
mod loopback;
mod model;
mod pinch;
mod server;
mod settings;
mod simulator;
mod tokens;
mod twilio;
mod xero;

pub use controls::{LinkRecord, PaymentRecord, RefundRecord, SubscriptionRecord};
pub use elevenlabs::{CallRecord, VoiceCounts};
pub use error::ControlError;
pub use faults::{Effect, Fault};
pub use model::pinch::RefundStatus;
pub use model::twilio::TextRecord;
pub use pinch::{Card, LinkPayment};
pub use settings::{ExtraTransferItem, Reattempts, Settings, XeroWebhook};
pub use simulator::{Options, Simulator};
