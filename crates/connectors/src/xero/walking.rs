//! Walks Xero's lists a page at a time: what has changed, and what is open.
//!
//! A list is in the order of change, so an edit during a walk moves a row to the end and shifts the later pages. Changes
//! are therefore followed by their time, and by page number only among rows of the same second.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use reqwest::RequestBuilder;
use reqwest::header::IF_MODIFIED_SINCE;
use serde::{Deserialize, Serialize};
use settlemate_domain::accounting::{RecordKind, pinch_payment_in};

use super::Session;
use super::reading::{PAGE_SIZE, page_of, path};
use super::wire::{Movement, Reply, listed};
use crate::accounting::{Page, PaymentChange, Result};

/// Each walk goes back over this much of the last, for changes that were still being saved.
const OVERLAP: SignedDuration = SignedDuration::from_secs(60);
/// How far back a first walk looks for receipts, which it needs only to date the books.
const FIRST_RECEIPTS: SignedDuration = SignedDuration::from_hours(14 * 24);

#[derive(Clone, Copy)]
enum List {
    Records(RecordKind),
    Payments,
    BankTransactions,
}

/// Credits come before invoices, so that a first walk knows of them by the time that it knows of a debt.
const LISTS: [(List, &str); 7] = [
    (List::Records(RecordKind::Contact), "contacts"),
    (List::Records(RecordKind::CreditNote), "credit notes"),
    (List::Records(RecordKind::Overpayment), "overpayments"),
    (List::Records(RecordKind::Prepayment), "prepayments"),
    (List::Records(RecordKind::Invoice), "invoices"),
    (List::Payments, "payments"),
    (List::BankTransactions, "bank transactions"),
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Cursor {
    list: usize,
    pages_read: u32,
    /// For each list, by its name, the time that its changes have been read up to.
    since: BTreeMap<String, Timestamp>,
}

impl Cursor {
    /// One that cannot be read starts again from the beginning.
    fn read(text: &str) -> Self {
        serde_json::from_str(text).ok().filter(|cursor: &Self| cursor.list < LISTS.len()).unwrap_or_default()
    }

    fn request(&self, session: &Session) -> Result<(List, &'static str, RequestBuilder)> {
        let (list, name) = *listed(LISTS.get(self.list))?;
        let path = match list {
            List::Records(kind) => path(kind),
            List::Payments => "Payments",
            List::BankTransactions => "BankTransactions",
        };
        Ok((list, name, page_of(session, path, self.pages_read + 1)?))
    }

    /// Reads a page, and returns it with the time of its last row if it is full.
    fn page(&self, list: List, name: &'static str, mut reply: Reply) -> Result<(Page, Option<Timestamp>)> {
        let contacts = reply.contacts.iter().flatten().map(|it| it.updated.0);
        let documents = reply.documents.iter().flatten().map(|it| it.updated.0);
        let last =
            contacts.chain(documents).chain(reply.movements.iter().flatten().map(|it| it.updated.0)).nth(PAGE_SIZE - 1);
        let read = i64::from(self.pages_read + 1) * PAGE_SIZE as i64;
        let left = reply.pagination.take().map_or(0, |it| (it.item_count - read).max(0));
        let mut page = Page { list: name, left, ..Page::default() };
        match list {
            List::Records(kind) => page.records = reply.records(kind)?,
            List::Payments | List::BankTransactions => {
                let movements = listed(reply.movements)?;
                let change = |it: &Movement| {
                    Some(PaymentChange {
                        id: it.id.clone(),
                        document_id: it.document()?.1,
                        is_deleted: it.is_deleted(),
                    })
                };
                page.payments = movements.iter().filter_map(change).collect();
                page.entered =
                    movements.iter().filter(|it| is_bookkeeping(it)).map(|it| (it.date.day(), it.updated.0)).collect();
            }
        }
        Ok((page, last))
    }

    /// Moves to the next of the first `lists`, and returns whether that has ended the walk.
    fn next_list(&mut self, lists: usize) -> bool {
        (self.list, self.pages_read) = ((self.list + 1) % lists, 0);
        self.list == 0
    }

    fn finish(self, page: Page, is_last: bool) -> Page {
        Page { cursor: serde_json::json!(self).to_string(), is_last, ..page }
    }
}

/// Whether a receipt or a bank transaction shows that someone is keeping up with the bank. What is posted for Pinch,
/// by us or by its own link, does not.
fn is_bookkeeping(movement: &Movement) -> bool {
    let (kind, reference) = (movement.kind.as_deref().unwrap_or_default(), movement.reference());
    let is_from_bank = kind == "ACCRECPAYMENT" || kind.starts_with("RECEIVE") || kind.starts_with("SPEND");
    let is_pinchs = pinch_payment_in(&reference).is_some() || reference.contains("tra_");
    is_from_bank && !kind.ends_with("TRANSFER") && !is_pinchs && !movement.is_deleted()
}

pub(super) async fn changes(session: &Session, cursor: &str) -> Result<Page> {
    let mut cursor = Cursor::read(cursor);
    let (list, name, mut request) = cursor.request(session)?;
    let since = match list {
        List::Records(_) => cursor.since.get(name).copied(),
        _ => Some(*cursor.since.entry(name.to_owned()).or_insert_with(|| session.now() - FIRST_RECEIPTS)),
    };
    if let List::Records(RecordKind::Invoice) = list {
        request = request.query(&[("where", "Type==\"ACCREC\"")]);
    }
    if let Some(since) = since {
        request = request.header(IF_MODIFIED_SINCE, since.strftime("%Y-%m-%dT%H:%M:%S").to_string());
    }
    let (asked_at, reply): (Timestamp, Reply) = (session.now(), session.json(request).await?);
    let answered_at = reply.at.map_or(asked_at, |at| at.0);
    let (page, last) = cursor.page(list, name, reply)?;
    // Xero goes by whole seconds, and may leave out the one that it is given.
    let reached = last.map(|last| last - SignedDuration::from_secs(1));
    let mut is_last = false;
    match reached {
        Some(reached) if since.is_some_and(|since| reached.as_second() <= since.as_second()) => cursor.pages_read += 1,
        Some(reached) => {
            cursor.since.insert(name.to_owned(), reached);
            cursor.pages_read = 0;
        }
        None => {
            cursor.since.insert(name.to_owned(), answered_at - OVERLAP);
            is_last = cursor.next_list(LISTS.len());
        }
    }
    Ok(cursor.finish(page, is_last))
}

pub(super) async fn open_records(session: &Session, cursor: &str) -> Result<Page> {
    let mut cursor = Cursor::read(cursor);
    let (list, name, request) = cursor.request(session)?;
    let request = match list {
        List::Records(RecordKind::Contact) => request,
        List::Records(RecordKind::Invoice) => {
            request.query(&[("where", "Type==\"ACCREC\""), ("Statuses", "AUTHORISED")])
        }
        _ => request.query(&[("where", "Status==\"AUTHORISED\"")]),
    };
    let (page, last) = cursor.page(list, name, session.json(request).await?)?;
    cursor.pages_read += 1;
    let is_last = last.is_none() && cursor.next_list(RecordKind::ALL.len());
    Ok(cursor.finish(page, is_last))
}
