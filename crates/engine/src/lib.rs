//! Everything that SettleMate does. MCP, REST, the dashboard and the command line are thin adapters over it, so each
//! rule is enforced in one place.
//!
//! An [`Engine`] has a handle for each area, and each area declares its own [`Operation`]s. Areas depend one way:
//! `portal` uses `chasing` and `collecting`; `chasing` uses `calls`, `people` and `collecting`; `books` uses
//! `collecting`; and `collecting` uses `accounting`. All but `people` build on `ledger`. `connections`, `demo`, `voice` and `jobs` sit above them all. A [`Host`] has an engine for each business.

pub mod accounting;
mod actor;
mod attempt;
mod background;
pub mod books;
mod call_code;
pub mod calls;
pub mod catalogue;
pub mod chasing;
pub mod collecting;
pub mod connections;
mod contact;
pub mod demo;
mod engine;
pub mod host;
mod idempotency;
mod ids;
mod jobs;
mod ledger;
mod lookups;
mod operation;
pub mod people;
pub mod portal;
mod start;
mod throttle;
mod tools;
mod vault;
pub mod voice;

pub use actor::{Actor, bad_key, dead_link};
pub use attempt::{Access, Attempt};
pub use engine::{Area, Engine};
pub use host::Host;
pub use ids::new_secret;
pub use operation::{Hints, Operation, Route};
pub use vault::Vault;

pub type Result<T> = std::result::Result<T, settlemate_domain::Refusal>;
