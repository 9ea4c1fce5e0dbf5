//! Reads one row into an invoice, a credit, or a reason to leave it out.

use std::borrow::Cow;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_tables::Row;

use crate::columns::Columns;
use crate::layout::{Extra, RowHolds};
use crate::report::Group;
use crate::survey::Survey;
use crate::terms::Terms;
use crate::text::{is_longer_than, quoted, shown};
use crate::vocabulary::{self, Currency, Kind, Status};
use crate::workbook::UNCALCULATED;
use crate::{Field, MAX_NAME_CHARS, MAX_NUMBER_CHARS, Problem, Why, amount, jobs};

pub struct Entry<'rows> {
    pub line: u64,
    pub customer: Cow<'rows, str>,
    pub email: Option<String>,
    /// The line of the customer's heading in a report.
    pub heading: Option<u64>,
    /// An invoice always has one.
    pub number: Cow<'rows, str>,
    pub description: Cow<'rows, str>,
    pub kind: Kind,
    pub facts: Facts,
    /// What the amounts say is owing, where the status says that nothing is.
    pub overruled: Option<Cents>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Facts {
    Invoice {
        issued: Option<Date>,
        due: Date,
        due_is_assumed: bool,
        total: Cents,
        total_is_stated: bool,
        owing: Cents,
        is_void: bool,
    },
    Credit {
        issued: Option<Date>,
        total: Cents,
        remaining: Cents,
        is_payment: bool,
    },
    Skipped {
        reason: String,
        why: Why,
    },
}

impl Facts {
    pub fn left_out(reason: impl Into<String>) -> Self {
        Self::Skipped { reason: reason.into(), why: Why::NotADebt }
    }

    pub fn zero(why: Why) -> Self {
        Self::Skipped { reason: "the amount is zero".to_owned(), why }
    }
}

pub struct RowReader<'a, 'rows> {
    pub row: &'a Row<'a, 'rows>,
    pub columns: &'a Columns<'a>,
    pub survey: &'a Survey,
}

