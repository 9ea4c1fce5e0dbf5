//! The invoice register: every invoice of a run, found by position or by id. It is laid out for speed at millions.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::Invoice;
use crate::error::{Location, Problem};

/// Invoices are kept in pages, since one list would be copied each time that it grew.
const PAGE: usize = 4096;

#[derive(Default)]
pub struct Register {
    pages: Vec<Vec<Invoice>>,
    slots: HashTable<Slot>,
    hasher: RandomState,
    /// For each invoice that was given again, how many different ones came before it.
    repeats: Vec<usize>,
}

/// An entry in the hash table. With the hash here, growing the table and most misses need not read an invoice.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    position: u32,
}

/// Repeats a hash to fill 64 bits, since the table uses bits from each end.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Register {
    /// An invoice that is given again, the same in every field, is kept once.
    pub fn extend(&mut self, invoices: Vec<Invoice>) -> Result<(), Problem> {
        let hashes: Vec<u32> = invoices.iter().map(|invoice| self.hash(&invoice.invoice_id)).collect();
        // Only to bring their part of the table into the cache; see `positions`.
        hashes.iter().for_each(|&hash| _ = std::hint::black_box(self.likely(hash)));
        for (invoice, hash) in invoices.into_iter().zip(hashes) {
            match self.find(hash, &invoice.invoice_id) {
                Some(first) => self.repeat(first, &invoice)?,
                None => self.push(hash, invoice)?,
            }
        }
        Ok(())
    }

    fn push(&mut self, hash: u32, invoice: Invoice) -> Result<(), Problem> {
        let position = self.len().try_into().map_err(|_| Problem::new("there are more than 4 billion invoices"))?;
        self.slots.insert_unique(widen(hash), Slot { hash, position }, |slot| widen(slot.hash));
        match self.pages.last_mut() {
            Some(page) if page.len() < PAGE => page.push(invoice),
            last => {
                // A small batch never needs a whole page.
                let mut page: Vec<Invoice> = Vec::with_capacity(if last.is_some() { PAGE } else { 1 });
                page.push(invoice);
                self.pages.push(page);
            }
        }
        Ok(())
    }

    fn repeat(&mut self, first: usize, again: &Invoice) -> Result<(), Problem> {
        let record_at = |position: usize| position + self.repeats.partition_point(|&before| before <= position) + 1;
        if let Some(field) = self.get(first).and_then(|first| first.difference(again)) {
            let location =
                Location { record: Some(record_at(self.len())), line: None, id: Some(again.invoice_id.to_string()) };
            return Err(
                location.problem(format!("record {} has the same invoice_id, but another {field}", record_at(first)))
            );
        }
        self.repeats.push(self.len());
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn get(&self, position: usize) -> Option<&Invoice> {
        self.pages.get(position / PAGE)?.get(position % PAGE)
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.find(self.hash(id), id)
    }

    /// Looks up many ids. Each step is taken for all of them before the next, so that their cache misses overlap.
    pub fn positions<'a>(&self, ids: impl Iterator<Item = Option<&'a str>>) -> Vec<Option<usize>> {
        let ids: Vec<Option<(u32, &str)>> = ids.map(|id| id.map(|id| (self.hash(id), id))).collect();

        let likely: Vec<Option<usize>> = ids.iter().map(|&id| self.likely(id?.0)).collect();
        let found: Vec<Option<&str>> = likely.iter().map(|&position| self.id_at(position?)).collect();
        let checked = ids.into_iter().zip(likely).zip(found).map(|((id, likely), found)| {
            let (hash, id) = id?;
            if found? == id { likely } else { self.find(hash, id) }
        });
        checked.collect()
    }

    fn hash(&self, id: &str) -> u32 {
        self.hasher.hash_one(id) as u32
    }

    /// The first position with this hash, without comparing ids.
    #[inline]
    fn likely(&self, hash: u32) -> Option<usize> {
        Some(self.slots.find(widen(hash), |slot| slot.hash == hash)?.position as usize)
    }

    fn find(&self, hash: u32, id: &str) -> Option<usize> {
        let is_it = |slot: &Slot| slot.hash == hash && self.id_at(slot.position as usize) == Some(id);
        self.slots.find(widen(hash), is_it).map(|slot| slot.position as usize)
    }

    fn id_at(&self, position: usize) -> Option<&str> {
        Some(&self.get(position)?.invoice_id)
    }
}
