//! The outcome of a run: an entry for each invoice, a summary, and the receipts that name no invoice.

use std::ops::Range;

use rayon::prelude::*;

use crate::allocation::{Allocation, Allocations};
use crate::register::Register;
use crate::{Amount, Counted, Entry, Orphan, Summary, duplicates};

/// How many entries one thread takes at a time.
const CHUNK_ENTRIES: usize = 2048;

/// A run's result. Entries are worked out on demand, so a large ledger is never in memory twice.
pub struct Report {
    register: Register,
    /// What is credited to each invoice.
    paid: Vec<Amount>,
    /// The receipts that are not credited, by invoice and then by time.
    not_credited: Vec<Allocation>,
    delivered: Option<Vec<bool>>,
    orphans: Vec<Orphan>,
    summary: Summary,
    counted: Counted,
}

impl Report {
    pub(crate) fn new(
        register: Register,
        allocations: Allocations,
        delivered: Option<Vec<bool>>,
        earlier: Option<&Counted>,
    ) -> Self {
        let Allocations { mut batches, orphans } = allocations;
        duplicates::mark(&mut batches);
        let counted = earlier.map(|earlier| earlier.mark_duplicates(&mut batches, &register)).unwrap_or_default();
        let mut paid = vec![Amount::ZERO; register.len()];
        for allocation in batches.iter().flatten().filter(|allocation| allocation.faults.is_clean()) {
            if let Some(paid) = allocation.invoice.and_then(|position| paid.get_mut(position)) {
                *paid += allocation.amount;
            }
        }
        let is_not_credited = |allocation: &Allocation| allocation.invoice.is_some() && !allocation.faults.is_clean();
        let mut not_credited: Vec<Allocation> =
            batches.into_par_iter().flatten_iter().filter(is_not_credited).collect();
        not_credited
            .par_sort_unstable_by(|a, b| a.invoice.cmp(&b.invoice).then_with(|| a.time_order().cmp(&b.time_order())));
        let mut report =
            Self { register, paid, not_credited, delivered, orphans, summary: Summary::default(), counted };
        report.summary = report.summarise();
        report
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The transfers that it credits, if it was given those of earlier runs.
    pub fn counted(&self) -> &Counted {
        &self.counted
    }

    /// In the order of the invoices.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.entries_in(0..self.paid.len())
    }

    pub fn entry(&self, invoice_id: &str) -> Option<Entry> {
        let position = self.register.position(invoice_id)?;
        self.entries_in(position..position + 1).next()
    }

    /// In the order of the receipts.
    pub fn orphans(&self) -> &[Orphan] {
        &self.orphans
    }

    /// The entries at some positions of the ledger.
    pub(crate) fn entries_in(&self, positions: Range<usize>) -> impl Iterator<Item = Entry> {
        let before = self.not_credited.partition_point(|allocation| allocation.invoice < Some(positions.start));
        let (_, mut later) = self.not_credited.split_at(before);
        positions.map_while(move |position| {
            let not_credited;
            (not_credited, later) =
                later.split_at(later.iter().take_while(|allocation| allocation.invoice == Some(position)).count());
            let delivered = self.delivered.as_ref().and_then(|delivered| delivered.get(position).copied());
            Some(Entry::new(self.register.get(position)?, *self.paid.get(position)?, not_credited, delivered))
        })
    }

    /// The ledger's positions, cut up for threads to share.
    pub(crate) fn chunks(&self) -> Vec<Range<usize>> {
        (0..self.paid.len()).step_by(CHUNK_ENTRIES).map(|start| start..start + CHUNK_ENTRIES).collect()
    }

    fn summarise(&self) -> Summary {
        let summarise = |chunk: Range<usize>| {
            let mut summary = Summary::default();
            self.entries_in(chunk).for_each(|entry| summary.count(entry));
            summary
        };
        self.chunks().into_par_iter().map(summarise).reduce(Summary::default, Summary::merge)
    }
}
