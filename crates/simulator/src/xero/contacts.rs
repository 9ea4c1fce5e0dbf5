//! Saving and merging contacts.

use serde_json::Value;

use super::request::{Answer, Refusal, ensure};
use crate::books::Books;
use crate::model::xero::{Contact, Document, Record, new_guid, text};

const FIELDS: [&str; 11] = [
    "Name",
    "FirstName",
    "LastName",
    "EmailAddress",
    "ContactNumber",
    "AccountNumber",
    "ContactStatus",
    "ContactPersons",
    "Phones",
    "Addresses",
    "TaxNumber",
];

/// With `may_update`, a name that is in use changes that contact. Otherwise it is refused.
pub fn save(books: &mut Books, id: Option<&str>, item: &Value, may_update: bool) -> Answer<String> {
    let namesake = |name: &str| books.xero.contact_named(name).filter(|_| !name.is_empty());
    let old = match id {
        Some(id) => Some(books.xero.contacts.get(id).ok_or(Refusal::NotFound)?),
        None => namesake(item["Name"].as_str().unwrap_or_default()).filter(|_| may_update),
    };
    let mut contact = old.cloned().unwrap_or_else(|| Contact { id: new_guid(), ..Contact::default() });
    contact.fields.entry("ContactStatus").or_insert_with(|| "ACTIVE".into());
    contact.fields.extend(FIELDS.iter().filter_map(|&name| Some((name.to_owned(), item.get(name)?.clone()))));
    let name = text(&contact.fields, "Name");
    ensure(!name.trim().is_empty(), "The contact name must be specified")?;
    ensure(
        namesake(name).is_none_or(|other| other.id == contact.id),
        &format!(
            "The contact name {name} is already assigned to another contact. The contact name must be unique across all active contacts."
        ),
    )?;
    let (id, event) = (contact.id.clone(), if old.is_some() { "UPDATE" } else { "CREATE" });
    books.xero.put(Record::Contact(Contact { updated: books.now, ..contact }));
    books.raise_xero_event("CONTACT", event, &id);
    Ok(id)
}

/// The contact that a document names, by id or by name. A new name makes a contact.
pub fn find_or_add(books: &mut Books, named: &Value) -> Answer<String> {
    match (named["ContactID"].as_str(), named["Name"].as_str()) {
        (Some(id), _) => {
            ensure(books.xero.contacts.get(id).is_some(), "The contact could not be found").map(|()| id.to_owned())
        }
        (None, Some(_)) => save(books, None, named, true),
        (None, None) => Err(Refusal::Invalid("A Contact must be specified for this type of transaction".to_owned())),
    }
}

/// Archives one contact, and gives its documents to another.
pub fn merge(books: &mut Books, from_id: &str, into_id: &str) -> Answer<()> {
    ensure(
        from_id != into_id && books.xero.contacts.get(into_id).is_some(),
        "There is no other contact to merge into",
    )?;
    let mut contact = books.xero.contacts.get(from_id).cloned().ok_or(Refusal::NotFound)?;
    contact.fields.insert("ContactStatus".to_owned(), "ARCHIVED".into());
    contact.fields.insert("MergedToContactID".to_owned(), into_id.into());
    let is_shown = !books.settings.xero_hides_changes;
    contact.updated = if is_shown { books.now } else { contact.updated };
    books.xero.put(Record::Contact(contact));
    books.raise_xero_event("CONTACT", "UPDATE", from_id);
    let theirs: Vec<Document> = books.xero.documents.iter().filter(|it| it.contact_id == from_id).cloned().collect();
    for document in theirs {
        books.save_document(Document { contact_id: into_id.to_owned(), ..document }, is_shown);
    }
    Ok(())
}
