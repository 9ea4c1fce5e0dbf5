//! Reads particular records.

use reqwest::{Method, RequestBuilder};
use settlemate_domain::accounting::{ChartAccount, Document, Organisation, RecordKind};

use super::Session;
use super::wire::{Account, Reply, is_id, listed};
use crate::accounting::{AccountingError, Records, Result};

pub(super) const PAGE_SIZE: usize = 1000;
/// More would make too long an address.
const IDS_AT_ONCE: usize = 40;
const CONTACTS_AT_ONCE: usize = 20;

pub(super) fn path(kind: RecordKind) -> &'static str {
    match kind {
        RecordKind::Contact => "Contacts",
        RecordKind::CreditNote => "CreditNotes",
        RecordKind::Overpayment => "Overpayments",
        RecordKind::Prepayment => "Prepayments",
        RecordKind::Invoice => "Invoices",
    }
}

/// A request for one page of a list, counted from 1. Only a paged list has every field.
pub(super) fn page_of(session: &Session, path: &str, page: u32) -> Result<RequestBuilder> {
    let request = session.request(Method::GET, &[path])?.query(&[("page", page)]).query(&[("pageSize", PAGE_SIZE)]);
    Ok(if path == "Contacts" { request.query(&[("includeArchived", true)]) } else { request })
}

pub(super) async fn organisation(session: &Session) -> Result<Organisation> {
    let reply: Reply = session.json(session.request(Method::GET, &["Organisation"])?).await?;
    listed(reply.organisations.into_iter().next()).map(Into::into)
}

pub(super) async fn chart(session: &Session) -> Result<Vec<ChartAccount>> {
    let reply: Reply = session.json(session.request(Method::GET, &["Accounts"])?).await?;
    Ok(listed(reply.accounts)?.into_iter().filter_map(Account::read).collect())
}

pub(super) async fn documents_of(session: &Session, kind: RecordKind, contact_ids: &[String]) -> Result<Vec<Document>> {
    let ids: Vec<&str> = contact_ids.iter().map(String::as_str).filter(|id| is_id(id)).collect();
    let mut found: Vec<Document> = Vec::new();
    for ids in ids.chunks(CONTACTS_AT_ONCE) {
        let is_theirs = Vec::from_iter(ids.iter().map(|id| format!("Contact.ContactID==guid(\"{id}\")")));
        let filter = match kind {
            RecordKind::Invoice => vec![("ContactIDs", ids.join(",")), ("Statuses", "AUTHORISED".to_owned())],
            _ => vec![("where", is_theirs.join(" OR "))],
        };
        for page in 1.. {
            let reply: Reply = session.json(page_of(session, path(kind), page)?.query(&filter)).await?;
            let is_last = listed(reply.documents.as_ref())?.len() < PAGE_SIZE;
            found.extend(reply.records(kind)?.documents);
            if is_last {
                break;
            }
        }
    }
    Ok(found)
}

pub(super) fn ids_at_once(kind: RecordKind) -> usize {
    if matches!(kind, RecordKind::Contact | RecordKind::Invoice) { IDS_AT_ONCE } else { 1 }
}

pub(super) async fn records(session: &Session, kind: RecordKind, ids: &[String]) -> Result<Records> {
    let request = match ids {
        [id] if ids_at_once(kind) == 1 => session.request(Method::GET, &[path(kind), id])?,
        _ => page_of(session, path(kind), 1)?.query(&[("IDs", ids.join(","))]),
    };
    match session.json::<Reply>(request).await {
        Err(AccountingError::NotFound) => Ok(Records::default()),
        reply => reply?.records(kind),
    }
}

pub(super) async fn invoice_pdf(session: &Session, id: &str) -> Result<Vec<u8>> {
    let pdf = session.send(session.request_for("application/pdf", Method::GET, &["Invoices", id])?).await?;
    listed(Some(pdf).filter(|pdf| pdf.starts_with(b"%PDF-")))
}

pub(super) async fn invoice_link(session: &Session, id: &str) -> Result<String> {
    let reply: Reply = session.json(session.request(Method::GET, &["Invoices", id, "OnlineInvoice"])?).await?;
    let urls = reply.online_invoices.into_iter().filter_map(|it| url::Url::parse(&it.online_invoice_url).ok());
    listed(urls.filter(|url| matches!(url.scheme(), "https" | "http")).map(String::from).next())
}
