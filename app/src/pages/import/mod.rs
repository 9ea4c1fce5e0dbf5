//! Importing an accounting export.

mod age;
mod changes;
mod columns;
mod decisions;
mod lists;
mod preview;
mod start;

pub use age::BooksAge;
pub use preview::Preview;
pub use start::Start;

pub const PATH: &str = "/books/import";

pub fn import_path(id: &str) -> String {
    format!("{PATH}/{id}")
}
