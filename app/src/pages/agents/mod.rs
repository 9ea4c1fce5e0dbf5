//! Agents, and what each is allowed to do.

mod add;
mod grant_form;
mod list;
mod manage;
mod scope;
mod status;

pub use add::Add;
pub use list::List;
pub use manage::Manage;
