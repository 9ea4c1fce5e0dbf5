//! Lists: their filters, their order and their pages.

use jiff::Timestamp;
use jiff::tz::Offset;
use serde_json::{Value, json};

use super::filter::{Field, Filter};
use super::request::{Answer, Call, Refusal};
use super::views::{self, Detail};
use crate::books::xero::Organisation;
use crate::model::xero::{Account, BankTransaction, BankTransfer, Contact, Document, Payment, text};

const USUAL_PAGE: usize = 100;
const LARGEST_PAGE: usize = 1000;
const MOST_UNPAGED: usize = 100_000;

/// A record that can be listed.
pub trait Listed {
    /// Whether its list has pages.
    const IS_PAGED: bool = true;
    /// When it last changed, and its id, which are a list's usual order.
    fn place(&self) -> (Timestamp, &str);
    fn field(&self, organisation: &Organisation, name: &str) -> Option<Field>;
    fn view(&self, organisation: &Organisation, detail: Detail) -> Value;
}

pub fn list<'a, Record: Listed + 'a>(
    organisation: &Organisation,
    call: &Call,
    name: &str,
    records: impl Iterator<Item = &'a Record>,
) -> Answer {
    let query = |name: &str| call.query.get(name).map_or("", String::as_str);
    let field = |record: &Record, name: &str| match name {
        "id" => Some(Field::text(record.place().1)),
        "updateddateutc" => Some(Field::Day(Offset::UTC.to_datetime(record.place().0).date())),
        name => record.field(organisation, name),
    };
    let mut filters = vec![Filter::parse(query("where"))?];
    for (list, name) in [
        ("ids", "id"),
        ("contactids", "contact.contactid"),
        ("invoicenumbers", "invoicenumber"),
        ("statuses", "status"),
    ] {
        let is = |value: &str| Filter::Is(name.to_owned(), &[std::cmp::Ordering::Equal], Field::text(value.trim()));
        filters.extend(call.query.get(list).map(|values| Filter::Any(values.split(',').map(is).collect())));
    }
    let (filter, mut found) = (Filter::All(filters), Vec::<&Record>::new());
    for record in records.filter(|it| call.modified_since.is_none_or(|since| it.place().0 >= since)) {
        found.extend(filter.matches(&|name| field(record, name))?.then_some(record));
    }
    found.sort_by(|one, other| one.place().cmp(&other.place()));
    let order = query("order").to_lowercase();
    if let Some(by) = order.split_whitespace().next().filter(|by| *by != "updateddateutc") {
        found.sort_by_cached_key(|record| field(record, by));
    }
    if order.ends_with(" desc") {
        found.reverse();
    }

    let number = |name: &str| query(name).parse::<usize>().ok().filter(|_| Record::IS_PAGED);
    let summary = call.is_set("summaryonly").then_some(Detail::Summary);
    let Some(page) = number("page").map(|page| page.max(1)) else {
        if found.len() > MOST_UNPAGED {
            return Err(Refusal::BadQuery("This request is for too many records. Use paging.".to_owned()));
        }
        let detail = summary.unwrap_or(Detail::WithoutLines);
        return Ok(json!({ name: Vec::from_iter(found.iter().map(|it| it.view(organisation, detail))) }));
    };
    let size = number("pagesize").unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE);
    let rows = found.iter().skip((page - 1).saturating_mul(size)).take(size);
    Ok(json!({
        "pagination": { "page": page, "pageSize": size, "pageCount": found.len().div_ceil(size), "itemCount": found.len() },
        name: Vec::from_iter(rows.map(|it| it.view(organisation, summary.unwrap_or(Detail::Whole)))),
    }))
}

/// One of the fields that were sent for a contact or an account. One that was not sent is blank.
fn sent(fields: &serde_json::Map<String, Value>, name: &str) -> Field {
    let value = fields.iter().find(|(field, _)| field.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    Field::text(&value.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned)).unwrap_or_default())
}

impl Listed for Contact {
    fn place(&self) -> (Timestamp, &str) {
        (self.updated, &self.id)
    }

    fn field(&self, _: &Organisation, name: &str) -> Option<Field> {
        Some(if name == "contactid" { Field::text(&self.id) } else { sent(&self.fields, name) })
    }

    fn view(&self, _: &Organisation, detail: Detail) -> Value {
        views::contact(self, detail == Detail::Whole)
    }
}

