//! Gathers one customer for each name and e-mail address, with the first usable contact details that their rows give.
//!
//! Whose a row with no address is depends on the whole file, so rows go to drafts, which become customers at the end.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use settlemate_domain::contact::{self, State};

use crate::entry::RowReader;
use crate::notes::Notes;
use crate::text::quoted;
use crate::{Customer, Field};

#[derive(Default)]
pub struct Customers {
    drafts: Vec<Draft>,
    by_key: HashMap<Key, usize>,
    /// The address of each heading's rows, or `None` if they have several.
    under_heading: HashMap<u64, Option<String>>,
    details: Vec<Details>,
    /// Most rows repeat details that have been read already.
    read: HashSet<u64>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    name: String,
    /// In lower case.
    address: Option<String>,
    /// Only for rows with no address.
    heading: Option<u64>,
}

struct Draft {
    key: Key,
    line: u64,
    name: String,
    email: Option<String>,
    rows: usize,
}

/// What one row says of its customer.
struct Details {
    draft: usize,
    line: u64,
    has_unusable_email: bool,
    phone: Detail<String>,
    heading_phone: Option<String>,
    state: Detail<State>,
    postcode: Detail<String>,
}

type Detail<T> = Result<Option<T>, Fault>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    Unusable,
    Differs,
}

impl Customers {
    /// Returns the index of the row's draft.
    pub fn add(&mut self, line: u64, name: &str, email: Option<&str>, heading: Option<u64>) -> usize {
        let address = email.map(str::to_lowercase);
        if let (Some(heading), Some(_)) = (heading, &address) {
            let only = self.under_heading.entry(heading).or_insert_with(|| address.clone());
            if *only != address {
                *only = None;
            }
        }
        let key = Key { name: contact::name_key(name), heading: heading.filter(|_| address.is_none()), address };
        let index = *self.by_key.entry(key).or_insert_with_key(|key| {
            let (name, email) = (name.to_owned(), email.map(str::to_owned));
            self.drafts.push(Draft { key: key.clone(), line, name, email, rows: 0 });
            self.drafts.len() - 1
        });
        if let Some(draft) = self.drafts.get_mut(index) {
            draft.rows += 1;
        }
        index
    }

    /// Takes back a row that turned out to be another draft's.
    pub fn withdraw(&mut self, index: usize) {
        if let Some(draft) = self.drafts.get_mut(index) {
            draft.rows -= 1;
        }
    }

    pub fn has_address(&self, index: usize) -> bool {
        self.drafts.get(index).is_some_and(|draft| draft.email.is_some())
    }

    /// The field which shows that a row is not this draft's.
    pub fn difference(&self, index: usize, name: &str, email: Option<&str>) -> Option<Field> {
        let key = &self.drafts.get(index)?.key;
        if key.name != contact::name_key(name) {
            return Some(Field::Customer);
        }
        (*key.address.as_ref()? != email?.to_lowercase()).then_some(Field::Email)
    }

    pub fn read_details(&mut self, draft: usize, reader: &RowReader<'_, '_>, heading_phone: Option<&str>) {
        let cells = |field| reader.columns.filled_cells(reader.row, field);
        let mut hasher = DefaultHasher::new();
        (draft, heading_phone).hash(&mut hasher);
        for field in Field::CONTACT_DETAILS {
            cells(field).for_each(|cell| (field, cell).hash(&mut hasher));
        }
        if self.read.insert(hasher.finish()) {
            self.details.push(Details {
                draft,
                line: reader.row.line,
                has_unusable_email: cells(Field::Email).next().is_some() && reader.columns.email(reader.row).is_none(),
                phone: first_usable(cells(Field::Phone), phone),
                heading_phone: heading_phone.map(str::to_owned),
                state: first_usable(cells(Field::State), State::read),
                postcode: first_usable(cells(Field::Postcode), contact::postcode),
            });
        }
    }

