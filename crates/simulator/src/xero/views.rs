//! Records as the Accounting API writes them.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde_json::{Map, Value, json};

use super::TENANT_ID;
use crate::books::Books;
use crate::books::xero::Organisation;
use crate::model::xero::{Account, Allocation, BankTransaction, BankTransfer, Contact, Document, Payment, text};

pub fn instant(at: Timestamp) -> String {
    format!("/Date({}+0000)/", at.as_millisecond())
}

fn day(date: Date) -> String {
    instant(Offset::UTC.to_timestamp(date.into()).unwrap_or_default())
}

pub fn dollars(cents: i64) -> f64 {
    cents as f64 / 100.0
}

/// The fields of both, without those that are null.
fn joined(one: Value, other: Value) -> Value {
    let fields =
        [one, other].into_iter().filter_map(|it| if let Value::Object(fields) = it { Some(fields) } else { None });
    fields.flatten().filter(|(_, value)| !value.is_null()).collect::<Map<String, Value>>().into()
}

pub fn organisation(books: &Books) -> Value {
    // One of Xero's examples has a lock date at the organisation's midnight, and not UTC's.
    let locked = books.settings.xero_lock_date.and_then(|date| books.calendar.midnight(date)).map(instant);
    let fixed = json!({
        "OrganisationID": TENANT_ID, "Name": "Simulated Company", "BaseCurrency": "AUD", "CountryCode": "AU",
        "IsDemoCompany": true, "ShortCode": "!Sim01", "Timezone": "AUSEASTERNSTANDARDTIME",
    });
    joined(fixed, json!({ "PeriodLockDate": locked }))
}

pub fn account(account: &Account) -> Value {
    let usual = json!({ "Status": "ACTIVE", "EnablePaymentsToAccount": false });
    let own = json!({ "AccountID": account.id, "UpdatedDateUTC": instant(account.updated) });
    joined(joined(usual, account.fields.clone().into()), own)
}

fn brief_account(organisation: &Organisation, id: &str) -> Value {
    let code = organisation.accounts.get(id).and_then(|account| account.fields.get("Code"));
    joined(json!({ "AccountID": id }), json!({ "Code": code }))
}

pub fn contact(contact: &Contact, is_whole: bool) -> Value {
    let mut fields = contact.fields.clone();
    if !is_whole {
        fields.retain(|name, _| !matches!(name.as_str(), "MergedToContactID" | "ContactPersons"));
    }
    let usual = json!({ "Addresses": [], "Phones": [], "ContactPersons": [], "HasValidationErrors": false });
    joined(joined(usual, fields.into()), json!({ "ContactID": contact.id, "UpdatedDateUTC": instant(contact.updated) }))
}

fn brief_contact(organisation: &Organisation, id: &str) -> Value {
    let name = organisation.contacts.get(id).map_or("", |contact| text(&contact.fields, "Name"));
    json!({ "ContactID": id, "Name": name, "Phones": [], "ContactPersons": [] })
}

pub fn allocation(organisation: &Organisation, allocation: &Allocation) -> Value {
    let number = organisation.documents.get(&allocation.other_id).map(|invoice| &invoice.number);
    json!({
        "AllocationID": allocation.id, "Amount": dollars(allocation.amount), "Date": day(allocation.date),
        "Invoice": { "InvoiceID": allocation.other_id, "InvoiceNumber": number },
    })
}

/// How much of a document a reply has. An array that is left out is empty, as if there were nothing in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Summary,
    WithoutLines,
    Whole,
}

pub fn document(organisation: &Organisation, document: &Document, detail: Detail) -> Value {
    let payment = |it: &Payment| json!({ "PaymentID": it.id, "Date": day(it.date), "Amount": dollars(it.amount), "Reference": it.reference });
    let payments = document.payment_ids.iter().filter_map(|id| organisation.payments.get(id));
    let common = json!({
        format!("{}ID", document.noun()): document.id, "Type": document.kind, "Reference": document.reference,
        "Contact": brief_contact(organisation, &document.contact_id), "Status": organisation.status(document),
        "Date": day(document.date), "DateString": format!("{}T00:00:00", document.date),
        "LineAmountTypes": document.amount_types, "CurrencyCode": document.currency,
        "LineItems": if detail == Detail::Whole { document.lines.as_slice() } else { &[] },
        "Payments": Vec::from_iter(payments.filter(|_| detail > Detail::Summary).map(payment)),
        "SubTotal": dollars(document.total - document.tax), "TotalTax": dollars(document.tax),
        "Total": dollars(document.total), "UpdatedDateUTC": instant(document.updated),
    });
    let open = dollars(organisation.open(document));
    if !document.is_invoice() {
        let allocations = Vec::from_iter(document.allocations.iter().map(|it| allocation(organisation, it)));
        let number = (document.noun() == "CreditNote").then_some(&document.number);
        return joined(
            common,
            json!({ "RemainingCredit": open, "Allocations": allocations, "CreditNoteNumber": number }),
        );
    }
    let credits = |list: &str| -> Vec<Value> {
        let credit = |it: &Allocation| {
            let credit = organisation.documents.get(&it.other_id).filter(|credit| credit.list() == list)?;
            let (id, applied) = (format!("{}ID", credit.noun()), dollars(it.amount));
            Some(
                json!({ id: credit.id, "AppliedAmount": applied, "Date": day(credit.date), "Total": dollars(credit.total) }),
            )
        };
        document.allocations.iter().filter(|_| detail > Detail::Summary).filter_map(credit).collect()
    };
    let own = json!({
        "InvoiceNumber": document.number, "DueDate": document.due_date.map(day),
        "DueDateString": document.due_date.map(|date| format!("{date}T00:00:00")),
        "AmountDue": open, "AmountPaid": dollars(organisation.paid(document)), "AmountCredited": dollars(document.allocated()),
        "CreditNotes": credits("CreditNotes"), "Overpayments": credits("Overpayments"), "Prepayments": credits("Prepayments"),
    });
    joined(common, own)
}

