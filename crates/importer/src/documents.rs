//! Gathers entries into invoices and credits: one for each number, however many rows it has.

use std::collections::{HashMap, HashSet, hash_map};

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::contact::name_key;
use settlemate_tables::Row;

use crate::amount::AmountError;
use crate::columns::Columns;
use crate::customers::Customers;
use crate::entry::{Entry, Facts};
use crate::error::Problems;
use crate::layout::RowHolds;
use crate::notes::Notes;
use crate::text::{masked_and_cut, quoted, shown};
use crate::vocabulary::Kind;
use crate::{Credit, Customer, Field, Invoice, MAX_DESCRIPTION_CHARS, Problem, Skipped};

/// Until `settle_customers`, each document's customer is the index of a draft.
pub struct Documents<'a> {
    columns: &'a Columns<'a>,
    pub customers: Customers,
    pub invoices: Vec<Invoice>,
    pub credits: Vec<Credit>,
    pub skipped: Vec<Skipped>,
    pub notes: Notes,
    first_rows: HashMap<(Kind, String), FirstRow<'a>>,
    /// Suppliers choose their own numbers, so a bill is known by both.
    bills: HashSet<(String, String)>,
    unnumbered_credits: HashMap<String, usize>,
}

/// What later rows with the same number must agree with.
struct FirstRow<'text> {
    line: u64,
    source: &'text str,
    customer: Option<usize>,
    facts: Facts,
    /// An index into the invoices or the credits, as the facts say.
    document: usize,
}

impl<'a> Documents<'a> {
    pub fn new(columns: &'a Columns<'a>, notes: Notes) -> Self {
        Self {
            columns,
            notes,
            customers: Customers::default(),
            invoices: Vec::new(),
            credits: Vec::new(),
            skipped: Vec::new(),
            first_rows: HashMap::new(),
            bills: HashSet::new(),
            unnumbered_credits: HashMap::new(),
        }
    }

    /// For a file in which rows with one number say the same thing. Returns the draft, if the row adds to one.
    pub fn add_once(&mut self, entry: Entry<'_>, row: &Row<'a, '_>) -> Result<Option<usize>, Problem> {
        if entry.kind == Kind::Bill {
            let is_new = self.bills.insert((name_key(&entry.customer), entry.number.to_string()));
            return Ok(is_new.then(|| self.record(&entry)).flatten());
        }
        if entry.number.is_empty() {
            return Ok(self.record(&entry));
        }
        // A typed credit note may share an invoice's number. A bare negative row that does is more likely a payment.
        let key = (entry.kind, entry.number.to_uppercase());
        let Some(first) = self.first_rows.get_mut(&key) else {
            let document =
                if matches!(entry.facts, Facts::Credit { .. }) { self.credits.len() } else { self.invoices.len() };
            let customer = self.record(&entry);
            let first = FirstRow { line: row.line, source: row.source, customer, facts: entry.facts, document };
            self.first_rows.insert(key, first);
            return Ok(customer);
        };

        let line = first.line;
        if self.columns.layout.row_holds == RowHolds::Invoice {
            if first.source != row.source {
                let message = format!("line {line} has this number too. Give each invoice one row and its own number.");
                return Err(self.columns.problem(row, Field::Number, message));
            }
            self.notes.about_line("repeated rows", row.line, || format!("the same as line {line}, so counted once."));
            return Ok(None);
        }
        let email = entry.email.as_deref();
        let other_customer = first.customer.and_then(|draft| self.customers.difference(draft, &entry.customer, email));
        if let Some(field) = difference(&first.facts, &entry.facts).or(other_customer) {
            let number = quoted(&entry.number);
            let message =
                format!("line {line} is also {number}, and disagrees. Export the file again, or make them agree.");
            return Err(self.columns.problem(row, field, message));
        }
        let customer = match (&first.facts, self.invoices.get_mut(first.document), self.credits.get_mut(first.document))
        {
            (Facts::Invoice { .. }, Some(invoice), _) => {
                append_line_item(&mut invoice.description, &entry.description);
                &mut invoice.customer
            }
            (Facts::Credit { .. }, _, Some(credit)) => &mut credit.customer,
            _ => return Ok(None),
        };
        if email.is_none() || self.customers.has_address(*customer) {
            return Ok(None);
        }
        // The address that the first row lacked.
        self.customers.withdraw(*customer);
        *customer = self.customers.add(entry.line, &entry.customer, email, None);
        first.customer = Some(*customer);
        Ok(first.customer)
    }

