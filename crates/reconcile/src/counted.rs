//! Remembers the transfers that earlier runs credited, so that last month's cannot also pay this month's invoice.

use std::collections::HashSet;
use std::sync::LazyLock;

use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::allocation::Allocation;
use crate::register::Register;

const FORMAT: &[u8] = b"SettleMate counted transfers 1\n";
const NO_INDEX: u64 = u64::MAX;

/// The transfers that have been credited, sorted. Ids are kept only as hashes, so a million take 24 MB.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counted(Vec<Transfer>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Transfer {
    id: u64,
    log_index: u64,
    invoice: u64,
}

impl Transfer {
    /// Row ids start again in some exports, so a receipt with no hash is known only if it has a time as well.
    fn of(allocation: &Allocation, register: &Register) -> Option<Self> {
        let invoice = register.get(allocation.invoice.filter(|_| allocation.faults.is_clean())?)?;
        let amount = xxh3_64(&allocation.amount.to_bytes());
        let (id, seed, log_index) = match (&allocation.tx_hash, &allocation.payment_id, allocation.paid_at) {
            (Some(hash), ..) => (hash, amount, allocation.log_index.map(i64::cast_unsigned)),
            (None, Some(id), Some(paid_at)) => (id, xxh3_64_with_seed(&paid_at.to_bytes(), amount), None),
            _ => return None,
        };
        let (id, invoice) = (xxh3_64_with_seed(id.as_bytes(), seed), xxh3_64(invoice.invoice_id.as_bytes()));
        Some(Self { id, log_index: log_index.unwrap_or(NO_INDEX), invoice })
    }

    fn may_be(&self, other: &Self) -> bool {
        self.id == other.id && (self.log_index == other.log_index || self.log_index.max(other.log_index) == NO_INDEX)
    }
}

impl Counted {
    /// `None` if these are not what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (words, []) = bytes.strip_prefix(FORMAT)?.as_chunks::<8>() else { return None };
        let (transfers, []) = words.as_chunks::<3>() else { return None };
        let transfer = |words: &[[u8; 8]; 3]| {
            let [id, log_index, invoice] = words.map(u64::from_le_bytes);
            Transfer { id, log_index, invoice }
        };
        Some(Self(transfers.iter().map(transfer).collect())).filter(|counted| counted.0.is_sorted())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = Vec::with_capacity(FORMAT.len() + size_of_val(self.0.as_slice()));
        bytes.extend(FORMAT);
        for transfer in &self.0 {
            bytes.extend([transfer.id, transfer.log_index, transfer.invoice].map(u64::to_le_bytes).as_flattened());
        }
        bytes
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a later run's. Where both have a transfer, the later one says which invoice it paid.
    pub fn extend(&mut self, later: &Self) {
        let mut remaining = later.0.as_slice();
        self.0.retain(|transfer| !matches(&mut remaining, transfer).any(|it| it.log_index == transfer.log_index));
        self.0.extend(&later.0);
        self.0.sort();
    }

    /// Marks as duplicates the receipts that already paid an invoice outside this run, and returns the rest. An invoice
    /// in this run is judged afresh, so a receipt can be moved from one invoice to another.
    pub(crate) fn mark_duplicates(&self, batches: &mut [Vec<Allocation>], register: &Register) -> Self {
        let mut transfers: Vec<(Transfer, &mut Allocation)> = batches
            .par_iter_mut()
            .flatten_iter()
            .filter_map(|allocation| Some((Transfer::of(allocation, register)?, allocation)))
            .collect();
        transfers.par_sort_unstable_by_key(|(transfer, _)| *transfer);
        let in_batch = LazyLock::new(|| -> HashSet<u64> {
            (0..register.len()).filter_map(|at| Some(xxh3_64(register.get(at)?.invoice_id.as_bytes()))).collect()
        });
        let mut remaining = self.0.as_slice();
        transfers.retain_mut(|(transfer, allocation)| {
            let is_spent =
                |earlier: &Transfer| earlier.invoice != transfer.invoice && !in_batch.contains(&earlier.invoice);
            allocation.faults.duplicate = matches(&mut remaining, transfer).any(is_spent);
            !allocation.faults.duplicate
        });
        Self(transfers.into_iter().map(|(transfer, _)| transfer).collect())
    }
}

/// The transfers in a sorted list that may be this one. Calls in sorted order pass over the list only once.
fn matches<'a>(remaining: &mut &'a [Transfer], transfer: &Transfer) -> impl Iterator<Item = &'a Transfer> + use<'a> {
    let transfer = *transfer;
    while let [first, rest @ ..] = *remaining
        && first.id < transfer.id
    {
        *remaining = rest;
    }
    remaining.iter().take_while(move |it| it.id == transfer.id).filter(move |it| it.may_be(&transfer))
}
