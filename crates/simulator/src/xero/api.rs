//! The routes of the Accounting API, apart from who may call them.

use serde_json::{Value, json};

use super::lists::{Listed, list};
use super::request::{Answer, Call, Refusal, ensure};
use super::views::{self, Detail};
use super::{banking, contacts, documents};
use crate::books::Books;
use crate::model::xero::{Document, new_guid, text};

const LISTS: [&str; 10] = [
    "Accounts",
    "BankTransactions",
    "BankTransfers",
    "Contacts",
    "CreditNotes",
    "Invoices",
    "Organisation",
    "Overpayments",
    "Payments",
    "Prepayments",
];

/// The list that a call is about, as Xero spells it.
pub fn list_of(call: &Call) -> Answer<&'static str> {
    let first = call.path.first().map_or("", String::as_str);
    LISTS.into_iter().find(|list| list.eq_ignore_ascii_case(first)).ok_or(Refusal::NotFound)
}

pub fn answer(books: &mut Books, call: &Call) -> Answer {
    let name = list_of(call)?;
    let rest: Vec<&str> = call.path.iter().skip(1).map(String::as_str).collect();
    let mut reply = match (call.method.as_str(), name, rest.as_slice()) {
        ("GET", "Organisation", []) => json!({ "Organisations": [views::organisation(books)] }),
        ("GET", _, []) => read_list(books, call, name)?,
        ("GET", _, [id]) => json!({ name: [read_one(books, name, id)?] }),
        ("GET", "Invoices", [id, "OnlineInvoice"]) => {
            let invoice = document(books, name, id)?;
            ensure(invoice.status != "DRAFT", "A draft invoice has no online link")?;
            let base = books.own_url.as_deref().unwrap_or("http://localhost");
            json!({ "OnlineInvoices": [{ "OnlineInvoiceUrl": format!("{base}/xero/invoices/{}", invoice.id) }] })
        }
        ("GET", _, [id, "History"]) => history(document(books, name, id)?),
        ("PUT" | "POST", _, [id, "History"]) => {
            let id = document(books, name, id)?.id.clone();
            each(call, "HistoryRecords", |item| documents::add_note(books, &id, item).map(|()| item.clone()))?;
            history(document(books, name, &id)?)
        }
        ("PUT", _, [id, "Allocations"]) => {
            let id = document(books, name, id)?.id.clone();
            each(call, "Allocations", |item| documents::allocate(books, &id, item))?
        }
        ("DELETE", _, [id, "Allocations", allocation_id]) => {
            documents::unallocate(books, &document(books, name, id)?.id.clone(), allocation_id)?
        }
        ("PUT" | "POST", _, [] | [_]) => each(call, name, |item| {
            let may_update = call.method == "POST";
            let id = save(books, name, rest.first().copied(), item, may_update)?;
            read_one(books, name, &id)
        })?,
        _ => return Err(Refusal::NotFound),
    };
    if let Some(fields) = reply.as_object_mut().filter(|_| call.method != "DELETE") {
        let at = format!("/Date({})/", books.now.as_millisecond());
        let envelope =
            [("Id", new_guid()), ("Status", "OK".into()), ("ProviderName", "Simulator".into()), ("DateTimeUTC", at)];
        fields.extend(envelope.map(|(name, value)| (name.to_owned(), value.into())));
    }
    Ok(reply)
}

/// A document of one list, by its id or an invoice's number.
pub fn document<'a>(books: &'a Books, list: &str, id: &str) -> Answer<&'a Document> {
    let found = books.xero.documents.get(id).or_else(|| books.xero.invoice_numbered(id));
    found.filter(|document| document.list() == list).ok_or(Refusal::NotFound)
}

fn history(document: &Document) -> Value {
    let notes = document.notes.iter().map(|(at, details)| {
        json!({ "Changes": "Note", "DateUTC": views::instant(*at), "User": "System Generated", "Details": details })
    });
    json!({ "HistoryRecords": Vec::from_iter(notes) })
}

fn read_list(books: &Books, call: &Call, name: &str) -> Answer {
    let xero = &books.xero;
    match name {
        "Accounts" => list(xero, call, name, xero.accounts.iter()),
        "BankTransactions" => list(xero, call, name, xero.transactions.iter()),
        "BankTransfers" => list(xero, call, name, xero.transfers.iter()),
        "Payments" => list(xero, call, name, xero.payments.iter()),
        "Contacts" => {
            let has_archived = call.is_set("includearchived");
            list(
                xero,
                call,
                name,
                xero.contacts.iter().filter(|it| has_archived || text(&it.fields, "ContactStatus") == "ACTIVE"),
            )
        }
        _ => list(xero, call, name, xero.documents.iter().filter(|document| document.list() == name)),
    }
}

fn read_one(books: &Books, name: &str, id: &str) -> Answer {
    let xero = &books.xero;
    let found = match name {
        "Accounts" => xero.accounts.get(id).map(|it| it.view(xero, Detail::Whole)),
        "BankTransactions" => xero.transactions.get(id).map(|it| it.view(xero, Detail::Whole)),
        "BankTransfers" => xero.transfers.get(id).map(|it| it.view(xero, Detail::Whole)),
        "Payments" => xero.payments.get(id).map(|it| it.view(xero, Detail::Whole)),
        "Contacts" => xero.contacts.get(id).map(|it| it.view(xero, Detail::Whole)),
        _ => Some(document(books, name, id)?.view(xero, Detail::Whole)),
    };
    found.ok_or(Refusal::NotFound)
}

/// Creates or changes one record, and gives its id. `id` is the one in the path.
fn save(books: &mut Books, name: &str, id: Option<&str>, item: &Value, may_update: bool) -> Answer<String> {
    let id = id.or(item[format!("{}ID", name.trim_end_matches('s'))].as_str()).filter(|_| may_update);
    match (name, id) {
        ("Contacts", _) => contacts::save(books, id, item, may_update),
        ("Invoices" | "CreditNotes", _) => documents::save(books, name, id, item, may_update),
        ("Accounts", _) => banking::save_account(books, id, item),
        ("Payments", None) => banking::pay(books, item),
        ("Payments", Some(id)) => banking::delete_payment(books, id, item),
        ("BankTransactions", None) => banking::transact(books, item),
        ("BankTransfers", None) => banking::transfer(books, item),
        _ => Err(Refusal::NotFound),
    }
}

/// Handles each item of a body, which may also be one bare item. With `summarizeErrors=false` a refused one is a 200.
fn each(call: &Call, name: &str, mut handle: impl FnMut(&Value) -> Answer) -> Answer {
    ensure(call.body.is_object(), "The request has no readable body")?;
    let items = call.body.get(name).and_then(Value::as_array).map_or(std::slice::from_ref(&call.body), Vec::as_slice);
    let is_itemised = call.query.get("summarizeerrors").is_some_and(|value| value.eq_ignore_ascii_case("false"));
    let mut replies: Vec<Value> = Vec::new();
    for item in items {
        let (mut reply, status, problems) = match handle(item) {
            Ok(reply) => (reply, "OK", Vec::new()),
            Err(Refusal::Invalid(message)) if is_itemised => {
                (item.clone(), "ERROR", vec![json!({ "Message": message })])
            }
            Err(refusal) => return Err(refusal),
        };
        if let Some(fields) = reply.as_object_mut().filter(|_| is_itemised) {
            fields.insert("StatusAttributeString".to_owned(), status.into());
            fields.insert("ValidationErrors".to_owned(), problems.into());
        }
        replies.push(reply);
    }
    Ok(json!({ name: replies }))
}
