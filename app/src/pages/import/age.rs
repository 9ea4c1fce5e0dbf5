//! How old the books are. Whoever has paid since may still be chased.

use jiff::civil::Date;
use leptos::prelude::*;
use settlemate_domain::calendar::{days_between, long_date};
use settlemate_domain::words::counted;

use super::PATH;
use crate::components::{Callout, OwnerLink, Tone};

/// The day on which the autopilot may begin to wait for an import.
const STALE_AT_DAYS: i64 = 7;

pub fn books_age(as_at: Date, today: Date) -> String {
    match days_between(as_at, today) {
        ..=0 => "The books are as at today.".to_owned(),
        days => format!("The books are as at {}, {} ago.", long_date(as_at), counted(days, "day")),
    }
}

pub fn age_notice(as_at: Date, today: Date) -> AnyView {
    let age = books_age(as_at, today);
    if days_between(as_at, today) < STALE_AT_DAYS {
        return view! { <p class="text-muted">{age}" "<OwnerLink href=PATH label="Import again" class="link underline" /></p> }.into_any();
    }
    view! {
        <Callout tone=Tone::Warning text=format!("{age} Customers who have paid since may still be chased.")>
            <OwnerLink href=PATH label="Import again" class="button button-small" />
        </Callout>
    }
    .into_any()
}
