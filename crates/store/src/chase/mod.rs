//! Chasing: its settings, the outbox, customers' links and checkouts, and what the autopilot needs to know.

mod accounts;
mod checkouts;
mod debtors;
mod messages;
mod settings;

pub use checkouts::Checkout;
