//! Gathers entries into invoices and credits: one for each number, however many rows it has.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::contact::name_key;

use crate::amount::AmountError;
use crate::columns::Columns;
use crate::customers::Customers;
use crate::entry::{Entry, Facts};
use crate::layout::RowHolds;
use crate::notes::Notes;
use crate::table::Row;
use crate::text::{masked_and_cut, quoted, shown};
use crate::vocabulary::Kind;
use crate::{Credit, Field, Invoice, MAX_DESCRIPTION_CHARS, Problem, Skipped};

pub struct Documents<'a> {
    columns: &'a Columns<'a>,
    pub customers: Customers,
    pub invoices: Vec<Invoice>,
    pub credits: Vec<Credit>,
    pub skipped: Vec<Skipped>,
    pub notes: Notes,
    first_rows: HashMap<(Kind, String), FirstRow<'a>>,
    /// Where numbers may repeat: the index of each customer's invoice or credit of a number.
    added_up: HashMap<(Kind, usize, String), usize>,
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
    invoice: Option<usize>,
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
            added_up: HashMap::new(),
            bills: HashSet::new(),
            unnumbered_credits: HashMap::new(),
        }
    }

    /// For a file in which rows with one number say the same thing. Returns the customer of a document that is new.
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
        let Some(first) = self.first_rows.get(&key) else {
            let customer = self.record(&entry);
            let invoice = matches!(entry.facts, Facts::Invoice { .. }).then(|| self.invoices.len() - 1);
            let first = FirstRow { line: row.line, source: row.source, customer, facts: entry.facts, invoice };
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
        let other_customer = first.customer.is_some() && first.customer != self.customers.find(&entry.customer);
        if let Some(field) = difference(&first.facts, &entry.facts).or(other_customer.then_some(Field::Customer)) {
            let number = quoted(&entry.number);
            let message =
                format!("line {line} is also {number}, and disagrees. Export the file again, or make them agree.");
            return Err(self.columns.problem(row, field, message));
        }
        if let Some(invoice) = first.invoice.and_then(|index| self.invoices.get_mut(index)) {
            append_line_item(&mut invoice.description, &entry.description);
        }
        Ok(None)
    }

    /// For an accounting system that lets a number be used again. One customer's are added up, and fall due with the
    /// last of them.
    pub fn add_up(&mut self, entry: Entry<'_>) -> Result<Option<usize>, Problem> {
        if entry.number.is_empty() || matches!(entry.facts, Facts::Skipped { .. }) {
            return Ok(self.record(&entry));
        }
        let next = if entry.kind == Kind::Credit { self.credits.len() } else { self.invoices.len() };
        let key = (entry.kind, self.customers.add(&entry.customer), entry.number.to_uppercase());
        let index = *self.added_up.entry(key).or_insert(next);
        let (line, sum) = match (&entry.facts, self.invoices.get_mut(index), self.credits.get_mut(index)) {
            (&Facts::Invoice { due, total, owing, .. }, Some(first), _) => {
                (first.total, first.owing, first.due) = (first.total + total, first.owing + owing, first.due.max(due));
                append_line_item(&mut first.description, &entry.description);
                (first.line, first.total)
            }
            (&Facts::Credit { remaining, .. }, _, Some(first)) => {
                first.remaining += remaining;
                (first.line, first.remaining)
            }
            _ => return Ok(self.record(&entry)),
        };
        if sum > Cents::MAX {
            return Err(Problem::in_row(entry.line, AmountError::TooLarge.to_string()));
        }
        self.notes.about_line("numbers that are used again", entry.line, || {
            format!("line {line} is also {}, for the same customer. They are added together.", quoted(&entry.number))
        });
        Ok(None)
    }

    /// Returns the customer, unless the entry is skipped.
    fn record(&mut self, entry: &Entry<'_>) -> Option<usize> {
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
            Facts::Invoice { issued, due, due_is_assumed, total, owing } => {
                if let Some(issued) = issued.filter(|&issued| issued > due && owing.is_positive()) {
                    self.notes.about_line("invoices due before they were issued", line, || {
                        format!(
                            "{} is due on {due}, before it was issued on {issued}. Check the dates.",
                            quoted(&number)
                        )
                    });
                }
                let (customer, description) = (self.customers.add(&entry.customer), entry.description.to_string());
                self.invoices.push(Invoice {
                    line,
                    customer,
                    number,
                    description,
                    issued,
                    due,
                    due_is_assumed,
                    total,
                    owing,
                });
                Some(customer)
            }
            Facts::Credit { issued, total, remaining } => {
                let customer = self.customers.add(&entry.customer);
                let number =
                    if number.is_empty() { self.name_credit(line, &entry.customer, issued, total) } else { number };
                self.credits.push(Credit { line, customer, number, remaining });
                Some(customer)
            }
        }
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
        Facts::Credit { issued, total, remaining } => Some((issued, None, -total, remaining)),
        Facts::Skipped { .. } => None,
    };
    match (fields(first), fields(later)) {
        _ if first == later => None,
        (Some((_, _, total, _)), Some((_, _, later, _))) if total != later => Some(Field::Amount),
        (Some((_, due, ..)), Some((_, later, ..))) if due != later => Some(Field::DueDate),
        (Some((issued, ..)), Some((later, ..))) if issued != later => Some(Field::IssueDate),
        (Some(_), Some(_)) => Some(Field::AmountDue),
        _ => Some(Field::Number),
    }
}
