//! Reads and checks the cells of one row, in the ways that every kind of file needs.

use std::borrow::Cow;

use itertools::Itertools;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_tables::Row;

use super::document::{Body, Document, Due};
use super::jobs;
use super::scan::Scan;
use crate::cells::amount;
use crate::cells::keywords::{self, Currency};
use crate::cells::terms::Terms;
use crate::columns::layout::MyobField;
use crate::columns::mapping::Columns;
use crate::limits::{MAX_NAME_CHARS, MAX_NUMBER_CHARS, MAX_TERMS_DAYS};
use crate::text::{excerpt, is_longer_than, quoted};
use crate::{Field, Problem, SkipReason};

pub struct RowReader<'file, 'rows> {
    pub row: &'rows Row<'file, 'rows>,
    pub columns: &'file Columns<'file>,
    pub scan: &'file Scan,
}

impl<'rows> RowReader<'_, 'rows> {
    /// Completes a document from the row. A job's name moves from the customer's to the description.
    pub fn document(&self, customer: Cow<'rows, str>, number: Cow<'rows, str>, body: Body) -> Document<'rows> {
        let (line, description, email) = (self.row.line, self.cell(Field::Description), self.columns.email(self.row));
        let Some(job_emails) = &self.scan.job_emails else {
            return Document { line, customer, email, number, description, body };
        };
        let (customer, job) = jobs::split(&customer);
        let email = job_emails.of(customer, email);
        let description = job.into_iter().chain([&*description]).filter(|part| !part.is_empty()).join(": ").into();
        Document { line, customer: customer.to_owned().into(), email, number, description, body }
    }

    /// Whether a credit is money that the customer sent. With no type column, its description decides, unless it has
    /// a number as a credit note would.
    pub fn is_payment(&self) -> bool {
        if self.columns.has(Field::Type) {
            return keywords::is_payment(&self.cell(Field::Type));
        }
        self.cell(Field::Number).is_empty() && keywords::is_payment(&self.cell(Field::Description))
    }

    /// `Last, First`, as MYOB's reports write a person's name, so that all of its files mean one customer.
    pub fn full_name(&self) -> Result<String, Problem> {
        let last = self.customer()?;
        let first = self.columns.myob_cell(self.row, MyobField::FirstName);
        let name = if first.is_empty() || last.is_empty() { last.into_owned() } else { format!("{last}, {first}") };
        if is_longer_than(&name, MAX_NAME_CHARS) {
            return Err(self.problem(Field::Customer, format!("longer than {MAX_NAME_CHARS} characters. Shorten it.")));
        }
        Ok(name)
    }

    pub fn foreign(&self) -> Body {
        let reason = format!("in {}, not Australian dollars", excerpt(&self.cell(Field::Currency)));
        Body::Skipped { reason, why: SkipReason::OtherCurrency }
    }

    /// The row's due date. Failing that, it follows from `terms`, or else from the owner's.
    pub fn due(&self, issued: Option<Date>, terms: Option<Terms>) -> Result<Due, Problem> {
        let owners_terms = self.columns.choices.terms_days.map(|days| Terms::Days(days.clamp(0, MAX_TERMS_DAYS)));
        match (self.date(Field::DueDate)?, issued.zip(terms.or(owners_terms))) {
            (Some(date), _) => Ok(Due { date, is_assumed: false }),
            (None, Some((issued, applied))) => Ok(Due { date: applied.due(issued), is_assumed: terms.is_none() }),
            _ if self.columns.has(Field::DueDate) => {
                Err(self.problem(Field::DueDate, "every invoice needs a due date. Fill it in."))
            }
            _ => Err(Problem::in_row(self.row.line, "it has no due date and no terms. Give the days to pay.")),
        }
    }

    pub fn check_width(&self) -> Result<(), Problem> {
        let named = self.columns.header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let has_stray_cell = (named..self.row.width()).any(|index| !self.row.cell(index).is_empty());
        if has_stray_cell || self.row.width() > self.scan.max_width {
            let message = "it has more cells than there are column names, so values may be in the wrong columns. \
                           Put quotation marks around any value with a separator in it, or name the extra column.";
            return Err(Problem::in_row(self.row.line, message));
        }
        Ok(())
    }

    pub fn check_shape(&self) -> Result<(), Problem> {
        self.check_width()?;
        if let Ok(only) = self.row.filled_cells().at_most_one() {
            let only = quoted(&only.unwrap_or_default());
            let message =
                format!("{only} is all that the row has. Remove it if it is a heading, or split it into columns.");
            return Err(Problem::in_row(self.row.line, message));
        }
        if Field::AMOUNTS.into_iter().any(|field| self.columns.position(field) >= Some(self.row.width())) {
            let message =
                "it ends before its amounts do, so the file may be cut short. Export it again, or complete the row.";
            return Err(Problem::in_row(self.row.line, message));
        }
        Ok(())
    }

    pub fn currency(&self) -> Result<Currency, Problem> {
        let cell = self.cell(Field::Currency);
        // The accounting systems leave their own currency blank. In a typed list, a blank may be an oversight.
        if cell.is_empty() && !(self.columns.is_list() && self.scan.has_foreign_currency) {
            return Ok(Currency::Australian);
        }
        let fix = "the currency is not clear. Give its three-letter code, such as AUD.";
        keywords::currency(&cell).ok_or_else(|| self.problem(Field::Currency, fix))
    }

    pub fn amount(&self, field: Field) -> Result<Option<Cents>, Problem> {
        self.amount_at(self.columns.position(field))
    }

    pub fn amount_at(&self, position: Option<usize>) -> Result<Option<Cents>, Problem> {
        let cell = position.map(|index| self.row.cell(index)).filter(|cell| !cell.is_empty());
        let read = cell.map(|cell| amount::read(&cell, self.scan.formats.decimal_mark));
        read.transpose().map_err(|error| self.columns.problem_at(self.row, position, error.to_string()))
    }

    pub fn date(&self, field: Field) -> Result<Option<Date>, Problem> {
        let cell = self.cell(field);
        if cell.is_empty() {
            return Ok(None);
        }
        self.scan.formats.date(&cell).map(Some).map_err(|message| self.problem(field, message))
    }

    pub fn customer(&self) -> Result<Cow<'rows, str>, Problem> {
        self.identifier(Field::Customer, MAX_NAME_CHARS)
    }

    pub fn number(&self) -> Result<Cow<'rows, str>, Problem> {
        self.identifier(Field::Number, MAX_NUMBER_CHARS)
    }

    /// A name or a number that the next import must be able to match.
    fn identifier(&self, field: Field, longest: usize) -> Result<Cow<'rows, str>, Problem> {
        let cell = self.cell(field);
        let gained_decimals = cell.rsplit_once('.').is_some_and(|(whole, fraction)| {
            matches!(fraction, "0" | "00") && whole.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
        });
        if keywords::is_scientific(&cell) || gained_decimals {
            let fix = "a spreadsheet has rewritten this as a number. Export the file again, and import it unopened.";
            Err(self.problem(field, fix))
        } else if keywords::is_placeholder(&cell) {
            Err(self.problem(field, "this stands for a missing value. Fill it in, or remove the row."))
        } else if is_longer_than(&cell, longest) {
            Err(self.problem(field, format!("longer than {longest} characters. Shorten it, or check the mapping.")))
        } else {
            Ok(cell)
        }
    }

    pub fn cell(&self, field: Field) -> Cow<'rows, str> {
        self.columns.cell(self.row, field)
    }

    pub fn problem(&self, field: Field, message: impl Into<String>) -> Problem {
        self.columns.problem_at(self.row, self.columns.position(field), message)
    }
}
