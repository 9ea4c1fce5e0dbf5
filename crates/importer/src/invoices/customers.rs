//! Gathers one customer for each name and e-mail address, with the first usable contact details that their rows give.
//!
//! Which customer a row with no address belongs to depends on the whole file. So each row first goes to a candidate,
//! known by its index, and the candidates are merged into customers at the end.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexMap;
use settlemate_domain::contact::{self, State};

use super::row::RowReader;
use crate::notes::Notes;
use crate::text::quoted;
use crate::{Customer, Field};

#[derive(Default)]
pub struct Customers {
    candidates: IndexMap<Key, Candidate>,
    /// By the line of a report's heading: the address of its rows, or `None` if they have several.
    under_heading: HashMap<u64, Option<String>>,
    /// By a hash of their cells, since most rows repeat details that have been read already.
    details: IndexMap<u64, Details>,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    name: String,
    /// In lower case.
    address: Option<String>,
    /// Only for rows with no address.
    heading: Option<u64>,
}

struct Candidate {
    line: u64,
    name: String,
    email: Option<String>,
    rows: usize,
}

/// What one row says of its customer.
struct Details {
    candidate: usize,
    line: u64,
    has_unusable_email: bool,
    phone: Detail<String>,
    heading_phone: Option<String>,
    state: Detail<State>,
    postcode: Detail<String>,
}

type Detail<T> = Result<Option<T>, DetailFault>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum DetailFault {
    Unusable,
    Differs,
}

impl Customers {
    /// Returns the index of the row's candidate. `heading` is the line of the report's heading above it.
    pub fn add(&mut self, line: u64, name: &str, email: Option<&str>, heading: Option<u64>) -> usize {
        let address = email.map(str::to_lowercase);
        if let (Some(heading), Some(_)) = (heading, &address) {
            let only = self.under_heading.entry(heading).or_insert_with(|| address.clone());
            if *only != address {
                *only = None;
            }
        }
        let key = Key { name: contact::name_key(name), heading: heading.filter(|_| address.is_none()), address };
        let entry = self.candidates.entry(key);
        let index = entry.index();
        let new = || Candidate { line, name: name.to_owned(), email: email.map(str::to_owned), rows: 0 };
        entry.or_insert_with(new).rows += 1;
        index
    }

    /// Takes back a row that turned out to be another candidate's.
    pub fn withdraw(&mut self, index: usize) {
        if let Some((_, candidate)) = self.candidates.get_index_mut(index) {
            candidate.rows -= 1;
        }
    }

    pub fn has_email(&self, index: usize) -> bool {
        self.candidates.get_index(index).is_some_and(|(_, candidate)| candidate.email.is_some())
    }

    /// The field which shows that a row is not this candidate's.
    pub fn difference(&self, index: usize, name: &str, email: Option<&str>) -> Option<Field> {
        let (key, _) = self.candidates.get_index(index)?;
        if key.name != contact::name_key(name) {
            return Some(Field::Customer);
        }
        (*key.address.as_ref()? != email?.to_lowercase()).then_some(Field::Email)
    }

    pub fn read_details(&mut self, candidate: usize, reader: &RowReader<'_, '_>, heading_phone: Option<&str>) {
        let cells = |field| reader.columns.filled_cells(reader.row, field);
        let mut hasher = DefaultHasher::new();
        (candidate, heading_phone).hash(&mut hasher);
        for field in Field::CONTACT_DETAILS {
            cells(field).for_each(|cell| (field, cell).hash(&mut hasher));
        }
        self.details.entry(hasher.finish()).or_insert_with(|| Details {
            candidate,
            line: reader.row.line,
            has_unusable_email: cells(Field::Email).next().is_some() && reader.columns.email(reader.row).is_none(),
            phone: first_usable(cells(Field::Phone), phone),
            heading_phone: heading_phone.map(str::to_owned),
            state: first_usable(cells(Field::State), State::read),
            postcode: first_usable(cells(Field::Postcode), contact::postcode),
        });
    }

