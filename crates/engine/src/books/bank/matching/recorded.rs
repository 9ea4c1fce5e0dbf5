//! Matches bank lines to payments that the owner has already recorded by hand.

use std::collections::{HashMap, HashSet};

use settlemate_domain::Cents;
use settlemate_domain::books::{BankLine, Payment, PaymentKind};
use settlemate_domain::calendar::days_between;
use settlemate_domain::id::{BankLineId, CustomerId, PaymentId};

use super::{DAYS_APART, Finding, Matcher, adding_up};
use crate::books::bank::text::{is_bare_deposit, mentions_cash, mentions_deposit};

const ANYONE: &str = "";
pub const BANKED_WITHIN_DAYS: i64 = 30;
/// The most days from a recorded payment to its bank line. It is under a week, so that a weekly payment is never taken
/// for the one before.
const CLEARS_WITHIN_DAYS: i64 = 5;

/// The days between a line and a payment that the owner recorded, if the line could have that payment in it. It may
/// have been recorded late, and cash or a cheque may have been banked late.
fn days_apart(payment: &Payment, line: &BankLine) -> Option<u64> {
    let days = days_between(payment.debit_date, line.date);
    let is_banked_late =
        || days <= BANKED_WITHIN_DAYS && payment.kind == PaymentKind::Cash && mentions_deposit(&line.description);
    (days >= -i64::from(DAYS_APART) && (days <= CLEARS_WITHIN_DAYS || is_banked_late())).then_some(days.unsigned_abs())
}

/// As [`days_apart`], if the line is for exactly the payment's amount.
pub fn days_from(payment: &Payment, line: &BankLine) -> Option<u64> {
    (payment.amount_cents == line.amount_cents).then(|| days_apart(payment, line)).flatten()
}

impl Matcher {
    /// The recorded payments that each line seems to be, by the line's id. `by_hand` is oldest first.
    pub(super) fn pair_with_recorded(
        &self,
        lines: &[BankLine],
        by_hand: &[Payment],
    ) -> HashMap<BankLineId, Vec<Payment>> {
        let mut by_payer: HashMap<&str, Vec<&Payment>> = HashMap::new();
        for payment in by_hand {
            // A deposit that names no one could be anyone's cash.
            let anyone = (payment.kind == PaymentKind::Cash).then_some(ANYONE);
            for payer in anyone.into_iter().chain([&*payment.customer_id]) {
                by_payer.entry(payer).or_default().push(payment);
            }
        }
        let of = |payer: Option<&CustomerId>| {
            by_payer.get(payer.map_or(ANYONE, |id| id)).map_or(&[][..], Vec::as_slice).iter().copied()
        };
        let lines = if by_hand.is_empty() { &[] } else { lines };
        let lines: Vec<(&BankLine, Vec<Finding>)> = lines.iter().map(|line| (line, self.findings(line))).collect();

        // The nearest dates pair first, so that of two equal lines the right one is taken as already in the books.
        let mut pairs: Vec<(u64, &BankLine, &Payment)> = Vec::new();
        for (line, findings) in &lines {
            let payer = findings.last().map(|best| &best.customer_id);
            if payer.is_some() || is_bare_deposit(&line.description) {
                pairs.extend(of(payer).filter_map(|payment| Some((days_from(payment, line)?, *line, payment))));
            }
        }
        pairs.sort_by_key(|&(days, ..)| days);
        let (mut recorded, mut taken) = (HashMap::<BankLineId, Vec<Payment>>::new(), HashSet::<&PaymentId>::new());
        for (_, line, payment) in pairs {
            if !recorded.contains_key(&line.id) && taken.insert(&payment.id) {
                recorded.insert(line.id.clone(), vec![payment.clone()]);
            }
        }

        // What is left may be several payments, banked or sent together.
        for (line, findings) in &lines {
            if recorded.contains_key(&line.id) || findings.iter().any(Finding::is_exact) {
                continue;
            }
            let is_anyones =
                findings.is_empty() && (is_bare_deposit(&line.description) || mentions_cash(&line.description));
            let payers = findings.iter().map(|it| Some(&it.customer_id)).chain(is_anyones.then_some(None));
            let could_be_in = |it: &&Payment| {
                it.amount_cents < line.amount_cents && !taken.contains(&it.id) && days_apart(it, line).is_some()
            };
            let payments: Vec<&Payment> = payers.flat_map(of).filter(could_be_in).collect();
            let amounts: Vec<(usize, Cents)> =
                payments.iter().map(|payment| payment.amount_cents).enumerate().collect();
            if let Some(picked) = adding_up(&amounts, line.amount_cents) {
                let picked: Vec<&Payment> =
                    picked.into_iter().filter_map(|index| payments.get(index).copied()).collect();
                taken.extend(picked.iter().map(|payment| &payment.id));
                recorded.insert(line.id.clone(), picked.into_iter().cloned().collect());
            }
        }
        recorded
    }
}
