//! Makes changes in Xero, and finds those that were made already.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use settlemate_domain::Cents;
use settlemate_domain::accounting::{AccountClass, Action, ChartAccount, PostingAccounts, RecordKind, Write};

use super::Session;
use super::reading::{documents_of, page_of, path};
use super::wire::{Account, Movement, Problem, Reply, line, listed};
use crate::accounting::{AccountingError, Result, Trace};

const LONGEST_NOTE: usize = 2500;

fn dollars(amount: Cents) -> f64 {
    amount.0.abs() as f64 / 100.0
}

/// A filter on one field. A reference of ours has no quotation mark to escape.
fn having(field: &str, text: &str) -> [(&'static str, String); 1] {
    [("where", format!("{field}==\"{}\"", text.replace(['"', '\\'], "")))]
}

fn shown_on(kind: RecordKind, id: &str) -> Trace {
    Trace { id: id.to_owned(), shown_on: Some((kind, id.to_owned())) }
}

pub(super) async fn add_account(session: &Session, name: &str, class: AccountClass) -> Result<ChartAccount> {
    let account = match class {
        // A transfer needs a bank account at each end, and a bank account needs a number.
        AccountClass::Bank | AccountClass::TakesPayments => {
            json!({ "Name": name, "Code": "SMCLEAR", "Type": "BANK", "BankAccountNumber": "000000000" })
        }
        AccountClass::Expense => json!({ "Name": name, "Code": "SMFEES", "Type": "EXPENSE" }),
        AccountClass::Revenue => json!({ "Name": name, "Code": "SMREFUND", "Type": "REVENUE" }),
    };
    let reply: Reply = session.json(session.request(Method::PUT, &["Accounts"])?.json(&account)).await?;
    listed(reply.accounts.into_iter().flatten().find_map(Account::read))
}

pub(super) async fn find(session: &Session, write: &Write) -> Result<Vec<Trace>> {
    let by_reference = having("Reference", &write.reference);
    let payments = || page_of(session, "Payments", 1).map(|request| request.query(&by_reference));
    let (kind, contact_id) = match &write.action {
        Action::Overpay { contact_id } => (RecordKind::Overpayment, contact_id),
        Action::Credit { contact_id } => (RecordKind::CreditNote, contact_id),
        Action::Bill { contact_id, .. } => (RecordKind::Invoice, contact_id),
        Action::Pay { .. } | Action::Refund { .. } => return movements(session, write, payments()?).await,
        Action::Fees => {
            return movements(session, write, page_of(session, "BankTransactions", 1)?.query(&by_reference)).await;
        }
        Action::Transfer => {
            let day = write.date.strftime("Date==DateTime(%Y,%m,%d)").to_string();
            let request = session.request(Method::GET, &["BankTransfers"])?.query(&[("where", day)]);
            return movements(session, write, request).await;
        }
        Action::AddContact { .. } => {
            let request = page_of(session, "Contacts", 1)?.query(&having("ContactNumber", &write.reference));
            let contacts = listed(session.json::<Reply>(request).await?.contacts)?;
            return Ok(contacts.iter().map(|contact| shown_on(RecordKind::Contact, &contact.id)).collect());
        }
        Action::Note { invoice_id, text } => {
            let reply: Reply =
                session.json(session.request(Method::GET, &["Invoices", invoice_id, "History"])?).await?;
            let same = reply.history_records.iter().filter(|it| it.details.as_ref() == Some(text));
            return Ok(same.map(|_| Trace { id: invoice_id.clone(), shown_on: None }).collect());
        }
        // These make nothing, and doing one twice does no harm.
        Action::DeletePayment { .. } | Action::Unallocate { .. } | Action::Void { .. } => return Ok(Vec::new()),
    };
    let documents = documents_of(session, kind, std::slice::from_ref(contact_id)).await?;
    let ours = documents.iter().filter(|document| document.reference == write.reference && !document.is_void());
    let mut found: Vec<Trace> = ours.map(|document| shown_on(kind, &document.id)).collect();
    // What looks like an excess may be on an invoice that has not been read since.
    if kind == RecordKind::Overpayment {
        found.extend(movements(session, write, payments()?).await?);
    }
    Ok(found)
}

async fn movements(session: &Session, write: &Write, request: RequestBuilder) -> Result<Vec<Trace>> {
    let found = listed(session.json::<Reply>(request).await?.movements)?;
    let is_its_kind = |it: &Movement| {
        write.action != Action::Fees || it.kind.as_deref().is_some_and(|kind| !kind.ends_with("TRANSFER"))
    };
    let ours = found.iter().filter(|it| !it.is_deleted() && it.reference() == write.reference && is_its_kind(it));
    Ok(ours.map(|it| Trace { id: it.id.clone(), shown_on: it.document() }).collect())
}

/// The method, path and body of a write.
fn request_for<'a>(write: &'a Write, accounts: &PostingAccounts) -> Result<(Method, Vec<&'a str>, Value)> {
    let Write { action, amount, date, reference } = write;
    let chosen = |account: &'_ Option<ChartAccount>| {
        account.clone().ok_or_else(|| AccountingError::Refused("No account has been chosen for it".to_owned()))
    };
    let by_id = |account: &Option<ChartAccount>| chosen(account).map(|account| json!({ "AccountID": account.id }));
    let lines = |account: &Option<ChartAccount>| {
        let code = chosen(account)?.code;
        Ok::<Value, AccountingError>(
            json!([{ "Description": reference, "Quantity": 1, "UnitAmount": dollars(*amount), "AccountCode": code }]),
        )
    };
    let create = |list: &'a str, mut record: Value| {
        if let Some(fields) = record.as_object_mut() {
            fields.extend([("Date".to_owned(), json!(date)), ("Reference".to_owned(), json!(reference))]);
        }
        (Method::PUT, vec![list], json!({ list: [record] }))
    };
    let pay = |field: &str, id: &str| {
        let (account, id_field) = (by_id(&accounts.clearing)?, format!("{field}ID"));
        Ok(create("Payments", json!({ field: { id_field: id }, "Account": account, "Amount": dollars(*amount) })))
    };
    let singular = |kind: RecordKind| path(kind).trim_end_matches('s');
    Ok(match action {
        Action::AddContact { name, email } => {
            let email = email.as_deref().unwrap_or_default();
            let contact = json!({ "Name": name, "EmailAddress": email, "ContactNumber": reference });
            (Method::PUT, vec!["Contacts"], json!({ "Contacts": [contact] }))
        }
        Action::Pay { invoice_id } => return pay("Invoice", invoice_id),
        Action::Refund { kind, document_id } => return pay(singular(*kind), document_id),
        Action::Overpay { contact_id } => create(
            "BankTransactions",
            json!({
                "Type": "RECEIVE-OVERPAYMENT", "Contact": { "ContactID": contact_id }, "LineAmountTypes": "NoTax",
                "BankAccount": by_id(&accounts.clearing)?,
                "LineItems": [{ "Description": reference, "LineAmount": dollars(*amount) }],
            }),
        ),
        Action::Credit { contact_id } => create(
            "CreditNotes",
            json!({
                "Type": "ACCRECCREDIT", "Status": "AUTHORISED", "Contact": { "ContactID": contact_id },
                "LineAmountTypes": "Inclusive", "LineItems": lines(&accounts.refunds)?,
            }),
        ),
        Action::Bill { contact_id, number } => create(
            "Invoices",
            json!({
                "Type": "ACCREC", "Status": "AUTHORISED", "Contact": { "ContactID": contact_id }, "InvoiceNumber": number,
                "DueDate": date, "LineAmountTypes": "Inclusive", "LineItems": lines(&accounts.refunds)?,
            }),
        ),
        // Xero refuses a deletion that has any other field.
        Action::DeletePayment { payment_id, .. } => {
            (Method::POST, vec!["Payments", payment_id], json!({ "Status": "DELETED" }))
        }
        Action::Unallocate { kind, document_id, allocation_id } => {
            (Method::DELETE, vec![path(*kind), document_id, "Allocations", allocation_id], Value::Null)
        }
        Action::Void { kind, document_id } => {
            (Method::POST, vec![path(*kind), document_id], json!({ path(*kind): [{ "Status": "VOIDED" }] }))
        }
        Action::Fees => create(
            "BankTransactions",
            json!({
                "Type": if amount.is_positive() { "SPEND" } else { "RECEIVE" }, "Contact": { "Name": "Pinch Payments" },
                "BankAccount": by_id(&accounts.clearing)?, "LineAmountTypes": "Inclusive",
                "LineItems": lines(&accounts.fees)?,
            }),
        ),
        Action::Transfer => {
            let (clearing, bank) = (by_id(&accounts.clearing)?, by_id(&accounts.bank)?);
            let (from, to) = if amount.is_positive() { (clearing, bank) } else { (bank, clearing) };
            create("BankTransfers", json!({ "FromBankAccount": from, "ToBankAccount": to, "Amount": dollars(*amount) }))
        }
        Action::Note { invoice_id, text } => {
            let details: String = text.chars().take(LONGEST_NOTE).collect();
            (
                Method::PUT,
                vec!["Invoices", invoice_id, "History"],
                json!({ "HistoryRecords": [{ "Details": details }] }),
            )
        }
    })
}

