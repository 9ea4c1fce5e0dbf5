//! SettleMate's rules and wire types. Nothing here does I/O, so the server and the browser share it.

pub mod accounting;
pub mod ageing;
pub mod approval;
pub mod audit;
pub mod books;
pub mod business;
pub mod calendar;
pub mod call;
pub mod chase;
pub mod connection;
pub mod contact;
pub mod contact_rules;
pub mod contract;
pub mod decision;
pub mod grant;
pub mod id;
pub mod input;
pub mod json;
pub mod ledger;
pub mod money;
pub mod page;
pub mod portfolio;
pub mod refusal;
pub mod report;
pub mod schedule;
pub mod sensitive;
pub mod speech;
pub mod tool;
pub mod user;
pub mod words;

pub use grant::Grant;
pub use money::Cents;
pub use refusal::{Decline, DeclineReason, Error, ErrorCode, Refusal};
pub use tool::Tool;
