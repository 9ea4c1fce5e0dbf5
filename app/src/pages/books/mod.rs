//! The Books section: reconciliation, payouts and the bank.

mod bank;
mod bank_line;
mod files;
mod payout;
mod payouts;
mod resolve;
mod table;

pub use bank::Bank;
pub use bank_line::AssignCredit;
pub use files::CheckFiles;
#[cfg(feature = "ssr")]
pub use files::FilesReport;
pub use payout::PayoutPage;
pub use payouts::Payouts;
pub use resolve::Resolve;
pub use table::Reconciliation;

use leptos::prelude::*;

use crate::components::{Glyph, Icon};

fn download(href: String, label: &'static str) -> impl IntoView {
    view! {
        <a class="button" href=href download rel="external">
            <Icon glyph=Glyph::Download />
            {label}
        </a>
    }
}
