//! The Pinch Payments client. Every failure says whether the request may have taken effect.

mod client;
mod clock;
mod config;
mod dates;
mod de;
mod error;
mod events;
mod links;
mod lists;
mod metadata;
mod nonce;
mod payers;
mod payments;
mod plans;
mod refunds;
mod reply;
mod token;
mod transfers;
mod webhooks;

pub use client::Pinch;
pub use config::{Endpoint, PinchConfig};
pub use dates::PinchDate;
pub use error::PinchError;
pub use events::{Event, EventSummary};
pub use links::{NewPaymentLink, PaymentLink, PaymentMethod};
pub use metadata::Metadata;
pub use payers::{Agreement, NewBankAccount, NewPayer, Payer, Source};
pub use payments::{Dishonour, NewPayment, Payment, PaymentChange, PaymentStatus};
pub use plans::{NewInstalment, NewPlan, NewSubscription, Subscription, SubscriptionStatus};
pub use refunds::{NewRefund, Refund, RefundStatus};
pub use transfers::{Transfer, TransferGroup, TransferItem};
pub use webhooks::{SIGNATURE_HEADER, Webhook, verify_signature};