impl<'rows> RowReader<'_, 'rows> {
    pub fn entry(&self) -> Result<Entry<'rows>, Problem> {
        self.check_shape()?;
        let kind = self.kind()?;
        let skipped = |facts| {
            let (customer, number) = (self.cell(Field::Customer), shown(&self.cell(Field::Number)).into());
            Ok(self.as_entry(customer, number, kind, facts))
        };
        if kind == Kind::Bill {
            return skipped(Facts::left_out("a supplier's bill, not a sale"));
        }
        let status = self.status()?;
        if status == Status::Unapproved {
            return skipped(Facts::left_out(format!("not approved ({})", self.cell(Field::Status).to_lowercase())));
        }
        if self.currency()? == Currency::Foreign {
            return skipped(self.foreign());
        }

        let (signed_total, unpaid) = self.amounts(kind, status)?;
        let total = signed_total.abs();
        let is_credit = kind == Kind::Credit || signed_total < Cents::ZERO;
        let (is_closed, is_void) = (status.owes_nothing(), status == Status::Void);
        let why = if is_void { Why::Void } else { Why::OwesNothing };
        let owing = if is_closed { Cents::ZERO } else { unpaid };
        let number = self.identifier(Field::Number, MAX_NUMBER_CHARS)?;
        let issued = self.date(Field::IssueDate)?;
        let facts = if total == Cents::ZERO {
            Facts::zero(why)
        } else if is_credit {
            Facts::Credit { issued, total, remaining: owing, is_payment: self.is_payment() }
        } else if is_closed && (number.is_empty() || self.cell(Field::DueDate).is_empty()) {
            Facts::Skipped { reason: "closed, with no number or no due date".to_owned(), why }
        } else if number.is_empty() {
            return Err(self.problem(Field::Number, "every invoice needs its number. Fill it in, or remove the row."));
        } else {
            let (due, due_is_assumed) = self.due_by(issued, None)?;
            Facts::Invoice { issued, due, due_is_assumed, total, total_is_stated: self.has_total(), owing, is_void }
        };
        let customer = self.identifier(Field::Customer, MAX_NAME_CHARS)?;
        if customer.is_empty() && !matches!(facts, Facts::Skipped { .. }) {
            return Err(self.problem(Field::Customer, "every row needs its customer. Fill it in."));
        }
        let states_amount_due = !self.cell(Field::AmountDue).is_empty();
        let overruled = (states_amount_due && owing != unpaid).then_some(unpaid);
        Ok(Entry { overruled, ..self.as_entry(customer, number, kind, facts) })
    }

    /// A row of a report, whose sign says whether it is owed. Also returns what it adds to the report's total.
    pub fn open_item(&self, group: Option<&Group>) -> Result<(Entry<'rows>, Cents), Problem> {
        self.check_shape()?;
        let (open, issued) = (self.open_amount()?, self.date(Field::IssueDate)?);
        let customer = match group {
            Some(group) if !is_longer_than(&group.name, MAX_NAME_CHARS) => group.name.clone().into(),
            _ => self.identifier(Field::Customer, MAX_NAME_CHARS)?,
        };
        if customer.is_empty() && self.columns.is_grouped() {
            let message = "no customer's name stands above it. Export the report again, and import it unsorted.";
            return Err(Problem::in_row(self.row.line, message));
        }
        let number = self.identifier(Field::Number, MAX_NUMBER_CHARS)?;
        let stated =
            self.amount(Field::Amount)?.map(Cents::abs).filter(|&total| self.has_total() && total >= open.abs());
        let (total, total_is_stated) = (stated.unwrap_or(open.abs()), stated.is_some());
        let is_invoice =
            !self.columns.has(Field::Type) || vocabulary::kind(&self.cell(Field::Type)) == Some(Kind::Invoice);
        let (kind, facts) = if self.currency()? == Currency::Foreign {
            (Kind::Other, self.foreign())
        } else if customer.is_empty() {
            (Kind::Other, Facts::left_out("it has no customer"))
        } else if open < Cents::ZERO {
            (Kind::Credit, Facts::Credit { issued, total, remaining: -open, is_payment: self.is_payment() })
        } else if !is_invoice {
            (
                Kind::Other,
                Facts::left_out(format!("{open} of the type {}, not an invoice", quoted(&self.cell(Field::Type)))),
            )
        } else if open == Cents::ZERO {
            (Kind::Other, Facts::zero(Why::OwesNothing))
        } else if number.is_empty() {
            (Kind::Other, Facts::left_out(format!("{open} with no invoice number")))
        } else {
            let (due, due_is_assumed) = self.due_by(issued, group.and_then(|group| group.terms))?;
            (
                Kind::Invoice,
                Facts::Invoice { issued, due, due_is_assumed, total, total_is_stated, owing: open, is_void: false },
            )
        };
        let heading = group.map(|group| group.line);
        Ok((Entry { heading, ..self.as_entry(customer, number, kind, facts) }, open))
    }

    /// Whether the total has a column of its own.
    fn has_total(&self) -> bool {
        self.columns.has(Field::Amount)
            && self.columns.position(Field::Amount) != self.columns.position(Field::AmountDue)
    }

    /// Without a type, a credit's description decides, unless it has a number as a credit note would.
    fn is_payment(&self) -> bool {
        if self.columns.has(Field::Type) {
            return vocabulary::is_payment(&self.cell(Field::Type));
        }
        self.cell(Field::Number).is_empty() && vocabulary::is_payment(&self.cell(Field::Description))
    }

    /// A total that is a formula may have been saved as 0, so the bands of age are added up too.
    fn open_amount(&self) -> Result<Cents, Problem> {
        let bands = self.columns.bands.iter().map(|&index| self.amount_at(Some(index)));
        let banded: Cents = bands.map(|band| band.map(Option::unwrap_or_default)).sum::<Result<_, _>>()?;
        let is_formula = self.cell(Field::AmountDue) == UNCALCULATED && !self.columns.bands.is_empty();
        match if is_formula { Some(Cents::ZERO) } else { self.amount(Field::AmountDue)? } {
            Some(Cents::ZERO) | None if banded.abs() > Cents::MAX => {
                Err(self.problem(Field::AmountDue, amount::AmountError::TooLarge.to_string()))
            }
            Some(Cents::ZERO) => Ok(banded),
            Some(open) => Ok(open),
            None if banded != Cents::ZERO => Ok(banded),
            None => Err(self.problem(Field::AmountDue, "an amount is needed. Export the report again.")),
        }
    }

    fn as_entry(&self, customer: Cow<'rows, str>, number: Cow<'rows, str>, kind: Kind, facts: Facts) -> Entry<'rows> {
        let (line, description, email) = (self.row.line, self.cell(Field::Description), self.columns.email(self.row));
        let entry = Entry { line, customer, email, heading: None, number, description, kind, facts, overruled: None };
        let Some(addresses) = &self.survey.addresses else { return entry };
        let (customer, job) = jobs::split(&entry.customer);
        let description = Vec::from_iter(job.into_iter().chain([&*entry.description]).filter(|part| !part.is_empty()));
        Entry {
            customer: customer.to_owned().into(),
            email: addresses.of(customer, entry.email),
            description: description.join(": ").into(),
            ..entry
        }
    }

    /// A person's name is as MYOB's reports write it, so that all of its files mean one customer.
    pub fn full_name(&self) -> Result<String, Problem> {
        let last = self.identifier(Field::Customer, MAX_NAME_CHARS)?;
        let first = self.columns.extra_cell(self.row, Extra::FirstName);
        let name = if first.is_empty() || last.is_empty() { last.into_owned() } else { format!("{last}, {first}") };
        if is_longer_than(&name, MAX_NAME_CHARS) {
            return Err(self.problem(Field::Customer, format!("longer than {MAX_NAME_CHARS} characters. Shorten it.")));
        }
        Ok(name)
    }

    pub fn foreign(&self) -> Facts {
        let reason = format!("in {}, not Australian dollars", shown(&self.cell(Field::Currency)));
        Facts::Skipped { reason, why: Why::OtherCurrency }
    }

    /// The due date, and whether it rests on the owner's word and not the file's.
    pub fn due_by(&self, issued: Option<Date>, terms: Option<Terms>) -> Result<(Date, bool), Problem> {
        match (self.date(Field::DueDate)?, issued.zip(terms.or(self.columns.usual_terms))) {
            (Some(due), _) => Ok((due, false)),
            (None, Some((issued, applied))) => Ok((applied.due(issued), terms.is_none())),
            _ if self.columns.has(Field::DueDate) => {
                Err(self.problem(Field::DueDate, "every invoice needs a due date. Fill it in."))
            }
            _ => Err(Problem::in_row(self.row.line, "it has no due date and no terms. Give the days to pay.")),
        }
    }

    pub fn check_width(&self) -> Result<(), Problem> {
        let named = self.columns.header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let has_stray_cell = (named..self.row.width()).any(|index| !self.row.cell(index).is_empty());
        if has_stray_cell || self.row.width() > self.survey.widest_allowed {
            let message = "it has more cells than there are column names, so values may be in the wrong columns. \
                           Put quotation marks around any value with a separator in it, or name the extra column.";
            return Err(Problem::in_row(self.row.line, message));
        }
        Ok(())
    }

    pub fn check_shape(&self) -> Result<(), Problem> {
        self.check_width()?;
        let message = if self.row.filled_cells().nth(1).is_none() {
            let only = self.row.filled_cells().next().unwrap_or_default();
            format!(
                "{} is all that the row has. Remove it if it is a heading, or split it into columns.",
                quoted(&only)
            )
        } else if Field::AMOUNTS.into_iter().any(|field| self.columns.position(field) >= Some(self.row.width())) {
            "it ends before its amounts do, so the file may be cut short. Export it again, or complete the row."
                .to_owned()
        } else {
            return Ok(());
        };
        Err(Problem::in_row(self.row.line, message))
    }

    fn kind(&self) -> Result<Kind, Problem> {
        if !self.columns.has(Field::Type) {
            return Ok(Kind::Invoice);
        }
        let fix = "not a known type. Use Invoice, Credit note or Bill. If the column is about something else, \
                   choose no column for the type.";
        vocabulary::kind(&self.cell(Field::Type)).ok_or_else(|| self.problem(Field::Type, fix))
    }

    fn status(&self) -> Result<Status, Problem> {
        if !self.columns.has(Field::Status) {
            if self.columns.has(Field::State) && vocabulary::status(&self.cell(Field::State)).is_some() {
                return Err(
                    self.problem(Field::State, "this is a status, not a place. Choose this column as the status.")
                );
            }
            return Ok(Status::Open);
        }
        let fix = "not a known status. If the column is about something else, choose no column for the status.";
        self.columns.status(self.row).ok_or_else(|| self.problem(Field::Status, fix))
    }

    pub fn currency(&self) -> Result<Currency, Problem> {
        let cell = self.cell(Field::Currency);
        // The accounting systems leave their own currency blank. In a typed list, a blank may be a slip.
        let may_be_slip = matches!(self.columns.layout.row_holds, RowHolds::Invoice | RowHolds::LineItem);
        if cell.is_empty() && !(may_be_slip && self.survey.has_foreign_currency) {
            return Ok(Currency::Australian);
        }
        let fix = "the currency is not clear. Give its three-letter code, such as AUD.";
        vocabulary::currency(&cell).ok_or_else(|| self.problem(Field::Currency, fix))
    }

    /// The total, with its sign, and how much of it is unpaid, without.
    fn amounts(&self, kind: Kind, status: Status) -> Result<(Cents, Cents), Problem> {
        let (due, paid) = (self.amount(Field::AmountDue)?, self.amount(Field::AmountPaid)?);
        let missing = |field| self.problem(field, "an amount is needed. Fill it in, with 0 for nothing.");
        let has_total = self.has_total();
        let total = if has_total {
            let on_row = self.amount(Field::Amount)?;
            self.survey.line_totals.of(&self.cell(Field::Number)).or(on_row).ok_or_else(|| missing(Field::Amount))?
        } else {
            let closed = status.owes_nothing().then_some(Cents::ZERO);
            let due = due.or(closed).ok_or_else(|| missing(Field::AmountDue))?;
            if due < Cents::ZERO { due } else { due + paid.unwrap_or_default() }
        };
        if total.abs() > Cents::MAX {
            return Err(self.problem(Field::AmountDue, amount::AmountError::TooLarge.to_string()));
        }
        if status.owes_nothing() {
            return Ok((total, due.unwrap_or_default().abs()));
        }

        // Systems differ over the signs within a credit, but not over its size.
        let is_credit = kind == Kind::Credit || total < Cents::ZERO;
        let [due, paid] = [due, paid].map(|cents| cents.map(|cents| if is_credit { cents.abs() } else { cents }));
        if paid.is_some_and(|paid| paid < Cents::ZERO) {
            return Err(self.problem(Field::AmountPaid, "a payment cannot be negative. Write it without the sign."));
        }
        let unpaid = if has_total || !is_credit { total.abs() - paid.unwrap_or_default() } else { total.abs() };
        let overpaid = "the invoice is overpaid. Show it as owing 0, and the extra as a row with a negative amount.";
        match due {
            _ if unpaid < Cents::ZERO => Err(self.problem(Field::AmountPaid, overpaid)),
            Some(due) if due < Cents::ZERO => Err(self.problem(Field::AmountDue, overpaid)),
            // It may well be less, once a credit note has been applied.
            Some(due) if due > unpaid => Err(self.problem(
                Field::AmountDue,
                format!("more than the total less payments, which is {unpaid}. Correct the row, or check the mapping."),
            )),
            None if self.columns.has(Field::AmountDue) && paid.is_none() => Err(missing(Field::AmountDue)),
            None if status == Status::PartPaid && unpaid == total.abs() => Err(self.problem(
                Field::Status,
                "nothing says how much has been paid. Give the amount due or the amount paid in a column.",
            )),
            _ => Ok((total, due.unwrap_or(unpaid))),
        }
    }

    pub fn amount(&self, field: Field) -> Result<Option<Cents>, Problem> {
        self.amount_at(self.columns.position(field))
    }

    pub fn amount_at(&self, position: Option<usize>) -> Result<Option<Cents>, Problem> {
        let cell = position.map(|index| self.row.cell(index)).filter(|cell| !cell.is_empty());
        let read = cell.map(|cell| amount::read(&cell, self.survey.conventions.decimal_mark));
        read.transpose().map_err(|error| self.columns.problem_at(self.row, position, error.to_string()))
    }

    pub fn date(&self, field: Field) -> Result<Option<Date>, Problem> {
        let cell = self.cell(field);
        if cell.is_empty() {
            return Ok(None);
        }
        self.survey.conventions.date(&cell).map(Some).map_err(|message| self.problem(field, message))
    }

    /// A name or a number that the next import must be able to match.
    pub fn identifier(&self, field: Field, longest: usize) -> Result<Cow<'rows, str>, Problem> {
        let cell = self.cell(field);
        let gained_decimals = cell.rsplit_once('.').is_some_and(|(whole, fraction)| {
            matches!(fraction, "0" | "00") && whole.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
        });
        if vocabulary::is_scientific(&cell) || gained_decimals {
            let fix = "a spreadsheet has rewritten this as a number. Export the file again, and import it unopened.";
            Err(self.problem(field, fix))
        } else if vocabulary::is_placeholder(&cell) {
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
        self.columns.problem(self.row, field, message)
    }
}
