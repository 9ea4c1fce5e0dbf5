//! The customer's pages. They are drawn on the server alone, and load one stylesheet and no script.

mod account;
mod plan;
mod requests;
mod shell;

pub use account::account;
pub use plan::plan;
pub use shell::{Visit, problem, returned};