impl Listed for Account {
    const IS_PAGED: bool = false;

    fn place(&self) -> (Timestamp, &str) {
        (self.updated, &self.id)
    }

    fn field(&self, _: &Organisation, name: &str) -> Option<Field> {
        Some(sent(views::account(self).as_object()?, name))
    }

    fn view(&self, _: &Organisation, _: Detail) -> Value {
        views::account(self)
    }
}

impl Listed for Document {
    fn place(&self) -> (Timestamp, &str) {
        (self.updated, &self.id)
    }

    fn field(&self, organisation: &Organisation, name: &str) -> Option<Field> {
        Some(match name {
            "type" => Field::text(&self.kind),
            "status" => Field::text(organisation.status(self)),
            "invoiceid" | "creditnoteid" | "overpaymentid" | "prepaymentid" => Field::text(&self.id),
            "invoicenumber" | "creditnotenumber" => Field::text(&self.number),
            "reference" => Field::text(&self.reference),
            "contact.contactid" => Field::text(&self.contact_id),
            "contact.name" => Field::text(text(&organisation.contacts.get(&self.contact_id)?.fields, "Name")),
            "date" => Field::Day(self.date),
            "duedate" => Field::Day(self.due_date.unwrap_or(self.date)),
            "total" => Field::Cents(self.total),
            "amountdue" | "remainingcredit" => Field::Cents(organisation.open(self)),
            "amountpaid" => Field::Cents(organisation.paid(self)),
            _ => return None,
        })
    }

    fn view(&self, organisation: &Organisation, detail: Detail) -> Value {
        views::document(organisation, self, detail)
    }
}

fn account_field(organisation: &Organisation, id: &str, name: &str) -> Option<Field> {
    organisation.accounts.get(id)?.field(organisation, name)
}

impl Listed for Payment {
    fn place(&self) -> (Timestamp, &str) {
        (self.updated, &self.id)
    }

    fn field(&self, organisation: &Organisation, name: &str) -> Option<Field> {
        let document = || organisation.documents.get(&self.document_id);
        Some(match name.split_once('.').unwrap_or((name, "")) {
            ("invoice", name) => document()?.field(organisation, name)?,
            ("account", name) => account_field(organisation, &self.account_id, name)?,
            ("paymentid", _) => Field::text(&self.id),
            ("paymenttype", _) => Field::text(&views::payment_types(document()?).0),
            ("status", _) => Field::text(if self.is_deleted { "DELETED" } else { "AUTHORISED" }),
            ("reference", _) => Field::text(&self.reference),
            ("date", _) => Field::Day(self.date),
            ("amount", _) => Field::Cents(self.amount),
            _ => return None,
        })
    }

    fn view(&self, organisation: &Organisation, _: Detail) -> Value {
        views::payment(organisation, self)
    }
}

impl Listed for BankTransaction {
    fn place(&self) -> (Timestamp, &str) {
        (self.updated, &self.id)
    }

    fn field(&self, organisation: &Organisation, name: &str) -> Option<Field> {
        Some(match name.split_once('.').unwrap_or((name, "")) {
            ("bankaccount", name) => account_field(organisation, &self.account_id, name)?,
            ("contact", "contactid") => Field::text(self.contact_id.as_deref().unwrap_or_default()),
            ("type", _) => Field::text(&self.kind),
            ("status", _) => Field::text("AUTHORISED"),
            ("reference", _) => Field::text(&self.reference),
            ("date", _) => Field::Day(self.date),
            ("total", _) => Field::Cents(self.total),
            _ => return None,
        })
    }

    fn view(&self, organisation: &Organisation, detail: Detail) -> Value {
        views::transaction(organisation, self, detail)
    }
}

impl Listed for BankTransfer {
    const IS_PAGED: bool = false;

    fn place(&self) -> (Timestamp, &str) {
        (self.updated, &self.id)
    }

    fn field(&self, _: &Organisation, name: &str) -> Option<Field> {
        Some(match name {
            "reference" => Field::text(&self.reference),
            "date" => Field::Day(self.date),
            "amount" => Field::Cents(self.amount),
            _ => return None,
        })
    }

    fn view(&self, organisation: &Organisation, _: Detail) -> Value {
        views::transfer(organisation, self)
    }
}
