//! Reads MYOB's sales export, in which a sale is a block of lines and no row has its total.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;
use settlemate_domain::Cents;

use super::document::{Body, Document, Due};
use super::documents::{Documents, append_line_item};
use super::row::RowReader;
use crate::cells::amount::AmountError;
use crate::cells::keywords::Currency;
use crate::cells::terms::Terms;
use crate::columns::layout::MyobField;
use crate::text::excerpt;
use crate::{Field, Problem, SkipReason};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    customer: String,
    number: String,
    issued: Date,
}

struct Sale {
    identity: Identity,
    line: u64,
    last_line: u64,
    description: String,
    /// The error is why the sale is skipped.
    due: Result<Due, Body>,
    lines: Cents,
    freight: Cents,
    paid: Cents,
    /// A hash of its rows, by which a repeated block is known.
    rows: DefaultHasher,
}

#[derive(Default)]
pub struct Sales {
    open: Option<Sale>,
    blocks: HashSet<u64>,
    /// Freight is repeated on every line of a sale, and is owed once however those are spread.
    charged_freight: HashSet<Identity>,
}

impl Sales {
    /// Adds a line to the open sale, or finishes that sale and starts another.
    pub fn add(&mut self, reader: &RowReader<'_, '_>, documents: &mut Documents) -> Result<(), Problem> {
        let next = read_line(reader)?;
        let continued = |sale: &&mut Sale| sale.identity == next.identity && sale.last_line + 1 == next.line;
        let Some(sale) = self.open.as_mut().filter(continued) else {
            let ended = self.finish_sale(documents);
            self.open = Some(next);
            return ended;
        };
        sale.last_line = next.last_line;
        // Each is on every line, or on the first alone.
        for (first, later, what) in
            [(&mut sale.paid, next.paid, "amount paid"), (&mut sale.freight, next.freight, "freight")]
        {
            if *first == Cents::ZERO {
                *first = later;
            } else if later != Cents::ZERO && later != *first {
                let message =
                    format!("line {} is of the same sale, and has another {what}. Export the file again.", sale.line);
                return Err(Problem::in_row(next.line, message));
            }
        }
        sale.lines += next.lines;
        sale.rows.write_u64(next.rows.finish());
        append_line_item(&mut sale.description, &next.description);
        Ok(())
    }

    /// Adds the open sale, if there is one, to the documents.
    pub fn finish_sale(&mut self, documents: &mut Documents) -> Result<(), Problem> {
        let Some(sale) = self.open.take() else { return Ok(()) };
        if !self.blocks.insert(sale.rows.finish()) {
            let note = || "the same as an earlier sale, so counted once.".to_owned();
            documents.notes.about_line("repeated sales", sale.line, note);
            return Ok(());
        }
        let has_freight = sale.freight != Cents::ZERO && self.charged_freight.insert(sale.identity.clone());
        let signed = sale.lines + if has_freight { sale.freight } else { Cents::ZERO };
        let (total, issued) = (signed.abs(), Some(sale.identity.issued));
        if total > Cents::MAX {
            return Err(Problem::in_row(sale.line, AmountError::TooLarge.to_string()));
        }
        // MYOB makes a credit of its own out of an overpayment.
        let owing = (total - sale.paid.abs()).max(Cents::ZERO);
        let body = match sale.due {
            Err(skipped) => skipped,
            Ok(_) if total == Cents::ZERO => Body::zero(SkipReason::OwesNothing),
            Ok(_) if signed < Cents::ZERO => Body::Credit { issued, total, remaining: owing, is_payment: false },
            Ok(due) => Body::Invoice { issued, due, total, total_is_stated: true, owing, is_void: false },
        };
        let Identity { customer, number, .. } = sale.identity;
        let (customer, number, description) = (customer.into(), number.into(), sale.description.into());
        documents.add(&Document { line: sale.line, customer, email: None, number, description, body }, None);
        Ok(())
    }
}

fn read_line(reader: &RowReader<'_, '_>) -> Result<Sale, Problem> {
    reader.check_shape()?;
    let cell = |field: MyobField| reader.columns.myob_cell(reader.row, field);
    let needed = |field| reader.problem(field, "every line of a sale needs this. Export the file again.");
    let customer = reader.full_name()?;
    if customer.is_empty() {
        return Err(needed(Field::Customer));
    }
    let number = reader.number()?.into_owned();
    if number.is_empty() {
        return Err(needed(Field::Number));
    }
    let issued = reader.date(Field::IssueDate)?.ok_or_else(|| needed(Field::IssueDate))?;
    let due = match (cell(MyobField::SaleStatus).to_uppercase().as_str(), reader.currency()?) {
        ("O" | "ORDER", _) => Err(Body::not_a_debt("an order, not yet an invoice")),
        ("Q" | "QUOTE", _) => Err(Body::not_a_debt("a quote, not an invoice")),
        ("" | "I" | "INVOICE", Currency::Foreign) => Err(reader.foreign()),
        ("" | "I" | "INVOICE", Currency::Australian) => {
            Ok(reader.due(Some(issued), Terms::from_code(&cell(MyobField::TermsCode), &cell(MyobField::TermsDays)))?)
        }
        (other, _) => {
            let message =
                format!("the sale status \"{}\" is not I, O or Q, so it may not be owed. Correct it.", excerpt(other));
            return Err(Problem::in_row(reader.row.line, message));
        }
    };

    let money = |field: MyobField| reader.amount_at(reader.columns.myob[field]).map(Option::unwrap_or_default);
    let includes_tax = !matches!(cell(MyobField::Inclusive).to_uppercase().as_str(), "" | "N" | "FALSE");
    let with_tax = |inclusive, plain: Cents, tax| match reader.columns.myob[inclusive] {
        Some(_) => money(inclusive),
        None if includes_tax => Ok(plain),
        None => Ok(plain + money(tax)?),
    };
    let mut rows = DefaultHasher::new();
    reader.row.source.hash(&mut rows);
    Ok(Sale {
        identity: Identity { customer, number, issued },
        line: reader.row.line,
        last_line: reader.row.last_line,
        description: reader.cell(Field::Description).replace("\\r\\n", " "),
        due,
        lines: with_tax(MyobField::TotalWithTax, reader.amount(Field::Amount)?.unwrap_or_default(), MyobField::Tax)?,
        freight: with_tax(MyobField::FreightWithTax, money(MyobField::Freight)?, MyobField::FreightTax)?,
        paid: reader.amount(Field::AmountPaid)?.unwrap_or_default(),
        rows,
    })
}