/// A payment's type, and the type that it gives the document that it is on.
pub fn payment_types(document: &Document) -> (String, String) {
    let side = if document.is_sale() { "AR" } else { "AP" };
    match document.noun() {
        "Invoice" => (format!("{}PAYMENT", document.kind), document.kind.clone()),
        "CreditNote" => (format!("{side}CREDITPAYMENT"), document.kind.clone()),
        noun => (format!("{side}{}PAYMENT", noun.to_uppercase()), format!("{side}{}", noun.to_uppercase())),
    }
}

pub fn payment(organisation: &Organisation, payment: &Payment) -> Value {
    let Some(document) = organisation.documents.get(&payment.document_id) else { return Value::Null };
    let (payment_type, kind) = payment_types(document);
    json!({
        "PaymentID": payment.id, "Date": day(payment.date), "Amount": dollars(payment.amount),
        "BankAmount": dollars(payment.amount), "Reference": payment.reference, "PaymentType": payment_type,
        "Status": if payment.is_deleted { "DELETED" } else { "AUTHORISED" }, "IsReconciled": payment.is_reconciled,
        "UpdatedDateUTC": instant(payment.updated), "HasAccount": true, "HasValidationErrors": false,
        "Account": brief_account(organisation, &payment.account_id),
        "Invoice": {
            "Type": kind, "InvoiceID": document.id, "InvoiceNumber": document.number, "CurrencyCode": document.currency,
            "Contact": brief_contact(organisation, &document.contact_id), "Payments": [],
        },
    })
}

pub fn transaction(organisation: &Organisation, it: &BankTransaction, detail: Detail) -> Value {
    let made = |ending: &str| it.part_of.as_ref().filter(|_| it.kind.ends_with(ending));
    let common = json!({
        "BankTransactionID": it.id, "Type": it.kind, "Status": "AUTHORISED", "Reference": it.reference, "Date": day(it.date),
        "BankAccount": brief_account(organisation, &it.account_id), "IsReconciled": false, "CurrencyCode": "AUD",
        "LineItems": if detail == Detail::Whole { it.lines.as_slice() } else { &[] },
        "SubTotal": dollars(it.total - it.tax), "TotalTax": dollars(it.tax), "Total": dollars(it.total),
        "UpdatedDateUTC": instant(it.updated),
    });
    let contact = it.contact_id.as_ref().map(|id| brief_contact(organisation, id));
    joined(
        common,
        json!({ "Contact": contact, "OverpaymentID": made("OVERPAYMENT"), "PrepaymentID": made("PREPAYMENT") }),
    )
}

pub fn transfer(organisation: &Organisation, it: &BankTransfer) -> Value {
    json!({
        "BankTransferID": it.id, "Date": day(it.date), "Amount": dollars(it.amount), "Reference": it.reference,
        "FromBankAccount": brief_account(organisation, &it.from_id), "ToBankAccount": brief_account(organisation, &it.to_id),
        "Status": "AUTHORISED", "CreatedDateUTC": instant(it.updated),
    })
}

/// What Xero sends to a client that has not asked for JSON.
pub fn xml(name: &str, value: &Value) -> String {
    let inner = match value {
        Value::Object(fields) => fields.iter().map(|(name, value)| xml(name, value)).collect(),
        Value::Array(items) => items.iter().map(|item| xml(name.trim_end_matches('s'), item)).collect(),
        Value::String(text) => html_escape::encode_text(text).into_owned(),
        other => other.to_string(),
    };
    format!("<{name}>{inner}</{name}>")
}

/// A one-page PDF with an invoice's number and amounts.
pub fn pdf(organisation: &Organisation, invoice: &Document) -> Vec<u8> {
    let number = invoice.number.replace(|it: char| !it.is_ascii_alphanumeric() && it != '-', " ");
    let (total, due) = (dollars(invoice.total), dollars(organisation.open(invoice)));
    let text = format!("BT /F 14 Tf 60 780 Td (Simulated invoice {number}: total {total:.2}, due {due:.2}) Tj ET");
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".to_owned(),
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>".to_owned(),
        format!("<</Length {}>>\nstream\n{text}\nendstream", text.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".to_owned(),
    ];
    let (mut file, mut index) = ("%PDF-1.4\n".to_owned(), "xref\n0 6\n0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{index}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len()).into_bytes()
}
