//! One transfer is counted once.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use rayon::prelude::*;

use crate::claim::Claim;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Transfer<'a> {
    Hash(&'a str),
    PaymentId(&'a str),
}

fn transfer(claim: &Claim) -> Option<Transfer<'_>> {
    let known_by = claim.tx_hash.as_deref().map(Transfer::Hash);
    known_by.or(claim.payment_id.as_deref().map(Transfer::PaymentId)).filter(|_| !claim.faults.not_settled)
}

pub fn mark(batches: &mut [Vec<Claim>]) {
    // Sorting small fingerprints rules out nearly every receipt without comparing any text.
    let hasher = RandomState::default();
    let mut prints: Vec<(u64, &mut Claim)> = (batches.par_iter_mut().flatten_iter())
        .filter_map(|claim| Some((hasher.hash_one(transfer(claim)?), claim)))
        .collect();
    prints.par_sort_unstable_by_key(|(print, _)| *print);
    prints.par_chunk_by_mut(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1).for_each(|alike| {
        alike.sort_unstable_by(|(_, a), (_, b)| (transfer(a), a.seniority()).cmp(&(transfer(b), b.seniority())));
        for receipts in alike.chunk_by_mut(|a, b| transfer(a.1) == transfer(b.1)) {
            mark_repeats(receipts.iter_mut().map(|(_, claim)| &mut **claim));
        }
    });
}

/// Of receipts with one hash or id, earliest first, marks those that cannot be told from one already counted.
fn mark_repeats<'a>(receipts: impl Iterator<Item = &'a mut Claim>) {
    let mut counted: BTreeSet<Option<i64>> = BTreeSet::new();
    for claim in receipts {
        let index = claim.log_index.filter(|_| claim.tx_hash.is_some());
        let may_be_separate = counted.is_empty() || (index.is_some() && !counted.contains(&None));
        claim.faults.duplicate = !(may_be_separate && counted.insert(index));
    }
}
