//! Gathers one customer for each name, with the first usable contact details that their rows give.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use settlemate_domain::contact::{self, State};

use crate::columns::Columns;
use crate::notes::Notes;
use crate::table::Row;
use crate::text::quoted;
use crate::{Customer, Field};

#[derive(Default)]
pub struct Customers {
    list: Vec<Customer>,
    by_key: HashMap<String, usize>,
    /// Most rows repeat details that have been read already.
    read: HashSet<u64>,
    /// Each fault in a customer's details is remarked on once.
    remarked: HashSet<(usize, Field, Fault)>,
}

impl Customers {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_key.get(&contact::name_key(name)).copied()
    }

    /// Returns the customer's index.
    pub fn add(&mut self, name: &str) -> usize {
        *self.by_key.entry(contact::name_key(name)).or_insert_with(|| {
            self.list.push(Customer { name: name.to_owned(), ..Customer::default() });
            self.list.len() - 1
        })
    }

    pub fn fill_phone(&mut self, index: usize, phone: &str) {
        if let Some(customer) = self.list.get_mut(index) {
            customer.phone.get_or_insert_with(|| phone.to_owned());
        }
    }

    pub fn fill(&mut self, index: usize, row: &Row<'_, '_>, columns: &Columns<'_>, notes: &mut Notes) {
        let Some(customer) = self.list.get_mut(index) else { return };
        let name = &customer.name;
        let cells = |field| columns.all_positions(field).iter().map(|&at| row.cell(at)).filter(|cell| !cell.is_empty());
        let mut details = DefaultHasher::new();
        index.hash(&mut details);
        for field in Field::CONTACT_DETAILS {
            cells(field).for_each(|cell| (field, cell).hash(&mut details));
        }
        if !self.read.insert(details.finish()) {
            return;
        }
        let outcomes = [
            fill(&mut customer.email, cells(Field::Email), contact::email),
            fill(&mut customer.phone, cells(Field::Phone), phone),
            fill(&mut customer.state, cells(Field::State), State::read),
            fill(&mut customer.postcode, cells(Field::Postcode), contact::postcode),
        ];
        for (field, outcome) in Field::CONTACT_DETAILS.into_iter().zip(outcomes) {
            // The value is not repeated: what is not a phone number may be a bank number.
            match outcome {
                Err(fault) if !self.remarked.insert((index, field, fault)) => {}
                Err(Fault::Unusable) => notes.about_line("unusable contact details", row.line, || {
                    format!("the {field} for {} is not usable, and is left out.", quoted(name))
                }),
                Err(Fault::Differs) => notes.about_line("differing contact details", row.line, || {
                    let name = quoted(name);
                    format!(
                        "{name} has a different {field} here; the first is kept. If they are two customers, rename one."
                    )
                }),
                Ok(()) => {}
            }
        }
    }

    pub fn finish(self) -> Vec<Customer> {
        self.list
    }
}

/// A spreadsheet drops the 0 from the front of a mobile number.
fn phone(text: &str) -> Option<String> {
    let lost_its_zero = text.len() == 9 && text.starts_with('4');
    if lost_its_zero { contact::phone(&format!("0{text}")) } else { contact::phone(text) }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    Unusable,
    Differs,
}

fn fill<T: PartialEq>(
    detail: &mut Option<T>,
    cells: impl Iterator<Item = impl AsRef<str>>,
    read: impl Fn(&str) -> Option<T>,
) -> Result<(), Fault> {
    let mut cells = cells.peekable();
    if cells.peek().is_none() {
        return Ok(());
    }
    let value = cells.find_map(|cell| read(cell.as_ref())).ok_or(Fault::Unusable)?;
    if detail.as_ref().is_some_and(|first| *first != value) {
        return Err(Fault::Differs);
    }
    *detail = Some(value);
    Ok(())
}
