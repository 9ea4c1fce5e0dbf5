//! A stand-in for Pinch Payments and ElevenLabs that speaks their HTTP, with a clock that can be moved and faults that
//! can be injected.

mod api;
mod books;
mod calendar;
mod clock;
mod controls;
mod delivery;
mod faults;
mod journal;
mod refusal;
mod settings;
mod simulator;
mod tokens;
mod voice;

pub use controls::{ControlError, PaymentRecord, SubscriptionRecord};
pub use faults::{Effect, Fault};
pub use settings::{Reattempts, Settings};
pub use simulator::{Options, Simulator};
pub use voice::{CallRecord, VoiceCounts};
