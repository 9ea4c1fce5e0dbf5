//! Finds receipts in one run that record the same transfer, so that it is credited once.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use rayon::prelude::*;

use crate::allocation::Allocation;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum TransferId<'a> {
    Hash(&'a str),
    PaymentId(&'a str),
}

fn transfer_id(allocation: &Allocation) -> Option<TransferId<'_>> {
    let known_by = allocation.tx_hash.as_deref().map(TransferId::Hash);
    known_by.or(allocation.payment_id.as_deref().map(TransferId::PaymentId)).filter(|_| !allocation.faults.not_settled)
}

/// Sets `faults.duplicate` on every receipt of a transfer but the earliest.
pub fn mark(batches: &mut [Vec<Allocation>]) {
    // Sorting small fingerprints rules out nearly every receipt without comparing any text.
    let hasher = RandomState::default();
    let mut fingerprints: Vec<(u64, &mut Allocation)> = (batches.par_iter_mut().flatten_iter())
        .filter_map(|allocation| Some((hasher.hash_one(transfer_id(allocation)?), allocation)))
        .collect();
    fingerprints.par_sort_unstable_by_key(|(fingerprint, _)| *fingerprint);
    fingerprints.par_chunk_by_mut(|a, b| a.0 == b.0).filter(|group| group.len() > 1).for_each(|group| {
        group
            .sort_unstable_by(|(_, a), (_, b)| (transfer_id(a), a.time_order()).cmp(&(transfer_id(b), b.time_order())));
        for receipts in group.chunk_by_mut(|a, b| transfer_id(a.1) == transfer_id(b.1)) {
            mark_repeats(receipts.iter_mut().map(|(_, allocation)| &mut **allocation));
        }
    });
}

/// Of receipts with one hash or id, earliest first, marks those that cannot be told from one already counted.
fn mark_repeats<'a>(receipts: impl Iterator<Item = &'a mut Allocation>) {
    let mut counted: BTreeSet<Option<i64>> = BTreeSet::new();
    for allocation in receipts {
        let index = allocation.log_index.filter(|_| allocation.tx_hash.is_some());
        let may_be_separate = counted.is_empty() || (index.is_some() && !counted.contains(&None));
        allocation.faults.duplicate = !(may_be_separate && counted.insert(index));
    }
}
