//! The Pinch Payments client. Every failure says whether the request may have taken effect.

mod client;
mod config;
mod dates;
mod error;
mod events;
mod lists;
mod payers;
mod payments;
mod plans;
mod reply;
mod simulator_clock;
mod token;
mod transfers;
mod webhooks;

pub use client::Pinch;
pub use config::{ConfigError, Endpoint, PinchConfig};
pub use dates::PinchDate;
pub use error::PinchError;
pub use events::{Event, EventSummary};
pub use payers::{NewBankAccount, NewPayer, Payer, Source};
pub use payments::{Dishonour, NewPayment, Payment, PaymentStatus};
pub use plans::{NewInstalment, NewPlan, NewSubscription, Subscription, SubscriptionStatus};
pub use transfers::{Transfer, TransferGroup, TransferItem};
pub use webhooks::{SIGNATURE_HEADER, Webhook, verify_signature};
