//! The Books section: reconciliation, invoices, ageing, questions, payouts, the bank and Xero.

mod aged;
mod bank;
mod bank_columns;
mod bank_line;
mod files;
mod invoices;
mod payout;
mod payouts;
mod questions;
mod resolve;
mod table;
mod xero;

pub use aged::AgedReceivables;
pub use bank::Bank;
pub use bank_columns::StatementColumns;
pub use bank_line::AssignCredit;
pub use files::CheckFiles;
pub use invoices::Invoices;
#[cfg(feature = "ssr")]
pub use invoices::invoice_filters;
use leptos::prelude::*;
pub use payout::PayoutPage;
pub use payouts::Payouts;
pub use questions::OpenQuestions;
pub use resolve::Resolve;
pub use table::Reconciliation;
pub use xero::Xero;

use crate::components::SectionTabs;

#[component]
pub fn BooksTabs() -> impl IntoView {
    const PAGES: &[(&str, &str)] = &[
        ("/books", "Reconcile"),
        (crate::format::INVOICES_PATH, "Invoices"),
        ("/books/aged", "Ageing"),
        (crate::format::QUESTIONS_PATH, "Questions"),
        ("/books/files", "Check files"),
        ("/books/payouts", "Payouts"),
        ("/books/bank", "Bank"),
        ("/books/import", "Import"),
        (crate::format::XERO_PATH, "Xero"),
    ];
    view! { <SectionTabs label="Books" pages=PAGES /> }
}
