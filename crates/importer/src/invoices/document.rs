//! An invoice or a credit as its row gives it, before its customer is identified.

use std::borrow::Cow;

use jiff::civil::Date;
use settlemate_domain::Cents;

use crate::SkipReason;

pub struct Document<'rows> {
    pub line: u64,
    pub customer: Cow<'rows, str>,
    pub email: Option<String>,
    /// An invoice always has one.
    pub number: Cow<'rows, str>,
    pub description: Cow<'rows, str>,
    pub body: Body,
}

/// What kind of document it is, with its dates and amounts.
#[derive(PartialEq, Eq)]
pub enum Body {
    Invoice { issued: Option<Date>, due: Due, total: Cents, total_is_stated: bool, owing: Cents, is_void: bool },
    Credit { issued: Option<Date>, total: Cents, remaining: Cents, is_payment: bool },
    Skipped { reason: String, why: SkipReason },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Due {
    pub date: Date,
    /// It comes from the terms that the owner gave, and not from the file.
    pub is_assumed: bool,
}

impl Body {
    pub fn not_a_debt(reason: impl Into<String>) -> Self {
        Self::Skipped { reason: reason.into(), why: SkipReason::NotADebt }
    }

    pub fn zero(why: SkipReason) -> Self {
        Self::Skipped { reason: "the amount is zero".to_owned(), why }
    }
}
