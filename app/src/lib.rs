//! The dashboard. Each page is one server function that loads its data and one function that draws it; every change
//! goes through [`forms`].

#![recursion_limit = "256"]

mod app_state;
mod browser;
mod components;
mod format;
pub mod forms;
mod pages;
mod problem;
mod routes;
#[cfg(feature = "ssr")]
pub mod server;
mod values;
mod viewer;

pub use app_state::InitialState;
pub use problem::Problem;
pub use routes::App;
pub use values::Values;

/// Where the audit page listens for new entries.
pub const LIVE_AUDIT_PATH: &str = "/audit/live";
pub const AUDIT_EXPORT_PATH: &str = "/audit/export.csv";
pub const RECONCILIATION_EXPORT_PATH: &str = "/books/reconciliation.csv";
pub const PAYMENTS_EXPORT_PATH: &str = "/books/payments.csv";
pub const AGED_EXPORT_PATH: &str = "/books/aged.csv";
pub const INVOICES_EXPORT_PATH: &str = "/books/invoices.csv";
pub const XERO_CONNECT_PATH: &str = "/xero/connect";
pub const XERO_SETTINGS_PATH: &str = "/settings?tab=xero";
pub const FILES_REPORT_PATH: &str = "/books/files/report.json";
pub const SIGN_IN_PATH: &str = "/sign-in";
pub const CODE_PATH: &str = "/sign-in/code";
pub const FORGOT_PATH: &str = "/forgot";
/// The pages that need no session.
pub const PUBLIC_PATHS: [&str; 6] = [SIGN_IN_PATH, CODE_PATH, FORGOT_PATH, "/reset", "/join", "/setup"];
pub const OWN_SIGN_IN_PATH: &str = "/settings?tab=password";
pub const BACKUP_PATH: &str = "/settings/backup.db";
/// The query parameter that, on any page, chooses which business the browser works in.
pub const CHOOSE_BUSINESS: &str = "business";
/// The cookie that keeps that choice. The page's own code can read it.
const BUSINESS_COOKIE: &str = "settlemate_business";
