//! The second pass: hands each row to the reader for its kind of file, and checks them against the file's own total.

use settlemate_domain::Cents;
use settlemate_tables::Row;

use super::documents::Documents;
use super::list::List;
use super::myob_sales::Sales;
use super::report::{self, Report};
use super::role::{RowRole, is_grand_total};
use super::row::RowReader;
use super::scan::Scan;
use crate::cells::amount;
use crate::columns::layout::RowKind;
use crate::columns::mapping::Columns;
use crate::error::Problems;
use crate::limits::MAX_DESCRIPTION_CHARS;
use crate::notes::Notes;
use crate::sheets::Sheet;
use crate::text::masked_and_cut;
use crate::{Contents, Export, Field, ImportError, Problem};

/// Reads the rows below the header. `notes` are those made so far.
pub fn read(sheet: &Sheet<'_>, columns: &Columns<'_>, notes: Notes) -> Result<Export, ImportError> {
    let (mut documents, mut problems) = (Documents::new(notes), Problems::default());
    let scan = Scan::run(sheet, columns, &mut documents.notes)?;
    let mut builder = ExportBuilder {
        columns,
        scan: &scan,
        documents,
        list: List::default(),
        report: Report::default(),
        sales: Sales::default(),
        totalled: if columns.has(Field::AmountDue) { Field::AmountDue } else { Field::Amount },
        sum: Cents::ZERO,
        grand_total: None,
    };
    let mut rows = columns.header.rows_below(&sheet.text);
    while let Some(row) = rows.next_row()? {
        problems.keep(builder.add(&row));
    }
    builder.finish(problems)
}

struct ExportBuilder<'a> {
    columns: &'a Columns<'a>,
    scan: &'a Scan,
    documents: Documents,
    list: List<'a>,
    report: Report,
    sales: Sales,
    /// The column that the file's total is of.
    totalled: Field,
    /// What the rows so far add up to.
    sum: Cents,
    /// The line of the file's total, and its amount if that can be read.
    grand_total: Option<(u64, Option<Cents>)>,
}

impl<'a> ExportBuilder<'a> {
    fn add(&mut self, row: &Row<'a, '_>) -> Result<(), Problem> {
        match self.scan.role(row, self.columns) {
            RowRole::Item => self.add_item(row)?,
            RowRole::Totals => self.add_totals(row)?,
            RowRole::Heading if self.columns.is_grouped() && self.grand_total.is_none() => {
                self.report.heading(row, self.scan.has_subtotals)?;
            }
            RowRole::Footer => {
                self.documents.notes.about_line("closing rows", row.line, || "a closing row, not read.".into());
            }
            RowRole::Heading | RowRole::Filler => {}
        }
        Ok(())
    }

    fn add_item(&mut self, row: &Row<'a, '_>) -> Result<(), Problem> {
        let reader = RowReader { row, columns: self.columns, scan: self.scan };
        let candidate = match self.columns.layout.row_kind {
            RowKind::Invoice | RowKind::LineItem => {
                self.sum += reader.amount(self.totalled).ok().flatten().unwrap_or_default();
                self.list.add(&reader, &mut self.documents)?
            }
            RowKind::OpenItem => {
                let (document, amount) = self.report.item(&reader)?;
                self.sum += amount;
                self.documents.add(&document, self.report.section.as_ref().map(|section| section.line))
            }
            RowKind::SaleLine => return self.sales.add(&reader, &mut self.documents),
            RowKind::Contact => {
                reader.check_width()?;
                let (name, email) = (reader.full_name().unwrap_or_default(), self.columns.email(row));
                (!name.is_empty()).then(|| self.documents.customers.add(row.line, &name, email.as_deref(), None))
            }
        };
        if let Some(candidate) = candidate {
            let phone = self.report.section.as_ref().and_then(|section| section.phone.as_deref());
            self.documents.customers.read_details(candidate, &reader, phone);
        }
        Ok(())
    }

    fn add_totals(&mut self, row: &Row<'_, '_>) -> Result<(), Problem> {
        let cell = self.columns.cell(row, self.totalled);
        let stated = amount::read_total(&cell, self.scan.formats.decimal_mark).ok();
        if is_grand_total(row, self.columns) {
            self.grand_total = Some((row.line, stated));
        } else if !self.columns.is_report() {
            self.documents.notes.about_line("rows of totals", row.line, || "a row of totals, not read.".into());
        }
        // A formula that was never worked out is saved as 0.
        let subtotal = stated.filter(|&stated| stated != Cents::ZERO && self.grand_total.is_none());
        self.report.subtotal(row.line, subtotal)
    }

    /// The file's total, if the rows add up to it. A report whose rows do not has been misread or changed.
    fn check_total(&mut self) -> Result<Option<Cents>, ImportError> {
        let (sum, is_report) = (self.sum, self.columns.is_report());
        let note = match self.grand_total {
            _ if self.columns.layout.row_kind == RowKind::SaleLine => return Ok(None),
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

    fn finish(mut self, mut problems: Problems) -> Result<Export, ImportError> {
        problems.keep(self.sales.finish_sale(&mut self.documents));
        let customers = self.documents.resolve_customers();
        if matches!(self.columns.layout.row_kind, RowKind::OpenItem | RowKind::SaleLine) {
            self.documents.add_up_repeats(&mut problems);
        }
        problems.finish()?;
        let stated_total = self.check_total()?;
        let (layout, formats) = (self.columns.layout, &self.scan.formats);
        let contents = match layout.row_kind {
            RowKind::OpenItem => Contents::OpenItems { has_end: self.grand_total.is_some() },
            RowKind::Contact => Contents::Contacts,
            RowKind::Invoice | RowKind::LineItem | RowKind::SaleLine => Contents::Invoices,
        };
        let as_at = report::as_at(&self.columns.header.titles, formats).filter(|_| self.columns.is_report());
        let Documents { mut invoices, credits, skipped, notes, .. } = self.documents;
        // Only now, because "BSB" may be on one line item and its digits on the next.
        for invoice in &mut invoices {
            invoice.description = masked_and_cut(&invoice.description, MAX_DESCRIPTION_CHARS);
        }
        Ok(Export {
            layout: layout.name.to_owned(),
            contents,
            as_at,
            stated_total,
            date_order: formats.date_order,
            customers,
            invoices,
            credits,
            skipped,
            notes: notes.finish(),
        })
    }
}
