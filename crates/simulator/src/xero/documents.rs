//! Saving invoices and credit notes, allocating credit, and notes.

use jiff::civil::Date;
use serde_json::{Value, json};

use super::request::{Answer, Refusal, amount, date, ensure, invalid, number, to_cents};
use super::{contacts, views};
use crate::books::Books;
use crate::model::xero::{Allocation, Document, Record, new_guid, text};

const LONGEST_NOTE: usize = 2500;

impl Books {
    /// Saves a document, and raises its event. `is_shown` moves its `UpdatedDateUTC`.
    pub(super) fn save_document(&mut self, document: Document, is_shown: bool) {
        let event = if self.xero.documents.get(&document.id).is_some() { "UPDATE" } else { "CREATE" };
        let categories = ["INVOICE", "CREDITNOTE", "OVERPAYMENT", "PREPAYMENT"];
        let category = categories.into_iter().find(|it| it.eq_ignore_ascii_case(document.noun())).unwrap_or_default();
        self.raise_xero_event(category, event, &document.id);
        self.xero.put(Record::Document(Document {
            updated: if is_shown { self.now } else { document.updated },
            ..document
        }));
    }

    pub(super) fn check_unlocked(&self, date: Date) -> Answer<()> {
        match self.settings.xero_lock_date.filter(|locked| date <= *locked) {
            Some(locked) => {
                invalid(&format!("The document date cannot be before the period lock date, currently set to {locked}"))
            }
            None => Ok(()),
        }
    }
}

/// Lines with their amounts and GST filled in, their total, and the GST in that.
pub fn price(books: &Books, lines: &[Value], amount_types: &str) -> Answer<(Vec<Value>, i64, i64)> {
    let (mut priced, mut total, mut all_tax) = (Vec::<Value>::new(), 0, 0);
    for line in lines {
        let (code, quantity) = (line["AccountCode"].as_str(), number(&line["Quantity"]).unwrap_or(1.0));
        let account = books.xero.accounts.iter().find(|account| Some(text(&account.fields, "Code")) == code);
        ensure(code.is_none() || account.is_some(), "The account code is not a valid code for this document.")?;
        let dollars = number(&line["UnitAmount"]).map(|each| each * quantity).or(number(&line["LineAmount"]));
        let cents = to_cents(dollars.filter(|dollars| dollars.abs() < 1e12).unwrap_or_default());
        let tax_type = line["TaxType"].as_str().or(account.map(|account| text(&account.fields, "TaxType")));
        let tax = match (amount_types, number(&line["TaxAmount"])) {
            ("NoTax", _) => 0,
            (_, Some(given)) => to_cents(given),
            _ if !matches!(tax_type, Some("OUTPUT" | "INPUT")) => 0,
            ("Inclusive", _) => to_cents(views::dollars(cents) / 11.0),
            _ => to_cents(views::dollars(cents) / 10.0),
        };
        (total, all_tax) = (total + cents + if amount_types == "Exclusive" { tax } else { 0 }, all_tax + tax);
        let mut fields = line.as_object().cloned().unwrap_or_default();
        fields.insert("LineAmount".to_owned(), json!(views::dollars(cents)));
        fields.insert("TaxAmount".to_owned(), json!(views::dollars(tax)));
        priced.push(fields.into());
    }
    Ok((priced, total, all_tax))
}

/// Creates or changes an invoice or a credit note. With `may_update`, a number that is in use changes that invoice.
pub fn save(books: &mut Books, list: &str, id: Option<&str>, item: &Value, may_update: bool) -> Answer<String> {
    let (is_invoice, given) = (list == "Invoices", |name: &str| item[name].as_str().map(str::to_owned));
    let number = given(if is_invoice { "InvoiceNumber" } else { "CreditNoteNumber" });
    let old = match (id, &number) {
        (Some(id), _) => Some(super::api::document(books, list, id)?.clone()),
        (None, Some(number)) if may_update && is_invoice => books.xero.invoice_numbered(number).cloned(),
        (None, _) => None,
    };
    let mut new = old.clone().unwrap_or_else(|| Document {
        id: new_guid(),
        kind: given("Type").unwrap_or_default(),
        number: format!("{}-{:04}", if is_invoice { "INV" } else { "CN" }, books.xero.documents.iter().len() + 1),
        date: books.today(),
        status: "DRAFT".to_owned(),
        currency: given("CurrencyCode").unwrap_or_else(|| "AUD".to_owned()),
        amount_types: "Exclusive".to_owned(),
        ..Document::default()
    });
    let kinds = if is_invoice { ["ACCREC", "ACCPAY"] } else { ["ACCRECCREDIT", "ACCPAYCREDIT"] };
    ensure(kinds.contains(&new.kind.as_str()), "The Type must be specified")?;
    new.number = number.unwrap_or(new.number);
    new.reference = given("Reference").unwrap_or(new.reference);
    // A document that was read and sent back says PAID.
    new.status = given("Status").filter(|status| status != "PAID" || old.is_none()).unwrap_or(new.status);
    new.amount_types = given("LineAmountTypes").unwrap_or(new.amount_types);
    (new.date, new.due_date) = (date(&item["Date"])?.unwrap_or(new.date), date(&item["DueDate"])?.or(new.due_date));
    if let Some(lines) = item["LineItems"].as_array().filter(|lines| !lines.is_empty()) {
        (new.lines, new.total, new.tax) = price(books, lines, &new.amount_types)?;
    }
    check(books, old.as_ref(), &new, item)?;
    if old.is_none() || item["Contact"].is_object() {
        new.contact_id = contacts::find_or_add(books, &item["Contact"])?;
    }
    // A new due date on an invoice that is part paid makes no journal.
    let is_unjournalled =
        |old: &Document| !old.payment_ids.is_empty() && Document { due_date: new.due_date, ..old.clone() } == new;
    let (id, is_shown) = (new.id.clone(), !old.as_ref().is_some_and(is_unjournalled));
    books.save_document(new, is_shown);
    Ok(id)
}

