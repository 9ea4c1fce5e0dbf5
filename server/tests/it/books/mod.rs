//! Money that came another way, refunds, the bank, payouts and the reconciler over the live books.

mod bank;
mod bank_evidence;
mod by_hand;
mod existing_pinch;
mod month_end;
mod payouts;
mod reconciliation;
mod refunds;

use reqwest::Method;

use crate::support::*;

fn csv(reply: &Reply) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(reply.html().as_bytes()).deserialize().map(Result::unwrap).collect()
}