    /// Gives each document its customer, now that the namesakes are known.
    pub fn settle_customers(&mut self) -> Vec<Customer> {
        let (customers, indexes) = std::mem::take(&mut self.customers).finish(&mut self.notes);
        let invoices = self.invoices.iter_mut().map(|invoice| &mut invoice.customer);
        for customer in invoices.chain(self.credits.iter_mut().map(|credit| &mut credit.customer)) {
            if let Some(&Some(index)) = indexes.get(*customer) {
                *customer = index;
            }
        }
        customers
    }

    /// For an accounting system that lets a number be used again. One customer's are added up, and fall due with the
    /// last of them.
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

    /// Returns the customer's draft, unless the entry is skipped.
    pub fn record(&mut self, entry: &Entry<'_>) -> Option<usize> {
        let (line, number) = (entry.line, entry.number.to_string());
        if let Some(unpaid) = entry.overruled {
            self.notes.about_line("closed rows with an amount due", line, || {
                format!("{} shows {unpaid} due, but its status closes it, so it counts as nothing.", quoted(&number))
            });
        }
        match entry.facts {
            Facts::Skipped { ref reason, why } => {
                self.skipped.push(Skipped {
                    line,
                    customer: shown(&entry.customer),
                    number,
                    reason: reason.clone(),
                    why,
                });
                None
            }
            Facts::Invoice { issued, due, due_is_assumed, total, total_is_stated, owing, is_void } => {
                if let Some(issued) = issued.filter(|&issued| issued > due && owing.is_positive()) {
                    self.notes.about_line("invoices due before they were issued", line, || {
                        format!(
                            "{} is due on {due}, before it was issued on {issued}. Check the dates.",
                            quoted(&number)
                        )
                    });
                }
                let (customer, description) = (self.draft(entry), entry.description.to_string());
                self.invoices.push(Invoice {
                    line,
                    customer,
                    number,
                    description,
                    issued,
                    due,
                    due_is_assumed,
                    total,
                    total_is_stated,
                    owing,
                    is_void,
                });
                Some(customer)
            }
            Facts::Credit { issued, total, remaining, is_payment } => {
                let customer = self.draft(entry);
                let number =
                    if number.is_empty() { self.name_credit(line, &entry.customer, issued, total) } else { number };
                self.credits.push(Credit { line, customer, number, remaining, is_payment });
                Some(customer)
            }
        }
    }

    fn draft(&mut self, entry: &Entry<'_>) -> usize {
        self.customers.add(entry.line, &entry.customer, entry.email.as_deref(), entry.heading)
    }

    /// Overpayments have no number. Two that look alike are both kept, since dropping one would overcharge.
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

    /// Only at the end, because "BSB" may be on one line item and its digits on the next.
    pub fn mask_descriptions(&mut self) {
        for invoice in &mut self.invoices {
            invoice.description = masked_and_cut(&invoice.description, MAX_DESCRIPTION_CHARS);
        }
    }
}

/// Keeps the first document with each key, and merges the later ones into it.
fn merge_repeats<T>(documents: &mut Vec<T>, key: impl Fn(&T) -> (usize, String), mut merge: impl FnMut(&mut T, &T)) {
    let mut firsts: HashMap<(usize, String), usize> = HashMap::with_capacity(documents.len());
    for document in std::mem::replace(documents, Vec::with_capacity(documents.len())) {
        match firsts.entry(key(&document)) {
            hash_map::Entry::Occupied(index) => {
                if let Some(first) = documents.get_mut(*index.get()) {
                    merge(first, &document);
                }
            }
            hash_map::Entry::Vacant(index) => {
                index.insert(documents.len());
                documents.push(document);
            }
        }
    }
}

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

/// The field over which two rows of one document disagree.
fn difference(first: &Facts, later: &Facts) -> Option<Field> {
    let fields = |facts: &Facts| match *facts {
        Facts::Invoice { issued, due, total, owing, .. } => Some((issued, Some(due), total, owing)),
        Facts::Credit { issued, total, remaining, .. } => Some((issued, None, -total, remaining)),
        Facts::Skipped { .. } => None,
    };
    match (fields(first), fields(later)) {
        _ if first == later => None,
        (Some((_, _, total, _)), Some((_, _, later, _))) if total != later => Some(Field::Amount),
        (Some((_, due, ..)), Some((_, later, ..))) if due != later => Some(Field::DueDate),
        (Some((issued, ..)), Some((later, ..))) if issued != later => Some(Field::IssueDate),
        (Some((.., owing)), Some((.., later))) if owing != later => Some(Field::AmountDue),
        (Some(_), Some(_)) if matches!(first, Facts::Credit { .. }) => Some(Field::Type),
        (Some(_), Some(_)) => Some(Field::Status),
        _ => Some(Field::Number),
    }
}