    /// The customers, and for each candidate that still has rows, the index of its customer.
    pub fn finish(self, notes: &mut Notes) -> (Vec<Customer>, Vec<Option<usize>>) {
        let (mut customers, indexes) = self.split_namesakes(notes);
        // Each fault in a customer's details is noted once.
        let mut noted: HashSet<(usize, Field, DetailFault)> = HashSet::new();
        for details in self.details.into_values() {
            let Some(&Some(index)) = indexes.get(details.candidate) else { continue };
            let Some(customer) = customers.get_mut(index) else { continue };
            let faults = [
                details.has_unusable_email.then_some(DetailFault::Unusable),
                fill(&mut customer.phone, details.phone).err(),
                fill(&mut customer.state, details.state).err(),
                fill(&mut customer.postcode, details.postcode).err(),
            ];
            customer.phone = customer.phone.take().or(details.heading_phone);
            for (field, fault) in Field::CONTACT_DETAILS.into_iter().zip(faults) {
                if let Some(fault) = fault.filter(|&fault| noted.insert((index, field, fault))) {
                    note_fault(notes, details.line, &customer.name, field, fault);
                }
            }
        }
        (customers, indexes)
    }

    /// Merges the candidates into one customer for each name and address. Returns what `finish` does, without details.
    fn split_namesakes(&self, notes: &mut Notes) -> (Vec<Customer>, Vec<Option<usize>>) {
        // Each name's address, or `None` if it has several.
        let mut of_name: HashMap<&str, Option<&str>> = HashMap::new();
        for key in self.candidates.keys().filter(|key| key.address.is_some()) {
            of_name.entry(&key.name).and_modify(|only| *only = None).or_insert(key.address.as_deref());
        }
        let mut customers: IndexMap<(&str, Option<&str>), Customer> = IndexMap::new();
        let mut first_lines: HashMap<&str, u64> = HashMap::new();
        let mut indexes: Vec<Option<usize>> = Vec::with_capacity(self.candidates.len());
        for (key, Candidate { line, name, email, rows }) in &self.candidates {
            if *rows == 0 {
                indexes.push(None);
                continue;
            }
            let known = of_name.get(key.name.as_str());
            let has_namesakes = known == Some(&None);
            let of_heading = || self.under_heading.get(&key.heading?)?.as_deref();
            let address = key.address.as_deref().or_else(|| *known?).or_else(of_heading);
            let entry = customers.entry((&key.name, address));
            indexes.push(Some(entry.index()));
            let customer = entry.or_insert_with(|| {
                if has_namesakes {
                    let first = address.map(|_| *first_lines.entry(&key.name).or_insert(*line));
                    note_namesake(notes, *line, name, first);
                }
                Customer { name: name.clone(), ..Customer::default() }
            });
            customer.email = customer.email.take().or_else(|| email.clone());
        }
        (customers.into_values().collect(), indexes)
    }
}

/// `first` is the line of the first namesake with an address, if this one has an address too.
fn note_namesake(notes: &mut Notes, line: u64, name: &str, first: Option<u64>) {
    let name = quoted(name);
    match first {
        Some(first) if first == line => {}
        Some(first) => notes.about_line("namesakes", line, || {
            format!("{name} has another e-mail address than on line {first}, so is read as another customer.")
        }),
        None => notes.about_line("namesakes", line, || {
            format!("{name} has no e-mail address, and several customers have that name, so is read as another.")
        }),
    }
}

/// The note leaves out the value, since an unusable phone number may be a bank number.
fn note_fault(notes: &mut Notes, line: u64, name: &str, field: Field, fault: DetailFault) {
    let name = quoted(name);
    match fault {
        DetailFault::Unusable => notes.about_line("unusable contact details", line, || {
            format!("the {field} for {name} is not usable, and is left out.")
        }),
        DetailFault::Differs => notes.about_line("differing contact details", line, || {
            format!("{name} has a different {field} here; the first is kept. If they are two customers, rename one.")
        }),
    }
}

/// A spreadsheet drops the 0 from the front of a mobile number.
fn phone(text: &str) -> Option<String> {
    let lost_its_zero = text.len() == 9 && text.starts_with('4');
    if lost_its_zero { contact::phone(&format!("0{text}")) } else { contact::phone(text) }
}

fn first_usable<T>(cells: impl Iterator<Item = impl AsRef<str>>, read: impl Fn(&str) -> Option<T>) -> Detail<T> {
    let mut cells = cells.peekable();
    if cells.peek().is_none() {
        return Ok(None);
    }
    cells.find_map(|cell| read(cell.as_ref())).map(Some).ok_or(DetailFault::Unusable)
}

/// Keeps a customer's first value for a detail, and reports a later one that differs.
fn fill<T: PartialEq>(kept: &mut Option<T>, detail: Detail<T>) -> Result<(), DetailFault> {
    let Some(value) = detail? else { return Ok(()) };
    if kept.as_ref().is_some_and(|first| *first != value) {
        return Err(DetailFault::Differs);
    }
    *kept = Some(value);
    Ok(())
}
