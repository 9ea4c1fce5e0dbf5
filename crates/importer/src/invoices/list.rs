//! Reads a list with a row for each invoice or line item. Rows that share a number must agree, and count once.

use std::collections::{HashMap, HashSet};

use settlemate_domain::Cents;
use settlemate_domain::contact::name_key;

use super::document::{Body, Document};
use super::documents::{Documents, append_line_item};
use super::row::RowReader;
use crate::cells::amount::AmountError;
use crate::cells::keywords::{self, Currency, Kind};
use crate::columns::layout::RowKind;
use crate::text::{excerpt, quoted};
use crate::{Field, Problem, SkipReason, StatusMeaning};

#[derive(Default)]
pub struct List<'text> {
    first_rows: HashMap<(Kind, String), FirstRow<'text>>,
    /// Suppliers choose their own numbers, so a bill is known by its supplier and number.
    bills: HashSet<(String, String)>,
}

/// What later rows with the same number must agree with.
struct FirstRow<'text> {
    line: u64,
    source: &'text str,
    body: Body,
    /// An index into the invoices or the credits, as the body says.
    index: usize,
}

impl<'text> List<'text> {
    /// Returns the customer candidate whose contact details the row gives, if any.
    pub fn add(&mut self, reader: &RowReader<'text, '_>, documents: &mut Documents) -> Result<Option<usize>, Problem> {
        reader.check_shape()?;
        let kind = kind(reader)?;
        let (document, ignored_due) = read_row(reader, kind)?;
        // A typed credit note may share an invoice's number. A bare negative row that does is more likely a payment.
        let key = (kind, document.number.to_uppercase());
        if let Some(first) = self.first_rows.get(&key) {
            return first.add_repeat(&document, reader, documents);
        }
        if kind == Kind::Bill && !self.bills.insert((name_key(&document.customer), document.number.to_string())) {
            return Ok(None);
        }
        let Document { line, ref number, .. } = document;
        if let Some(unpaid) = ignored_due {
            documents.notes.about_line("closed rows with an amount due", line, || {
                format!("{} shows {unpaid} due, but its status closes it, so it counts as nothing.", quoted(number))
            });
        }
        let is_credit = matches!(document.body, Body::Credit { .. });
        let index = if is_credit { documents.credits.len() } else { documents.invoices.len() };
        let candidate = documents.add(&document, None);
        if kind != Kind::Bill && !number.is_empty() {
            self.first_rows.insert(key, FirstRow { line, source: reader.row.source, body: document.body, index });
        }
        Ok(candidate)
    }
}

impl FirstRow<'_> {
    /// Takes a later row with the same number: an exact copy, or another line item.
    fn add_repeat(
        &self,
        later: &Document<'_>,
        reader: &RowReader<'_, '_>,
        documents: &mut Documents,
    ) -> Result<Option<usize>, Problem> {
        let Documents { invoices, credits, customers, notes, .. } = documents;
        let (line, email) = (self.line, later.email.as_deref());
        if reader.columns.layout.row_kind == RowKind::Invoice {
            if self.source != reader.row.source {
                let message = format!("line {line} has this number too. Give each invoice one row and its own number.");
                return Err(reader.problem(Field::Number, message));
            }
            notes.about_line("repeated rows", later.line, || format!("the same as line {line}, so counted once."));
            return Ok(None);
        }
        let candidate = match self.body {
            Body::Invoice { .. } => invoices.get_mut(self.index).map(|invoice| {
                append_line_item(&mut invoice.description, &later.description);
                &mut invoice.customer
            }),
            Body::Credit { .. } => credits.get_mut(self.index).map(|credit| &mut credit.customer),
            Body::Skipped { .. } => None,
        };
        let other_customer =
            candidate.as_deref().and_then(|&index| customers.difference(index, &later.customer, email));
        if let Some(field) = difference(&self.body, &later.body).or(other_customer) {
            let number = quoted(&later.number);
            let message =
                format!("line {line} is also {number}, and disagrees. Export the file again, or make them agree.");
            return Err(reader.problem(field, message));
        }
        // A later row may have the e-mail address that the first lacked.
        let Some(candidate) = candidate.filter(|index| email.is_some() && !customers.has_email(**index)) else {
            return Ok(None);
        };
        customers.withdraw(*candidate);
        *candidate = customers.add(later.line, &later.customer, email, None);
        Ok(Some(*candidate))
    }
}

