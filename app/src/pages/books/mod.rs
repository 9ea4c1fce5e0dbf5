//! The Books section: reconciliation, questions, payouts and the bank.

mod bank;
mod bank_line;
mod files;
mod payout;
mod payouts;
mod questions;
mod resolve;
mod table;

pub use bank::Bank;
pub use bank_line::AssignCredit;
pub use files::CheckFiles;
#[cfg(feature = "ssr")]
pub use files::FilesReport;
use leptos::prelude::*;
pub use payout::PayoutPage;
pub use payouts::Payouts;
pub use questions::OpenQuestions;
pub use resolve::Resolve;
pub use table::Reconciliation;

use crate::components::SectionTabs;

#[component]
pub fn BooksTabs() -> impl IntoView {
    const PAGES: &[(&str, &str)] = &[
        ("/books", "Reconcile"),
        (crate::format::QUESTIONS_PATH, "Questions"),
        ("/books/files", "Check files"),
        ("/books/payouts", "Payouts"),
        ("/books/bank", "Bank"),
        ("/books/import", "Import"),
    ];
    view! { <SectionTabs label="Books" pages=PAGES /> }
}
