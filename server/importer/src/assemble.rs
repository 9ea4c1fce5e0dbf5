//! Puts rows together into an export: one invoice for each number, however many rows it has.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::contact::name_key;

use crate::columns::Columns;
use crate::customers::Customers;
use crate::entry::{Entry, Facts, RowReader};
use crate::error::Problems;
use crate::layout::RowHolds;
use crate::notes::Notes;
use crate::survey::{Role, Survey};
use crate::table::Row;
use crate::text::{masked_and_cut, quoted};
use crate::vocabulary::Kind;
use crate::{Credit, Export, Field, ImportError, Invoice, MAX_DESCRIPTION_CHARS, Problem, Skipped};

pub struct Assembler<'a> {
    columns: &'a Columns<'a>,
    survey: &'a Survey,
    customers: Customers,
    invoices: Vec<Invoice>,
    credits: Vec<Credit>,
    skipped: Vec<Skipped>,
    notes: Notes,
    first_rows: HashMap<(Kind, String), FirstRow<'a>>,
    /// Suppliers choose their own numbers, so a bill is known by both.
    bills: HashSet<(String, String)>,
    unnumbered_credits: HashMap<String, usize>,
    problems: Problems,
}

/// What later rows with the same number must agree with.
struct FirstRow<'text> {
    line: u64,
    source: &'text str,
    customer: Option<usize>,
    facts: Facts,
    invoice: Option<usize>,
}

impl<'a> Assembler<'a> {
    pub fn new(columns: &'a Columns<'a>, survey: &'a Survey, notes: Notes) -> Self {
        Self {
            columns,
            survey,
            notes,
            customers: Customers::default(),
            invoices: Vec::new(),
            credits: Vec::new(),
            skipped: Vec::new(),
            first_rows: HashMap::new(),
            bills: HashSet::new(),
            unnumbered_credits: HashMap::new(),
            problems: Problems::default(),
        }
    }

    pub fn add(&mut self, row: &Row<'a, '_>) {
        match self.survey.role(row, self.columns) {
            Role::Filler => {}
            Role::Totals => self.notes.about_line("rows of totals", row.line, || "a row of totals, not read.".into()),
            Role::Footer => self.notes.about_line("closing rows", row.line, || "a closing row, not read.".into()),
            Role::Entry => {
                let entry = RowReader { row, columns: self.columns, survey: self.survey }.entry();
                let added = entry.and_then(|entry| self.add_entry(row, entry));
                self.problems.keep(added);
            }
        }
    }

    fn add_entry(&mut self, row: &Row<'a, '_>, entry: Entry<'_>) -> Result<(), Problem> {
        if entry.kind == Kind::Bill {
            if self.bills.insert((name_key(&entry.customer), entry.number.to_string())) {
                self.record(row, &entry);
            }
            return Ok(());
        }
        if entry.number.is_empty() {
            self.record(row, &entry);
            return Ok(());
        }
        // A typed credit note may share an invoice's number. A bare negative row that does is more likely a payment.
        let key = (entry.kind, entry.number.to_uppercase());
        let Some(first) = self.first_rows.get(&key) else {
            let customer = self.record(row, &entry);
            let invoice = matches!(entry.facts, Facts::Invoice { .. }).then(|| self.invoices.len() - 1);
            let first = FirstRow { line: row.line, source: row.source, customer, facts: entry.facts, invoice };
            self.first_rows.insert(key, first);
            return Ok(());
        };

        let line = first.line;
        if self.columns.layout.row_holds == RowHolds::Invoice {
            if first.source != row.source {
                let message = format!("line {line} has this number too. Give each invoice one row and its own number.");
                return Err(self.columns.problem(row, Field::Number, message));
            }
            self.notes.about_line("repeated rows", row.line, || format!("the same as line {line}, so counted once."));
            return Ok(());
        }
        let other_customer = first.customer.is_some() && first.customer != self.customers.find(&entry.customer);
        if let Some(field) = difference(&first.facts, &entry.facts).or(other_customer.then_some(Field::Customer)) {
            let number = quoted(&entry.number);
            let message =
                format!("line {line} is also {number}, and disagrees. Export the file again, or make them agree.");
            return Err(self.columns.problem(row, field, message));
        }
        if let Some(invoice) = first.invoice.and_then(|index| self.invoices.get_mut(index)) {
            append_line_item(&mut invoice.description, &self.columns.cell(row, Field::Description));
        }
        Ok(())
    }

    /// Returns the customer, unless the row is skipped.
    fn record(&mut self, row: &Row<'_, '_>, entry: &Entry<'_>) -> Option<usize> {
        let (line, number) = (row.line, entry.number.to_string());
        if let Some(unpaid) = entry.overruled {
            self.notes.about_line("closed rows with an amount due", line, || {
                format!("{} shows {unpaid} due, but its status closes it, so it counts as nothing.", quoted(&number))
            });
        }
        match entry.facts {
            Facts::Skipped { ref reason, owes_nothing } => {
                self.skipped.push(Skipped { line, number, reason: reason.clone(), owes_nothing });
                None
            }
            Facts::Invoice { issued, due, total, owing } => {
                if let Some(issued) = issued.filter(|&issued| issued > due && owing.is_positive()) {
                    self.notes.about_line("invoices due before they were issued", line, || {
                        format!(
                            "{} is due on {due}, before it was issued on {issued}. Check the dates.",
                            quoted(&number)
                        )
                    });
                }
                let customer = self.customers.add(&entry.customer, row, self.columns, &mut self.notes);
                let description = self.columns.cell(row, Field::Description).into_owned();
                self.invoices.push(Invoice { line, customer, number, description, issued, due, total, owing });
                Some(customer)
            }
            Facts::Credit { issued, total, remaining } => {
                let customer = self.customers.add(&entry.customer, row, self.columns, &mut self.notes);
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

    pub fn finish(mut self) -> Result<Export, ImportError> {
        self.problems.finish()?;
        // Only now, because "BSB" may be on one line item and its digits on the next.
        for invoice in &mut self.invoices {
            invoice.description = masked_and_cut(&invoice.description, MAX_DESCRIPTION_CHARS);
        }
        Ok(Export {
            layout: self.columns.layout.name,
            date_order: self.survey.conventions.date_order,
            customers: self.customers.finish(),
            invoices: self.invoices,
            credits: self.credits,
            skipped: self.skipped,
            notes: self.notes.finish(),
        })
    }
}

fn append_line_item(description: &mut String, item: &str) {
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
        Facts::Invoice { issued, due, total, owing } => Some((issued, Some(due), total, owing)),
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