    /// The customers, and for each draft that still has rows, the index of its customer.
    pub fn finish(self, notes: &mut Notes) -> (Vec<Customer>, Vec<Option<usize>>) {
        let (mut customers, indexes) = self.tell_apart(notes);
        // Each fault in a customer's details is remarked on once.
        let mut remarked: HashSet<(usize, Field, Fault)> = HashSet::new();
        for details in self.details {
            let Some(&Some(index)) = indexes.get(details.draft) else { continue };
            let Some(customer) = customers.get_mut(index) else { continue };
            let faults = [
                details.has_unusable_email.then_some(Fault::Unusable),
                fill(&mut customer.phone, details.phone).err(),
                fill(&mut customer.state, details.state).err(),
                fill(&mut customer.postcode, details.postcode).err(),
            ];
            customer.phone = customer.phone.take().or(details.heading_phone);
            for (field, fault) in Field::CONTACT_DETAILS.into_iter().zip(faults) {
                if let Some(fault) = fault.filter(|&fault| remarked.insert((index, field, fault))) {
                    remark(notes, details.line, &customer.name, field, fault);
                }
            }
        }
        (customers, indexes)
    }

    fn tell_apart(&self, notes: &mut Notes) -> (Vec<Customer>, Vec<Option<usize>>) {
        // Each name's address, or `None` if it has several.
        let mut of_name: HashMap<&str, Option<&str>> = HashMap::new();
        for Draft { key, .. } in self.drafts.iter().filter(|draft| draft.email.is_some()) {
            of_name.entry(&key.name).and_modify(|only| *only = None).or_insert(key.address.as_deref());
        }
        let mut customers: Vec<Customer> = Vec::new();
        let mut by_identity: HashMap<(&str, Option<&str>), usize> = HashMap::new();
        let mut first_lines: HashMap<&str, u64> = HashMap::new();
        let mut indexes: Vec<Option<usize>> = Vec::with_capacity(self.drafts.len());
        for draft @ Draft { key, line, name, .. } in &self.drafts {
            if draft.rows == 0 {
                indexes.push(None);
                continue;
            }
            let known = of_name.get(key.name.as_str());
            let has_namesakes = known == Some(&None);
            let of_heading = || self.under_heading.get(&key.heading?)?.as_deref();
            let address = key.address.as_deref().or_else(|| *known?).or_else(of_heading);
            let index = *by_identity.entry((&key.name, address)).or_insert_with(|| {
                if has_namesakes {
                    let first = address.map(|_| *first_lines.entry(&key.name).or_insert(*line));
                    remark_on_namesake(notes, *line, name, first);
                }
                customers.push(Customer { name: name.clone(), ..Customer::default() });
                customers.len() - 1
            });
            if let Some(customer) = customers.get_mut(index).filter(|customer| customer.email.is_none()) {
                customer.email.clone_from(&draft.email);
            }
            indexes.push(Some(index));
        }
        (customers, indexes)
    }
}

/// `first` is the line of the first namesake with an address, if this one has an address too.
fn remark_on_namesake(notes: &mut Notes, line: u64, name: &str, first: Option<u64>) {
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

/// The value is not repeated: what is not a phone number may be a bank number.
fn remark(notes: &mut Notes, line: u64, name: &str, field: Field, fault: Fault) {
    let name = quoted(name);
    match fault {
        Fault::Unusable => notes.about_line("unusable contact details", line, || {
            format!("the {field} for {name} is not usable, and is left out.")
        }),
        Fault::Differs => notes.about_line("differing contact details", line, || {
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
    cells.find_map(|cell| read(cell.as_ref())).map(Some).ok_or(Fault::Unusable)
}

fn fill<T: PartialEq>(kept: &mut Option<T>, detail: Detail<T>) -> Result<(), Fault> {
    let Some(value) = detail? else { return Ok(()) };
    if kept.as_ref().is_some_and(|first| *first != value) {
        return Err(Fault::Differs);
    }
    *kept = Some(value);
    Ok(())
}
