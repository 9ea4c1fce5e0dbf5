//! Records in the order that they were made, with a note of which have changed since the last save.

use std::collections::{BTreeSet, HashMap};

/// Nothing is ever removed, so a row number stays good.
pub struct Table<T> {
    records: Vec<T>,
    rows: HashMap<String, usize>,
    unsaved: BTreeSet<usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { records: Vec::new(), rows: HashMap::new(), unsaved: BTreeSet::new() }
    }
}

impl<T> Table<T> {
    /// Adds the record, or replaces the one with this id. Gives its row.
    pub fn put(&mut self, id: String, record: T) -> usize {
        let row = *self.rows.entry(id).or_insert(self.records.len());
        match self.records.get_mut(row) {
            Some(old) => *old = record,
            None => self.records.push(record),
        }
        self.unsaved.insert(row);
        row
    }

    pub fn find(&self, id: &str) -> Option<(usize, &T)> {
        let row = *self.rows.get(id)?;
        Some((row, self.at(row)?))
    }

    pub fn get(&self, id: &str) -> Option<&T> {
        self.find(id).map(|(_, record)| record)
    }

    pub fn edit(&mut self, id: &str) -> Option<&mut T> {
        self.edit_at(*self.rows.get(id)?)
    }

    pub fn at(&self, row: usize) -> Option<&T> {
        self.records.get(row)
    }

    pub fn edit_at(&mut self, row: usize) -> Option<&mut T> {
        let record = self.records.get_mut(row)?;
        self.unsaved.insert(row);
        Some(record)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.records.iter()
    }

    /// The records in these rows.
    pub fn select<'a>(&'a self, rows: &'a [usize]) -> impl DoubleEndedIterator<Item = &'a T> {
        rows.iter().filter_map(|&row| self.at(row))
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &T> {
        self.unsaved.iter().filter_map(|&row| self.at(row))
    }

    pub fn mark_saved(&mut self) {
        self.unsaved.clear();
    }
}
