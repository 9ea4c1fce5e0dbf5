//! Look-ups into the tables, by row number. They are not saved, but rebuilt at start.

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::Timestamp;

use crate::model::pinch::{Payment, Refund, RefundStatus};
use crate::model::twilio::TextRecord;

const STOP_WORDS: [&str; 8] = ["STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"];
const START_WORDS: [&str; 3] = ["START", "YES", "UNSTOP"];

#[derive(Default)]
pub struct Index {
    pub payments_due: Schedule,
    /// Payments with a dishonour that no transfer has charged for.
    pub dishonours_to_deduct: BTreeSet<usize>,
    pub payments_by_nonce: HashMap<String, usize>,
    pub payments_by_payer: RowsByKey,
    pub subscriptions_by_payer: RowsByKey,
    pub refunds_due: Schedule,
    /// Completed refunds that no transfer has been charged for.
    pub refunds_to_deduct: BTreeSet<usize>,
    pub refunds_by_nonce: HashMap<String, usize>,
    pub refunds_by_payment: RowsByKey,
    /// Phone numbers that have replied STOP.
    pub stopped_numbers: HashSet<String>,
    pub events_by_kind: RowsByKey,
}

impl Index {
    pub fn add_payment(&mut self, row: usize, payment: &Payment) {
        self.payments_by_payer.add(&payment.payer_id, row);
        self.payments_by_nonce.extend(payment.nonces.iter().map(|nonce| (nonce.clone(), row)));
        self.payments_due.reschedule(row, None, payment.due);
        if payment.attempts().filter_map(|attempt| attempt.dishonour.as_ref()).any(|it| it.transfer_id.is_none()) {
            self.dishonours_to_deduct.insert(row);
        }
    }

    pub fn add_refund(&mut self, row: usize, refund: &Refund) {
        self.refunds_by_payment.add(&refund.payment_id, row);
        self.refunds_by_nonce.extend(refund.nonce.clone().map(|nonce| (nonce, row)));
        self.refunds_due.reschedule(row, None, refund.due);
        if refund.status == RefundStatus::Completed && refund.transfer_id.is_none() {
            self.refunds_to_deduct.insert(row);
        }
    }

    pub fn add_text(&mut self, text: &TextRecord) {
        let word = text.body.trim().to_uppercase();
        if text.is_inbound && STOP_WORDS.contains(&word.as_str()) {
            self.stopped_numbers.insert(text.from.clone());
        } else if text.is_inbound && START_WORDS.contains(&word.as_str()) {
            self.stopped_numbers.remove(&text.from);
        }
    }
}

/// The rows that share each key, oldest first.
#[derive(Default)]
pub struct RowsByKey(HashMap<String, Vec<usize>>);

impl RowsByKey {
    pub fn add(&mut self, key: &str, row: usize) {
        self.0.entry(key.to_owned()).or_default().push(row);
    }

    pub fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }
}

/// Rows with a step to come, by the run that takes it, so that a run never looks at finished records.
#[derive(Default)]
pub struct Schedule(BTreeSet<(Timestamp, usize)>);

impl Schedule {
    pub fn reschedule(&mut self, row: usize, from: Option<Timestamp>, to: Option<Timestamp>) {
        if let Some(run) = from {
            self.0.remove(&(run, row));
        }
        self.0.extend(to.map(|run| (run, row)));
    }

    pub fn next_run(&self) -> Option<Timestamp> {
        self.0.first().map(|(run, _)| *run)
    }

    /// Takes out the next row that is due in `run`.
    pub fn pop(&mut self, run: Timestamp) -> Option<usize> {
        if self.next_run()? == run { self.0.pop_first().map(|(_, row)| row) } else { None }
    }
}
