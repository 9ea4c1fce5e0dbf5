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

pub fn mark(claims: &mut [Claim]) {
    for position in find(claims) {
        claims.get_mut(position).into_iter().for_each(|claim| claim.faults.duplicate = true);
    }
}

fn find(claims: &[Claim]) -> Vec<usize> {
    // Sorting small fingerprints rules out nearly every receipt without comparing any text.
    let hasher = RandomState::default();
    let mut prints: Vec<(u64, usize)> = (claims.par_iter().enumerate().with_min_len(4096))
        .filter_map(|(position, claim)| Some((hasher.hash_one(transfer(claim)?), position)))
        .collect();
    prints.par_sort_unstable_by_key(|&(print, _)| print);

    let mut duplicates: Vec<usize> = Vec::new();
    for alike in prints.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        let mut suspects: Vec<(usize, &Claim)> =
            alike.iter().filter_map(|&(_, position)| Some((position, claims.get(position)?))).collect();
        suspects.sort_unstable_by_key(|&(_, claim)| (transfer(claim), claim.seniority()));
        for receipts in suspects.chunk_by(|a, b| transfer(a.1) == transfer(b.1)) {
            duplicates.extend(repeats(receipts));
        }
    }
    duplicates
}

/// Of receipts with one hash or id, earliest first, those that cannot be told from one already counted.
fn repeats(receipts: &[(usize, &Claim)]) -> impl Iterator<Item = usize> {
    let mut counted: BTreeSet<Option<i64>> = BTreeSet::new();
    receipts.iter().filter_map(move |&(position, claim)| {
        let index = claim.log_index.filter(|_| claim.tx_hash.is_some());
        let is_separate = counted.is_empty() || (index.is_some() && !counted.contains(&None));
        (!(is_separate && counted.insert(index))).then_some(position)
    })
}