/// The field over which two rows of one document disagree.
fn difference(first: &Body, later: &Body) -> Option<Field> {
    let fields = |body: &Body| match *body {
        Body::Invoice { issued, due, total, owing, .. } => Some((issued, Some(due.date), total, owing)),
        Body::Credit { issued, total, remaining, .. } => Some((issued, None, -total, remaining)),
        Body::Skipped { .. } => None,
    };
    match (fields(first), fields(later)) {
        _ if first == later => None,
        (Some((_, _, total, _)), Some((_, _, later, _))) if total != later => Some(Field::Amount),
        (Some((_, due, ..)), Some((_, later, ..))) if due != later => Some(Field::DueDate),
        (Some((issued, ..)), Some((later, ..))) if issued != later => Some(Field::IssueDate),
        (Some((.., owing)), Some((.., later))) if owing != later => Some(Field::AmountDue),
        (Some(_), Some(_)) if matches!(first, Body::Credit { .. }) => Some(Field::Type),
        (Some(_), Some(_)) => Some(Field::Status),
        _ => Some(Field::Number),
    }
}

/// Also returns the amount due, if the row has one that its status overrules.
fn read_row<'rows>(reader: &RowReader<'_, 'rows>, kind: Kind) -> Result<(Document<'rows>, Option<Cents>), Problem> {
    let skipped = |body: Body| {
        let number = excerpt(&reader.cell(Field::Number)).into();
        Ok((reader.document(reader.cell(Field::Customer), number, body), None))
    };
    if kind == Kind::Bill {
        return skipped(Body::not_a_debt("a supplier's bill, not a sale"));
    }
    let status = status(reader)?;
    if status == StatusMeaning::Draft {
        return skipped(Body::not_a_debt(format!("not approved ({})", reader.cell(Field::Status).to_lowercase())));
    }
    if reader.currency()? == Currency::Foreign {
        return skipped(reader.foreign());
    }

    let is_void = status == StatusMeaning::Void;
    let is_closed = is_void || status == StatusMeaning::Paid;
    let (signed_total, unpaid) = amounts(reader, kind, is_closed)?;
    let total = signed_total.abs();
    let why = if is_void { SkipReason::Void } else { SkipReason::OwesNothing };
    let owing = if is_closed { Cents::ZERO } else { unpaid };
    let (number, issued) = (reader.number()?, reader.date(Field::IssueDate)?);
    let body = if total == Cents::ZERO {
        Body::zero(why)
    } else if kind == Kind::Credit || signed_total < Cents::ZERO {
        Body::Credit { issued, total, remaining: owing, is_payment: reader.is_payment() }
    } else if is_closed && (number.is_empty() || reader.cell(Field::DueDate).is_empty()) {
        Body::Skipped { reason: "closed, with no number or no due date".to_owned(), why }
    } else if number.is_empty() {
        return Err(reader.problem(Field::Number, "every invoice needs its number. Fill it in, or remove the row."));
    } else {
        let (due, total_is_stated) = (reader.due(issued, None)?, reader.columns.has_total());
        Body::Invoice { issued, due, total, total_is_stated, owing, is_void }
    };
    let customer = reader.customer()?;
    if customer.is_empty() && !matches!(body, Body::Skipped { .. }) {
        return Err(reader.problem(Field::Customer, "every row needs its customer. Fill it in."));
    }
    let ignored_due = (owing != unpaid && !reader.cell(Field::AmountDue).is_empty()).then_some(unpaid);
    Ok((reader.document(customer, number, body), ignored_due))
}

