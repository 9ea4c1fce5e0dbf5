//! What a test or a demo can do to the simulated Pinch account and see of it, in Rust and under `/simulator/`.
//! ElevenLabs's and Twilio's controls are with their services.

mod actions;
mod records;
mod routes;

pub use records::{LinkRecord, PaymentRecord, RefundRecord, SubscriptionRecord};
pub use routes::routes;
