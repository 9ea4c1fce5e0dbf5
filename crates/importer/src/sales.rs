//! MYOB's sales export, in which a sale is a block of lines and no row has its total.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;
use settlemate_domain::Cents;

use crate::documents::append_line_item;
use crate::entry::{Entry, Facts, RowReader};
use crate::layout::Extra;
use crate::terms::Terms;
use crate::text::shown;
use crate::vocabulary::{Currency, Kind};
use crate::{Field, MAX_NAME_CHARS, MAX_NUMBER_CHARS, Problem, Why, amount};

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
    /// Or why it is left out.
    due: Result<(Date, bool), Facts>,
    lines: Cents,
    freight: Cents,
    paid: Cents,
    rows: DefaultHasher,
}

#[derive(Default)]
pub struct Sales {
    open: Option<Sale>,
    blocks: HashSet<u64>,
    /// Freight is repeated on every line of a sale, and is owed once however those are spread.
    charged_freight: HashSet<Identity>,
}

pub enum Block {
    Sale(Entry<'static>),
    /// The line of a block that is the same as an earlier one.
    Repeat(u64),
}

impl Sales {
    /// Returns the block that this row ends, if it starts another.
    pub fn add(&mut self, reader: &RowReader<'_, '_>) -> Result<Option<Block>, Problem> {
        let next = line_of_sale(reader)?;
        let continued = |sale: &&mut Sale| sale.identity == next.identity && sale.last_line + 1 == next.line;
        let Some(sale) = self.open.as_mut().filter(continued) else {
            let ended = self.finish();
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
        Ok(None)
    }

    pub fn finish(&mut self) -> Result<Option<Block>, Problem> {
        let Some(sale) = self.open.take() else { return Ok(None) };
        if !self.blocks.insert(sale.rows.finish()) {
            return Ok(Some(Block::Repeat(sale.line)));
        }
        let has_freight = sale.freight != Cents::ZERO && self.charged_freight.insert(sale.identity.clone());
        let signed = sale.lines + if has_freight { sale.freight } else { Cents::ZERO };
        let (total, issued) = (signed.abs(), Some(sale.identity.issued));
        if total > Cents::MAX {
            return Err(Problem::in_row(sale.line, amount::AmountError::TooLarge.to_string()));
        }
        // MYOB makes a credit of its own out of an overpayment.
        let owing = (total - sale.paid.abs()).max(Cents::ZERO);
        let (kind, facts) = match sale.due {
            Err(skipped) => (Kind::Other, skipped),
            Ok(_) if total == Cents::ZERO => (Kind::Other, Facts::zero(Why::OwesNothing)),
            Ok(_) if signed < Cents::ZERO => {
                (Kind::Credit, Facts::Credit { issued, total, remaining: owing, is_payment: false })
            }
            Ok((due, due_is_assumed)) => (
                Kind::Invoice,
                Facts::Invoice { issued, due, due_is_assumed, total, total_is_stated: true, owing, is_void: false },
            ),
        };
        let Identity { customer, number, .. } = sale.identity;
        let (customer, number, description) = (customer.into(), number.into(), sale.description.into());
        Ok(Some(Block::Sale(Entry {
            line: sale.line,
            customer,
            email: None,
            heading: None,
            number,
            description,
            kind,
            facts,
            overruled: None,
        })))
    }
}

fn line_of_sale(reader: &RowReader<'_, '_>) -> Result<Sale, Problem> {
    reader.check_shape()?;
    let extra = |extra| reader.columns.extra_cell(reader.row, extra);
    let needed = |field| reader.problem(field, "every line of a sale needs this. Export the file again.");
    let filled = |field, longest| {
        Some(reader.identifier(field, longest))
            .filter(|cell| cell.as_deref() != Ok(""))
            .unwrap_or_else(|| Err(needed(field)))
    };
    let customer = filled(Field::Customer, MAX_NAME_CHARS).and_then(|_| reader.full_name())?;
    let number = filled(Field::Number, MAX_NUMBER_CHARS)?.into_owned();
    let issued = reader.date(Field::IssueDate)?.ok_or_else(|| needed(Field::IssueDate))?;
    let due = match (extra(Extra::SaleStatus).to_uppercase().as_str(), reader.currency()?) {
        ("O" | "ORDER", _) => Err(Facts::left_out("an order, not yet an invoice")),
        ("Q" | "QUOTE", _) => Err(Facts::left_out("a quote, not an invoice")),
        ("" | "I" | "INVOICE", Currency::Foreign) => Err(reader.foreign()),
        ("" | "I" | "INVOICE", Currency::Australian) => {
            Ok(reader.due_by(Some(issued), Terms::from_code(&extra(Extra::TermsCode), &extra(Extra::TermsDays)))?)
        }
        (other, _) => {
            let message =
                format!("the sale status \"{}\" is not I, O or Q, so it may not be owed. Correct it.", shown(other));
            return Err(Problem::in_row(reader.row.line, message));
        }
    };

    let money = |wanted| reader.amount_at(reader.columns.extra(wanted)).map(Option::unwrap_or_default);
    let includes_tax = !matches!(extra(Extra::Inclusive).to_uppercase().as_str(), "" | "N" | "FALSE");
    let with_tax = |inclusive, plain: Cents, tax| match reader.columns.extra(inclusive) {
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
        lines: with_tax(Extra::TotalWithTax, reader.amount(Field::Amount)?.unwrap_or_default(), Extra::Tax)?,
        freight: with_tax(Extra::FreightWithTax, money(Extra::Freight)?, Extra::FreightTax)?,
        paid: reader.amount(Field::AmountPaid)?.unwrap_or_default(),
        rows,
    })
}
