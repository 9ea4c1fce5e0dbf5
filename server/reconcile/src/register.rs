//! The invoices, in order, and found by id.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::Invoice;
use crate::error::{Place, Problem};

pub struct Register {
    invoices: Vec<Invoice>,
    positions: HashTable<usize>,
    hasher: RandomState,
}

impl Register {
    /// An invoice that is given twice, the same in every field, is kept once.
    pub fn new(mut invoices: Vec<Invoice>) -> Result<Self, Problem> {
        let hasher = RandomState::default();
        let hashes: Vec<u64> = invoices.iter().map(|invoice| hasher.hash_one(invoice.invoice_id.as_str())).collect();
        let mut positions: HashTable<usize> = HashTable::with_capacity(invoices.len());
        let mut repeats: Vec<usize> = Vec::new();
        for (position, (invoice, &hash)) in invoices.iter().zip(&hashes).enumerate() {
            let Some(&first) = positions.find(hash, |&at| has_id(&invoices, at, &invoice.invoice_id)) else {
                positions.insert_unique(hash, position, |&at| hashes.get(at).copied().unwrap_or_default());
                continue;
            };
            if let Some(field) = invoices.get(first).and_then(|first| first.difference(invoice)) {
                let place = Place { record: Some(position + 1), line: None, id: Some(invoice.invoice_id.to_string()) };
                return Err(place.has(format!("record {} has the same invoice_id, but another {field}", first + 1)));
            }
            repeats.push(position);
        }
        if repeats.is_empty() {
            return Ok(Self { invoices, positions, hasher });
        }
        let mut is_first = (0..).map(|position| repeats.binary_search(&position).is_err());
        invoices.retain(|_| is_first.next() == Some(true));
        Self::new(invoices)
    }

    pub fn invoices(&self) -> &[Invoice] {
        &self.invoices
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.find(self.hasher.hash_one(id), |&at| has_id(&self.invoices, at, id)).copied()
    }

    /// Looks many up at once, which lets the processor wait for several reads of memory together.
    pub fn positions<'a>(&self, ids: impl Iterator<Item = Option<&'a str>>) -> Vec<Option<usize>> {
        ids.map(|id| self.position(id?)).collect()
    }
}

fn has_id(invoices: &[Invoice], position: usize, id: &str) -> bool {
    invoices.get(position).is_some_and(|invoice| invoice.invoice_id == id)
}
