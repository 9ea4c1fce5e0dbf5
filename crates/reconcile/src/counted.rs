//! The transfers that earlier runs credited, so that last month's cannot pay one of this month's invoices too.

use std::collections::HashSet;
use std::sync::LazyLock;

use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::claim::Claim;
use crate::register::Register;

const FORMAT: &[u8] = b"SettleMate counted transfers 1\n";
const NO_INDEX: u64 = u64::MAX;

/// In order. Ids are kept only as hashes, so a million transfers take 24 MB.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counted(Vec<Credit>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Credit {
    transfer: u64,
    log_index: u64,
    invoice: u64,
}

impl Credit {
    /// Row ids start again in some exports, so a receipt with no hash is known only if it has a time as well.
    fn of(claim: &Claim, register: &Register) -> Option<Self> {
        let invoice = register.get(claim.invoice.filter(|_| claim.faults.is_clean())?)?;
        let amount = xxh3_64(&claim.amount.to_bytes());
        let (id, seed, log_index) = match (&claim.tx_hash, &claim.payment_id, claim.paid_at) {
            (Some(hash), ..) => (hash, amount, claim.log_index.map(i64::cast_unsigned)),
            (None, Some(id), Some(paid_at)) => (id, xxh3_64_with_seed(&paid_at.to_bytes(), amount), None),
            _ => return None,
        };
        let (transfer, invoice) = (xxh3_64_with_seed(id.as_bytes(), seed), xxh3_64(invoice.invoice_id.as_bytes()));
        Some(Self { transfer, log_index: log_index.unwrap_or(NO_INDEX), invoice })
    }

    fn may_be(&self, other: &Self) -> bool {
        self.transfer == other.transfer
            && (self.log_index == other.log_index || self.log_index.max(other.log_index) == NO_INDEX)
    }
}

impl Counted {
    /// `None` if these are not what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (words, []) = bytes.strip_prefix(FORMAT)?.as_chunks::<8>() else { return None };
        let (credits, []) = words.as_chunks::<3>() else { return None };
        let credit = |words: &[[u8; 8]; 3]| {
            let [transfer, log_index, invoice] = words.map(u64::from_le_bytes);
            Credit { transfer, log_index, invoice }
        };
        Some(Self(credits.iter().map(credit).collect())).filter(|counted| counted.0.is_sorted())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = Vec::with_capacity(FORMAT.len() + size_of_val(self.0.as_slice()));
        bytes.extend(FORMAT);
        for credit in &self.0 {
            bytes.extend([credit.transfer, credit.log_index, credit.invoice].map(u64::to_le_bytes).as_flattened());
        }
        bytes
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a later run's. Where both have a transfer, the later one says which invoice it paid.
    pub fn extend(&mut self, later: &Self) {
        let mut ahead = later.0.as_slice();
        self.0.retain(|credit| !alike(&mut ahead, credit).any(|it| it.log_index == credit.log_index));
        self.0.extend(&later.0);
        self.0.sort();
    }

    /// Marks the receipts that paid an invoice outside this batch before, and returns the rest. An invoice that is in the
    /// batch is judged afresh, so a receipt can be moved from one invoice to another.
    pub(crate) fn refuse_repeats(&self, batches: &mut [Vec<Claim>], register: &Register) -> Self {
        let mut credits: Vec<(Credit, &mut Claim)> = batches
            .par_iter_mut()
            .flatten_iter()
            .filter_map(|claim| Some((Credit::of(claim, register)?, claim)))
            .collect();
        credits.par_sort_unstable_by_key(|(credit, _)| *credit);
        let in_batch = LazyLock::new(|| -> HashSet<u64> {
            (0..register.len()).filter_map(|at| Some(xxh3_64(register.get(at)?.invoice_id.as_bytes()))).collect()
        });
        let mut ahead = self.0.as_slice();
        credits.retain_mut(|(credit, claim)| {
            let is_spent = |earlier: &Credit| earlier.invoice != credit.invoice && !in_batch.contains(&earlier.invoice);
            claim.faults.duplicate = alike(&mut ahead, credit).any(is_spent);
            !claim.faults.duplicate
        });
        Self(credits.into_iter().map(|(credit, _)| credit).collect())
    }
}

/// Those in a sorted list that may be the same transfer. Asked in order, it passes over the list once.
fn alike<'a>(ahead: &mut &'a [Credit], credit: &Credit) -> impl Iterator<Item = &'a Credit> + use<'a> {
    let credit = *credit;
    while let [first, rest @ ..] = *ahead
        && first.transfer < credit.transfer
    {
        *ahead = rest;
    }
    ahead.iter().take_while(move |it| it.transfer == credit.transfer).filter(move |it| it.may_be(&credit))
}
