//! Collects the invoices, credits and skipped rows of an export, with their customers.

use std::collections::HashMap;

use indexmap::IndexMap;
use indexmap::map::Entry;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::contact::name_key;

use super::customers::Customers;
use super::document::{Body, Document, Due};
use crate::cells::amount::AmountError;
use crate::error::Problems;
use crate::limits::MAX_DESCRIPTION_CHARS;
use crate::notes::Notes;
use crate::text::{excerpt, quoted};
use crate::{Credit, Customer, Invoice, Problem, Skipped};

/// Until `resolve_customers`, each document's customer is the index of a candidate.
#[derive(Default)]
pub struct Documents {
    pub customers: Customers,
    pub invoices: Vec<Invoice>,
    pub credits: Vec<Credit>,
    pub skipped: Vec<Skipped>,
    pub notes: Notes,
    unnumbered_credits: HashMap<String, usize>,
}

impl Documents {
    pub fn new(notes: Notes) -> Self {
        Self { notes, ..Self::default() }
    }

    /// Returns the customer's candidate, unless the document is skipped. `heading` is as for [`Customers::add`].
    pub fn add(&mut self, document: &Document<'_>, heading: Option<u64>) -> Option<usize> {
        let (line, name, number) = (document.line, &*document.customer, document.number.to_string());
        let mut add_customer = || self.customers.add(line, name, document.email.as_deref(), heading);
        match document.body {
            Body::Skipped { ref reason, why } => {
                self.skipped.push(Skipped { line, customer: excerpt(name), number, reason: reason.clone(), why });
                None
            }
            Body::Invoice { issued, due: Due { date: due, is_assumed }, total, total_is_stated, owing, is_void } => {
                if let Some(issued) = issued.filter(|&issued| issued > due && owing.is_positive()) {
                    self.notes.about_line("invoices due before they were issued", line, || {
                        let number = quoted(&number);
                        format!("{number} is due on {due}, before it was issued on {issued}. Check the dates.")
                    });
                }
                let customer = add_customer();
                self.invoices.push(Invoice {
                    line,
                    customer,
                    number,
                    description: document.description.to_string(),
                    issued,
                    due,
                    due_is_assumed: is_assumed,
                    total,
                    total_is_stated,
                    owing,
                    is_void,
                });
                Some(customer)
            }
            Body::Credit { issued, total, remaining, is_payment } => {
                let customer = add_customer();
                let number = if number.is_empty() { self.name_credit(line, name, issued, total) } else { number };
                self.credits.push(Credit { line, customer, number, remaining, is_payment });
                Some(customer)
            }
        }
    }

    /// Gives each document its customer, now that the namesakes are known.
    pub fn resolve_customers(&mut self) -> Vec<Customer> {
        let (customers, indexes) = std::mem::take(&mut self.customers).finish(&mut self.notes);
        let invoices = self.invoices.iter_mut().map(|invoice| &mut invoice.customer);
        for customer in invoices.chain(self.credits.iter_mut().map(|credit| &mut credit.customer)) {
            if let Some(&Some(index)) = indexes.get(*customer) {
                *customer = index;
            }
        }
        customers
    }

    /// Adds together a customer's documents that share a number, for accounting systems that let a number be used
    /// again. The sum falls due with the last of them.
    pub fn add_up_repeats(&mut self, problems: &mut Problems) {
        let mut added = |line: u64, first_line: u64, number: &str, sum: Cents| {
            if sum > Cents::MAX {
                problems.keep::<()>(Err(Problem::in_row(line, AmountError::TooLarge.to_string())));
            }
            self.notes.about_line("numbers that are used again", line, || {
                format!("line {first_line} is also {}, for the same customer. They are added together.", quoted(number))
            });
        };
        merge_repeats(
            &mut self.invoices,
            |invoice| (invoice.customer, invoice.number.to_uppercase()),
            |first, later| {
                first.total += later.total;
                first.total_is_stated &= later.total_is_stated;
                first.owing += later.owing;
                first.due = first.due.max(later.due);
                append_line_item(&mut first.description, &later.description);
                added(later.line, first.line, &later.number, first.total);
            },
        );
        merge_repeats(
            &mut self.credits,
            |credit| (credit.customer, credit.number.to_uppercase()),
            |first, later| {
                first.remaining += later.remaining;
                first.is_payment &= later.is_payment;
                added(later.line, first.line, &later.number, first.remaining);
            },
        );
    }

    /// Makes up a number for a credit with none. Two that look alike are both kept, as dropping one would overcharge.
    fn name_credit(&mut self, line: u64, customer: &str, issued: Option<Date>, total: Cents) -> String {
        let day = issued.map(|day| format!(" on {day}")).unwrap_or_default();
        let name = format!("{total}{day} for {}", name_key(customer));
        let count = self.unnumbered_credits.entry(name.clone()).or_default();
        *count += 1;
        if *count == 1 {
            return name;
        }
        self.notes.about_line("look-alike credits", line, || {
            format!("another credit of {total} for {}, with no number. It is counted as well.", quoted(customer))
        });
        format!("{name} ({count})")
    }
}

/// Keeps the first document with each key, and merges the later ones into it.
fn merge_repeats<T>(documents: &mut Vec<T>, key: impl Fn(&T) -> (usize, String), mut merge: impl FnMut(&mut T, &T)) {
    let mut merged: IndexMap<(usize, String), T> = IndexMap::with_capacity(documents.len());
    for document in documents.drain(..) {
        match merged.entry(key(&document)) {
            Entry::Occupied(first) => merge(first.into_mut(), &document),
            Entry::Vacant(first) => _ = first.insert(document),
        }
    }
    documents.extend(merged.into_values());
}

/// Adds a line item's text to its invoice's description, unless it is there already.
pub fn append_line_item(description: &mut String, item: &str) {
    // Past this, even text of four-byte characters is going to be cut.
    let is_full = description.len() > 4 * MAX_DESCRIPTION_CHARS;
    if !is_full && !item.is_empty() && !description.split("; ").any(|earlier| earlier == item) {
        if !description.is_empty() {
            description.push_str("; ");
        }
        description.push_str(item);
    }
}