fn kind(reader: &RowReader<'_, '_>) -> Result<Kind, Problem> {
    if !reader.columns.has(Field::Type) {
        return Ok(Kind::Invoice);
    }
    let fix = "not a known type. Use Invoice, Credit note or Bill. If the column is about something else, \
               choose no column for the type.";
    keywords::kind(&reader.cell(Field::Type)).ok_or_else(|| reader.problem(Field::Type, fix))
}

fn status(reader: &RowReader<'_, '_>) -> Result<StatusMeaning, Problem> {
    if !reader.columns.has(Field::Status) {
        if reader.columns.has(Field::State) && keywords::status(&reader.cell(Field::State)).is_some() {
            return Err(
                reader.problem(Field::State, "this is a status, not a place. Choose this column as the status.")
            );
        }
        return Ok(StatusMeaning::Owed);
    }
    let fix = "not a known status. If the column is about something else, choose no column for the status.";
    reader.columns.status(reader.row).ok_or_else(|| reader.problem(Field::Status, fix))
}

/// The signed total, and the unsigned part of it that is unpaid.
fn amounts(reader: &RowReader<'_, '_>, kind: Kind, is_closed: bool) -> Result<(Cents, Cents), Problem> {
    let (due, paid) = (reader.amount(Field::AmountDue)?, reader.amount(Field::AmountPaid)?);
    let missing = |field| reader.problem(field, "an amount is needed. Fill it in, with 0 for nothing.");
    let has_total = reader.columns.has_total();
    let total = if has_total {
        let on_row = reader.amount(Field::Amount)?;
        reader.scan.line_total(&reader.cell(Field::Number)).or(on_row).ok_or_else(|| missing(Field::Amount))?
    } else {
        let closed = is_closed.then_some(Cents::ZERO);
        let due = due.or(closed).ok_or_else(|| missing(Field::AmountDue))?;
        if due < Cents::ZERO { due } else { due + paid.unwrap_or_default() }
    };
    if total.abs() > Cents::MAX {
        return Err(reader.problem(Field::AmountDue, AmountError::TooLarge.to_string()));
    }
    if is_closed {
        return Ok((total, due.unwrap_or_default().abs()));
    }

    // Systems differ over the signs within a credit, but not over its size.
    let is_credit = kind == Kind::Credit || total < Cents::ZERO;
    let [due, paid] = [due, paid].map(|cents| cents.map(|cents| if is_credit { cents.abs() } else { cents }));
    if paid.is_some_and(|paid| paid < Cents::ZERO) {
        return Err(reader.problem(Field::AmountPaid, "a payment cannot be negative. Write it without the sign."));
    }
    let unpaid = if has_total || !is_credit { total.abs() - paid.unwrap_or_default() } else { total.abs() };
    let is_part_paid = || keywords::is_part_paid(&reader.cell(Field::Status));
    let overpaid = "the invoice is overpaid. Show it as owing 0, and the extra as a row with a negative amount.";
    match due {
        _ if unpaid < Cents::ZERO => Err(reader.problem(Field::AmountPaid, overpaid)),
        Some(due) if due < Cents::ZERO => Err(reader.problem(Field::AmountDue, overpaid)),
        // It may well be less, once a credit note has been applied.
        Some(due) if due > unpaid => Err(reader.problem(
            Field::AmountDue,
            format!("more than the total less payments, which is {unpaid}. Correct the row, or check the mapping."),
        )),
        None if reader.columns.has(Field::AmountDue) && paid.is_none() => Err(missing(Field::AmountDue)),
        None if unpaid == total.abs() && is_part_paid() => Err(reader.problem(
            Field::Status,
            "nothing says how much has been paid. Give the amount due or the amount paid in a column.",
        )),
        _ => Ok((total, due.unwrap_or(unpaid))),
    }
}