pub(super) async fn post(
    session: &Session,
    write: &Write,
    accounts: &PostingAccounts,
    key: &str,
) -> Result<Option<Trace>> {
    let (method, path, body) = request_for(write, accounts)?;
    let request = session.request(method, &path)?;
    let request = if body.is_null() { request } else { request.header("idempotency-key", key).json(&body) };
    let Reply { contacts, documents, movements, .. } = session.json(request).await?;
    let (contact, document, movement) = (first(contacts), first(documents), first(movements));

    // A 200 can carry errors, even beside an id.
    let problems = contact.iter().flat_map(|it| &it.validation_errors);
    let problems = problems.chain(document.iter().flat_map(|it| &it.validation_errors));
    if let Some(Problem { message }) = problems.chain(movement.iter().flat_map(|it| &it.validation_errors)).next() {
        return Err(AccountingError::Refused(line(Some(message))));
    }
    let on_document =
        |it: Movement| Trace { id: it.id, shown_on: write.document().map(|(kind, id)| (kind, id.to_owned())) };
    let made = match write.action {
        Action::AddContact { .. } => contact.map(|it| shown_on(RecordKind::Contact, &it.id)),
        Action::Pay { .. } | Action::Refund { .. } | Action::Fees | Action::Transfer => movement.map(on_document),
        Action::Overpay { .. } => movement.and_then(|it| Some(shown_on(RecordKind::Overpayment, &it.overpayment_id?))),
        Action::Credit { .. } => document.map(|it| shown_on(RecordKind::CreditNote, &it.id)),
        Action::Bill { .. } => document.map(|it| shown_on(RecordKind::Invoice, &it.id)),
        Action::DeletePayment { .. } | Action::Unallocate { .. } | Action::Void { .. } | Action::Note { .. } => {
            return Ok(None);
        }
    };
    let has_id = |trace: &Trace| trace.id.bytes().any(|byte| !matches!(byte, b'0' | b'-'));
    made.filter(has_id).map(Some).ok_or_else(|| AccountingError::Unavailable("Xero's reply has no id".to_owned()))
}

fn first<T>(list: Option<Vec<T>>) -> Option<T> {
    list?.into_iter().next()
}