fn check(books: &Books, old: Option<&Document>, new: &Document, item: &Value) -> Answer<()> {
    let statuses: &[&str] = match old.map(|old| old.status.as_str()) {
        None => &["DRAFT", "SUBMITTED", "AUTHORISED"],
        Some("DRAFT" | "SUBMITTED") => &["DRAFT", "SUBMITTED", "AUTHORISED", "DELETED"],
        Some("AUTHORISED") => &["AUTHORISED", "VOIDED"],
        Some(_) => &[],
    };
    ensure(statuses.contains(&new.status.as_str()), "Invoice not of valid status for modification")?;
    let twin = books.xero.invoice_numbered(&new.number).filter(|twin| twin.id != new.id && new.kind == "ACCREC");
    ensure(twin.is_none(), "Invoice # must be unique.")?;
    if new.status == "AUTHORISED" {
        ensure(
            !new.lines.is_empty() && new.total >= 0,
            "At least one line item must be specified, and the total cannot be negative",
        )?;
        ensure(new.due_date.is_some() || !new.is_invoice(), "The document DueDate field must be specified.")?;
    }
    if let Some(old) = old.filter(|old| !old.payment_ids.is_empty() || !old.allocations.is_empty()) {
        let is_readdressed =
            item.pointer("/Contact/ContactID").and_then(Value::as_str).is_some_and(|id| id != old.contact_id);
        let is_same = (old.total, old.date, &old.status) == (new.total, new.date, &new.status);
        let message = "This document cannot be edited as it has a payment or credit note allocated to it.";
        ensure(is_same && (old.allocations.is_empty() || !is_readdressed), message)?;
    }
    let mut posted = old.into_iter().chain([new]).filter(|document| document.status == "AUTHORISED");
    posted.try_for_each(|document| books.check_unlocked(document.date))
}

pub fn allocate(books: &mut Books, credit_id: &str, item: &Value) -> Answer {
    let find = |id: &str| books.xero.documents.get(id).cloned();
    let mut credit = find(credit_id).filter(|credit| !credit.is_invoice()).ok_or(Refusal::NotFound)?;
    let invoice =
        item.pointer("/Invoice/InvoiceID").and_then(Value::as_str).and_then(find).filter(Document::is_invoice);
    let Some(mut invoice) = invoice else { return invalid("The invoice could not be found") };
    let (amount, date) = (amount(item)?, date(&item["Date"])?.unwrap_or(books.today()));
    ensure(credit.contact_id == invoice.contact_id, "The credit and the invoice must have the same contact")?;
    let has_room = |it: &Document| it.status == "AUTHORISED" && amount <= books.xero.open(it);
    ensure(has_room(&credit) && has_room(&invoice), "The amount being allocated exceeds the amount outstanding")?;
    books.check_unlocked(date)?;
    let allocation = Allocation { id: new_guid(), other_id: invoice.id.clone(), date, amount };
    invoice.allocations.push(Allocation { other_id: credit.id.clone(), ..allocation.clone() });
    credit.allocations.push(allocation.clone());
    for document in [credit, invoice] {
        books.save_document(document, !books.settings.xero_hides_changes);
    }
    Ok(views::allocation(&books.xero, &allocation))
}

pub fn unallocate(books: &mut Books, credit_id: &str, id: &str) -> Answer {
    let allocations = books.xero.documents.get(credit_id).map_or(&[][..], |credit| &credit.allocations);
    let allocation = allocations.iter().find(|allocation| allocation.id == id).cloned().ok_or(Refusal::NotFound)?;
    books.check_unlocked(allocation.date)?;
    for document_id in [credit_id, &allocation.other_id] {
        let mut document = books.xero.documents.get(document_id).cloned().ok_or(Refusal::NotFound)?;
        document.allocations.retain(|allocation| allocation.id != id);
        books.save_document(document, !books.settings.xero_hides_changes);
    }
    let mut reply = views::allocation(&books.xero, &allocation);
    reply.as_object_mut().map(|fields| fields.insert("IsDeleted".to_owned(), true.into()));
    Ok(reply)
}

pub fn add_note(books: &mut Books, id: &str, item: &Value) -> Answer<()> {
    let (details, now) = (item["Details"].as_str().unwrap_or_default(), books.now);
    ensure((1..=LONGEST_NOTE).contains(&details.chars().count()), "A note must have 1 to 2500 characters")?;
    books.xero.documents.edit(id).ok_or(Refusal::NotFound)?.notes.push((now, details.to_owned()));
    Ok(())
}
