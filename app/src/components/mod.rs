//! The parts that pages are built from.

mod activity;
mod badge;
mod charts;
mod frame;
mod icon;
mod layout;
mod ledger;
mod loaded;
mod pager;
mod snippet;
mod tabs;

pub use activity::{Activity, ActivityList, outcome_look};
pub use badge::{Badge, Tone, payment_look};
pub use charts::{Bar, BarChart, ColumnChart, Meter};
pub use frame::{Frame, Logo, ModeBanner, NoticeBar};
pub use icon::{Glyph, Icon};
pub use layout::{Callout, Card, Download, Empty, Facts, FormLink, PageHeader, Row, Stat, rows_or};
pub use ledger::{FilesReport, Ledger, LedgerLine};
pub use loaded::{Address, Failure, afresh, loaded};
#[cfg(feature = "ssr")]
pub use pager::Place;
pub use pager::{Paged, Pager};
pub use snippet::Snippet;
pub use tabs::{SectionTabs, Tabs};
