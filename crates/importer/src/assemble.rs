//! Takes a file's rows one by one, each as its layout says, and checks them against the file's own totals.

use settlemate_domain::Cents;
use settlemate_tables::Row;

use crate::columns::Columns;
use crate::documents::Documents;
use crate::entry::RowReader;
use crate::error::Problems;
use crate::layout::RowHolds;
use crate::notes::Notes;
use crate::report::{self, Groups};
use crate::sales::{Block, Sales};
use crate::survey::{Role, Survey};
use crate::{Contents, Export, Field, ImportError, Problem, amount};

pub struct Assembler<'a> {
    columns: &'a Columns<'a>,
    survey: &'a Survey,
    documents: Documents<'a>,
    groups: Groups,
    sales: Sales,
    problems: Problems,
    /// The column that a file's total is of, what its rows add up to, and that total's line and amount.
    totalled: Field,
    sum: Cents,
    stated: Option<(u64, Option<Cents>)>,
}

impl<'a> Assembler<'a> {
    pub fn new(columns: &'a Columns<'a>, survey: &'a Survey, notes: Notes) -> Self {
        Self {
            columns,
            survey,
            documents: Documents::new(columns, notes),
            groups: Groups::default(),
            sales: Sales::default(),
            problems: Problems::default(),
            totalled: if columns.has(Field::AmountDue) { Field::AmountDue } else { Field::Amount },
            sum: Cents::ZERO,
            stated: None,
        }
    }

    pub fn add(&mut self, row: &Row<'a, '_>) {
        let outcome = match self.survey.role(row, self.columns) {
            Role::Entry => self.add_entry(row),
            Role::Totals => self.add_totals(row),
            Role::Heading if self.columns.is_grouped() && self.stated.is_none() => {
                self.groups.heading(row, self.survey.has_subtotals)
            }
            Role::Footer => {
                self.documents.notes.about_line("closing rows", row.line, || "a closing row, not read.".into());
                Ok(())
            }
            Role::Heading | Role::Filler => Ok(()),
        };
        self.problems.keep(outcome);
    }

    fn add_entry(&mut self, row: &Row<'a, '_>) -> Result<(), Problem> {
        let reader = RowReader { row, columns: self.columns, survey: self.survey };
        let draft = match self.columns.layout.row_holds {
            RowHolds::Invoice | RowHolds::LineItem => {
                self.sum += reader.amount(self.totalled).ok().flatten().unwrap_or_default();
                self.documents.add_once(reader.entry()?, row)?
            }
            RowHolds::OpenItem => {
                // Whatever is wrong with this row would make its customer's total wrong too.
                let (entry, amount) =
                    reader.open_item(self.groups.open.as_ref()).inspect_err(|_| self.groups.excuse())?;
                self.sum += amount;
                self.groups.add(amount);
                self.documents.record(&entry)
            }
            RowHolds::LineOfSale => {
                let ended = self.sales.add(&reader)?;
                self.add_block(ended);
                None
            }
            RowHolds::Contact => {
                reader.check_width()?;
                let name = reader.full_name().unwrap_or_default();
                (!name.is_empty())
                    .then(|| self.documents.customers.add(row.line, &name, self.columns.email(row).as_deref(), None))
            }
        };
        if let Some(draft) = draft {
            let phone = self.groups.open.as_ref().and_then(|group| group.phone.as_deref());
            self.documents.customers.read_details(draft, &reader, phone);
        }
        Ok(())
    }

    fn add_block(&mut self, block: Option<Block>) {
        match block {
            Some(Block::Sale(entry)) => {
                self.documents.record(&entry);
            }
            Some(Block::Repeat(line)) => {
                self.documents
                    .notes
                    .about_line("repeated sales", line, || "the same as an earlier sale, so counted once.".into());
            }
            None => {}
        }
    }

    fn add_totals(&mut self, row: &Row<'_, '_>) -> Result<(), Problem> {
        let cell = self.columns.cell(row, self.totalled);
        let stated = amount::read_total(&cell, self.survey.conventions.decimal_mark).ok();
        if report::is_grand_total(row, self.columns) {
            self.stated = Some((row.line, stated));
        } else if self.columns.layout.row_holds != RowHolds::OpenItem {
            self.documents.notes.about_line("rows of totals", row.line, || "a row of totals, not read.".into());
        }
        // A formula that was never worked out is saved as 0.
        let subtotal = stated.filter(|&stated| stated != Cents::ZERO && self.stated.is_none());
        self.groups.close(row.line, subtotal)
    }

    /// The file's total, if the rows add up to it. A report whose rows do not has been misread or changed.
    fn check_total(&mut self) -> Result<Option<Cents>, ImportError> {
        let (sum, is_report) = (self.sum, self.columns.layout.row_holds == RowHolds::OpenItem);
        let note = match self.stated {
            _ if self.columns.layout.row_holds == RowHolds::LineOfSale => return Ok(None),
            Some((_, Some(stated))) if stated == sum => return Ok(Some(stated)),
            Some((line, Some(Cents::ZERO) | None)) => {
                format!(
                    "The total on line {line} has not been worked out, so the rows could not be checked against it."
                )
            }
            Some((line, Some(stated))) if is_report => {
                return Err(ImportError::WrongKind(format!(
                    "The report's total on line {line} is {stated}, but its rows come to {sum}. Export it again, and \
                     import it unopened."
                )));
            }
            Some((line, Some(stated))) => format!("The total on line {line} is {stated}, but the rows come to {sum}."),
            None if is_report => "The report does not end with its total, so it may be cut short.".to_owned(),
            None => return Ok(None),
        };
        self.documents.notes.about_file(note);
        Ok(None)
    }

    pub fn finish(mut self) -> Result<Export, ImportError> {
        let last_sale = self.sales.finish().map(|block| self.add_block(block));
        self.problems.keep(last_sale);
        let customers = self.documents.settle_customers();
        if matches!(self.columns.layout.row_holds, RowHolds::OpenItem | RowHolds::LineOfSale) {
            self.documents.add_up_repeats(&mut self.problems);
        }
        std::mem::take(&mut self.problems).finish()?;
        let stated_total = self.check_total()?;
        let (layout, conventions) = (self.columns.layout, &self.survey.conventions);
        let contents = match layout.row_holds {
            RowHolds::OpenItem => Contents::OpenItems { has_end: self.stated.is_some() },
            RowHolds::Contact => Contents::Contacts,
            RowHolds::Invoice | RowHolds::LineItem | RowHolds::LineOfSale => Contents::Invoices,
        };
        let is_report = layout.row_holds == RowHolds::OpenItem;
        let as_at = report::as_at(&self.columns.header.titles, conventions).filter(|_| is_report);
        self.documents.mask_descriptions();
        let Documents { invoices, credits, skipped, notes, .. } = self.documents;
        Ok(Export {
            layout: layout.name.to_owned(),
            contents,
            as_at,
            stated_total,
            date_order: conventions.date_order,
            customers,
            invoices,
            credits,
            skipped,
            notes: notes.finish(),
        })
    }
}
