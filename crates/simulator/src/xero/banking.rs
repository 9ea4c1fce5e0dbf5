//! Accounts, payments, bank transactions and transfers.

use serde_json::Value;

use super::request::{Answer, Refusal, amount, date, ensure, invalid};
use super::{contacts, documents};
use crate::books::Books;
use crate::model::xero::{Account, BankTransaction, BankTransfer, Document, Payment, Record, new_guid, text};

const LONGEST_CODE: usize = 10;

pub fn save_account(books: &mut Books, id: Option<&str>, item: &Value) -> Answer<String> {
    let mut account = match id {
        Some(id) => books.xero.accounts.get(id).cloned().ok_or(Refusal::NotFound)?,
        None => Account { id: new_guid(), ..Account::default() },
    };
    account.fields.extend(item.as_object().cloned().unwrap_or_default());
    let field = |name: &str| text(&account.fields, name);
    ensure(!field("Name").is_empty() && !field("Type").is_empty(), "An account needs a Name and a Type")?;
    let needed = if field("Type") == "BANK" { "BankAccountNumber" } else { "Code" };
    ensure(!field(needed).is_empty(), &format!("The {needed} must be specified"))?;
    ensure(field("Code").len() <= LONGEST_CODE, "The Code must not be more than 10 characters long")?;
    for name in ["Code", "Name"] {
        let is_twin =
            |other: &Account| other.id != account.id && text(&other.fields, name).eq_ignore_ascii_case(field(name));
        ensure(
            field(name).is_empty() || !books.xero.accounts.iter().any(is_twin),
            &format!("Please enter a unique {name}."),
        )?;
    }
    let id = account.id.clone();
    books.xero.put(Record::Account(Account { updated: books.now, ..account }));
    Ok(id)
}

/// The id of the active account that is named by its id or its code. Only a payment may go into one that is no bank's.
fn account(books: &Books, named: &Value, is_for_payment: bool) -> Answer<String> {
    let is_it = |it: &&Account| named["AccountID"] == *it.id || named["Code"] == text(&it.fields, "Code");
    let found = books.xero.accounts.iter().find(is_it).filter(|it| text(&it.fields, "Status") != "ARCHIVED");
    let Some(Account { id, fields, .. }) = found else { return invalid("Account could not be found") };
    let takes_payments = is_for_payment && fields.get("EnablePaymentsToAccount") == Some(&Value::Bool(true));
    ensure(text(fields, "Type") == "BANK" || takes_payments, "Account type is invalid for making a payment to/from")?;
    Ok(id.clone())
}

fn reference(item: &Value) -> String {
    item["Reference"].as_str().unwrap_or_default().to_owned()
}

/// Pays an invoice, or refunds a credit.
pub fn pay(books: &mut Books, item: &Value) -> Answer<String> {
    let by_id = ["Invoice", "CreditNote", "Overpayment", "Prepayment"].into_iter().find_map(|noun| {
        books
            .xero
            .documents
            .get(item.pointer(&format!("/{noun}/{noun}ID"))?.as_str()?)
            .filter(|document| document.noun() == noun)
    });
    let by_number = || books.xero.invoice_numbered(item.pointer("/Invoice/InvoiceNumber")?.as_str()?);
    let Some(mut document) = by_id.or_else(by_number).cloned() else { return invalid("Invoice could not be found") };
    let (amount, date) = (amount(item)?, date(&item["Date"])?.unwrap_or(books.today()));
    ensure(books.xero.status(&document) == "AUTHORISED", "Payments can only be made against Authorised documents")?;
    ensure(amount <= books.xero.open(&document), "Payment amount exceeds the amount outstanding on this document")?;
    books.check_unlocked(date)?;
    let (id, account_id) = (new_guid(), account(books, &item["Account"], true)?);
    books.xero.put(Record::Payment(Payment {
        id: id.clone(),
        document_id: document.id.clone(),
        account_id,
        date,
        amount,
        reference: reference(item),
        is_deleted: false,
        is_reconciled: item["IsReconciled"] == true,
        updated: books.now,
    }));
    document.payment_ids.push(id.clone());
    books.save_document(document, true);
    books.raise_xero_event("PAYMENT", "CREATE", &id);
    Ok(id)
}

