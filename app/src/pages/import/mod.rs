//! Importing an accounting export.

mod age;
mod changes;
mod columns;
mod decisions;
mod lists;
mod preview;
mod start;

pub use age::BooksAge;
#[cfg(feature = "ssr")]
pub use columns::{AUTOMATIC, DATE_ORDER, NO_COLUMN, SHEET, STATUSES, TERMS};
#[cfg(feature = "ssr")]
pub use decisions::{ASKED, KEEP, TODAY};
pub use preview::Preview;
pub use start::Start;

pub const PATH: &str = "/books/import";
/// The field that says which step a form is. One without it carries a file.
pub const STEP: &str = "step";

settlemate_domain::words! {
    pub enum Step { Columns, Commit, Discard }
}

pub fn import_path(id: &str) -> String {
    format!("{PATH}/{id}")
}
