//! The outcome of a run.

use std::ops::Range;

use rayon::prelude::*;

use crate::claim::{Claim, Claims};
use crate::register::Register;
use crate::{Amount, Counted, Entry, Orphan, Summary, duplicates};

/// How many entries one thread takes at a time.
const SHARE: usize = 2048;

/// Entries are worked out as they are asked for, so a large ledger is never in memory twice.
pub struct Report {
    register: Register,
    /// What is credited to each invoice.
    paid: Vec<Amount>,
    /// The receipts that are not credited, by invoice and then by seniority.
    refused: Vec<Claim>,
    delivered: Option<Vec<bool>>,
    orphans: Vec<Orphan>,
    summary: Summary,
    counted: Counted,
}

impl Report {
    pub(crate) fn new(
        register: Register,
        claims: Claims,
        delivered: Option<Vec<bool>>,
        earlier: Option<&Counted>,
    ) -> Self {
        let Claims { mut batches, orphans } = claims;
        duplicates::mark(&mut batches);
        let counted = earlier.map(|earlier| earlier.refuse_repeats(&mut batches, &register)).unwrap_or_default();
        let mut paid = vec![Amount::ZERO; register.len()];
        for claim in batches.iter().flatten().filter(|claim| claim.faults.is_clean()) {
            if let Some(paid) = claim.invoice.and_then(|position| paid.get_mut(position)) {
                *paid += claim.amount;
            }
        }
        let is_refused = |claim: &Claim| claim.invoice.is_some() && !claim.faults.is_clean();
        let mut refused: Vec<Claim> = batches.into_par_iter().flatten_iter().filter(is_refused).collect();
        refused.par_sort_unstable_by(|a, b| a.invoice.cmp(&b.invoice).then_with(|| a.seniority().cmp(&b.seniority())));
        let mut report = Self { register, paid, refused, delivered, orphans, summary: Summary::default(), counted };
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

    /// The entries at some positions of the ledger, such as one page of it.
    pub fn entries_in(&self, positions: Range<usize>) -> impl Iterator<Item = Entry> {
        let before = self.refused.partition_point(|claim| claim.invoice < Some(positions.start));
        let (_, mut later) = self.refused.split_at(before);
        positions.map_while(move |position| {
            let refused;
            (refused, later) = later.split_at(later.iter().take_while(|claim| claim.invoice == Some(position)).count());
            let delivered = self.delivered.as_ref().and_then(|delivered| delivered.get(position).copied());
            Some(Entry::judge(self.register.get(position)?, *self.paid.get(position)?, refused, delivered))
        })
    }

    /// The ledger's positions, cut up for threads to share.
    pub(crate) fn shares(&self) -> Vec<Range<usize>> {
        (0..self.paid.len()).step_by(SHARE).map(|start| start..start + SHARE).collect()
    }

    fn summarise(&self) -> Summary {
        let summarise = |share: Range<usize>| {
            let mut summary = Summary::default();
            self.entries_in(share).for_each(|entry| summary.count(entry));
            summary
        };
        self.shares().into_par_iter().map(summarise).reduce(Summary::default, Summary::merge)
    }
}