pub fn delete_payment(books: &mut Books, id: &str, item: &Value) -> Answer<String> {
    let payment = books.xero.payments.get(id).cloned().ok_or(Refusal::NotFound)?;
    let has_more =
        item.as_object().is_some_and(|fields| fields.keys().any(|name| name != "Status" && name != "PaymentID"));
    ensure(item["Status"] == "DELETED" && !has_more, "A payment cannot be edited. Send only a Status of DELETED.")?;
    ensure(!payment.is_deleted, "The payment has already been deleted")?;
    ensure(!payment.is_reconciled, "The payment has been reconciled, and cannot be deleted")?;
    books.check_unlocked(payment.date)?;
    let mut document = books.xero.documents.get(&payment.document_id).cloned().ok_or(Refusal::NotFound)?;
    document.payment_ids.retain(|other| other != id);
    books.xero.put(Record::Payment(Payment { is_deleted: true, updated: books.now, ..payment }));
    books.save_document(document, !books.settings.xero_hides_changes);
    books.raise_xero_event("PAYMENT", "UPDATE", id);
    Ok(id.to_owned())
}

/// Spends or receives money. An overpayment or a prepayment makes a document too.
pub fn transact(books: &mut Books, item: &Value) -> Answer<String> {
    let kind = item["Type"].as_str().unwrap_or_default().to_owned();
    let (direction, credit) = kind.split_once('-').unwrap_or((&kind, ""));
    let is_known = matches!(direction, "SPEND" | "RECEIVE") && matches!(credit, "" | "OVERPAYMENT" | "PREPAYMENT");
    ensure(is_known, "The Type is not one that can be created")?;
    let (account_id, date) =
        (account(books, &item["BankAccount"], false)?, date(&item["Date"])?.unwrap_or(books.today()));
    let amount_types = item["LineAmountTypes"].as_str().unwrap_or("Inclusive").to_owned();
    let lines = item["LineItems"].as_array().map_or(&[][..], Vec::as_slice);
    let (lines, total, tax) = documents::price(books, lines, &amount_types)?;
    ensure(total > 0, "The total must be greater than zero")?;
    books.check_unlocked(date)?;
    let (id, contact_id) = (new_guid(), contacts::find_or_add(books, &item["Contact"])?);
    // Xero's specification says that only a plain transaction keeps its reference.
    let (part_of, reference) =
        if credit.is_empty() { (None, reference(item)) } else { (Some(new_guid()), String::new()) };
    if let Some(id) = part_of.clone() {
        let (kind, contact_id, lines) = (kind.clone(), contact_id.clone(), lines.clone());
        let (status, currency) = ("AUTHORISED".to_owned(), "AUD".to_owned());
        let credit = Document {
            id,
            kind,
            contact_id,
            date,
            status,
            currency,
            amount_types,
            lines,
            total,
            tax,
            ..Document::default()
        };
        books.save_document(credit, true);
    }
    let (contact_id, updated) = (Some(contact_id), books.now);
    let transaction = BankTransaction {
        id: id.clone(),
        kind,
        account_id,
        contact_id,
        date,
        reference,
        lines,
        total,
        tax,
        part_of,
        updated,
    };
    books.xero.put(Record::BankTransaction(transaction));
    Ok(id)
}

pub fn transfer(books: &mut Books, item: &Value) -> Answer<String> {
    let (from_id, to_id) =
        (account(books, &item["FromBankAccount"], false)?, account(books, &item["ToBankAccount"], false)?);
    let (amount, date) = (amount(item)?, date(&item["Date"])?.unwrap_or(books.today()));
    ensure(from_id != to_id, "A transfer needs two different accounts")?;
    books.check_unlocked(date)?;
    let (id, reference, updated) = (new_guid(), reference(item), books.now);
    for (kind, account_id) in [("SPEND-TRANSFER", &from_id), ("RECEIVE-TRANSFER", &to_id)] {
        books.xero.put(Record::BankTransaction(BankTransaction {
            id: new_guid(),
            kind: kind.to_owned(),
            account_id: account_id.clone(),
            date,
            reference: reference.clone(),
            total: amount,
            part_of: Some(id.clone()),
            updated,
            ..BankTransaction::default()
        }));
    }
    books.xero.put(Record::BankTransfer(BankTransfer {
        id: id.clone(),
        from_id,
        to_id,
        date,
        amount,
        reference,
        updated,
    }));
    Ok(id)
}
