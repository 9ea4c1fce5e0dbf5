//! Checks a request against the grant's limits. An amount exactly on a limit is allowed.

use super::DebitRequest;
use crate::grant::Spend;
use crate::refusal::Figures;
use crate::{Cents, Decline, DeclineReason, Grant};

/// A decline for each limit that the request is over, in the order in which they are checked.
pub fn exceeded_limits(grant: &Grant, spend: Spend, request: &DebitRequest) -> Vec<Decline> {
    let tool = request.kind.tool();
    let (largest, total) = (request.largest_debit(), request.total());
    let figures = |limit: Cents, attempted: Cents| Figures {
        limit_cents: Some(limit),
        attempted_cents: Some(attempted),
        ..Figures::default()
    };
    let over = |period: &str, limit: Cents| {
        format!(
            "{total} would take me over my {period} limit of {limit}; I can arrange {} more today. \
             The business can arrange the rest directly.",
            grant.remaining_today(spend)
        )
    };

    let mut exceeded: Vec<Decline> = Vec::new();
    let limit = grant.max_per_transaction_cents;
    if largest > limit {
        let message = format!(
            "{largest} is over my limit of {limit} for one payment. I can arrange a smaller amount, \
             or the business can arrange this directly."
        );
        let decline = Decline::new(DeclineReason::ExceedsPerTransactionLimit, tool, message);
        exceeded.push(decline.with(figures(limit, largest)));
    }
    let limit = grant.max_daily_cents;
    if spend.today + total > limit {
        let decline = Decline::new(DeclineReason::ExceedsDailyLimit, tool, over("daily", limit));
        exceeded.push(decline.with(Figures { spent_today_cents: Some(spend.today), ..figures(limit, total) }));
    }
    if let Some(limit) = grant.max_monthly_cents.filter(|limit| spend.this_month + total > *limit) {
        let figures = Figures { spent_this_month_cents: Some(spend.this_month), ..figures(limit, total) };
        exceeded.push(Decline::new(DeclineReason::ExceedsMonthlyLimit, tool, over("monthly", limit)).with(figures));
    }
    exceeded
}
