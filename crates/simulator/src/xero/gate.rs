//! What a call passes before it is answered: its token, scope and tenant, the limits, and its idempotency key.

use std::collections::HashMap;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::request::{Call, Refusal};
use super::sign_in::{Code, OTHER_TENANT_ID};
use super::{TENANT_ID, api, views};
use crate::books::Books;
use crate::simulator::Simulator;

const CALLS_AT_ONCE: usize = 5;
const KEY_LASTS: SignedDuration = SignedDuration::from_mins(6);
const LONGEST_KEY: usize = 128;
const WINDOWS: [(&str, SignedDuration); 2] =
    [("minute", SignedDuration::from_mins(1)), ("day", SignedDuration::from_hours(24))];

/// What Xero knows of its callers. A restart loses it.
#[derive(Default)]
pub struct Gate {
    pub tokens: HashMap<String, Access>,
    pub codes: HashMap<String, Code>,
    /// By client id.
    apps: HashMap<String, Usage>,
}

#[derive(Clone)]
pub struct Access {
    pub client_id: String,
    pub scopes: String,
    pub is_custom: bool,
    pub expires_at: Timestamp,
}

#[derive(Default)]
struct Usage {
    /// When this minute and this day began, and the calls in each.
    windows: [(Timestamp, u32); 2],
    under_way: usize,
    calls: u64,
    limited: u64,
    /// By idempotency key: when it was used, for what, and the reply.
    replies: HashMap<String, (Timestamp, String, (StatusCode, Value))>,
}

impl Gate {
    pub fn access(&self, headers: &HeaderMap, now: Timestamp) -> Option<&Access> {
        let token = text(headers, header::AUTHORIZATION.as_str())?.strip_prefix("Bearer ")?;
        self.tokens.get(token).filter(|access| now < access.expires_at)
    }

    /// How many calls all apps have had answered, and how many were turned away by a limit.
    pub fn counts(&self) -> (u64, u64) {
        self.apps.values().fold((0, 0), |(calls, limited), usage| (calls + usage.calls, limited + usage.limited))
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

pub fn denied(status: StatusCode) -> Response {
    let detail = if status == StatusCode::FORBIDDEN { "AuthenticationUnsuccessful" } else { "TokenExpired" };
    let problem = json!({ "Title": status.canonical_reason(), "Status": status.as_u16(), "Detail": detail });
    (status, axum::Json(problem)).into_response()
}

/// Counts a call as under way until it is dropped.
struct UnderWay(Simulator, String);

impl Drop for UnderWay {
    fn drop(&mut self) {
        self.0.shared.books.lock().xero_gate.apps.entry(self.1.clone()).or_default().under_way -= 1;
    }
}

pub async fn limit_calls_at_once(simulator: Simulator, request: Request, next: Next) -> Response {
    let client_id = {
        let books = &mut *simulator.shared.books.lock();
        let access = books.xero_gate.access(request.headers(), books.clock.now());
        let client_id = access.map(|access| access.client_id.clone()).unwrap_or_default();
        let usage = books.xero_gate.apps.entry(client_id.clone()).or_default();
        if usage.under_way >= CALLS_AT_ONCE {
            usage.limited += 1;
            return (StatusCode::TOO_MANY_REQUESTS, [("x-rate-limit-problem", "concurrent")]).into_response();
        }
        usage.under_way += 1;
        client_id
    };
    let _under_way = UnderWay(simulator, client_id);
    next.run(request).await
}

pub async fn serve(simulator: Simulator, head: Parts, body: Bytes) -> Response {
    let response = simulator.transact(|books| respond(books, &head, &body));
    tokio::spawn(async move { simulator.deliver_xero_webhooks().await });
    response
}

fn has_scope(access: &Access, call: &Call) -> bool {
    let scope = match api::list_of(call).unwrap_or_default() {
        "Invoices" | "CreditNotes" => "accounting.invoices",
        "Payments" | "Overpayments" | "Prepayments" => "accounting.payments",
        "BankTransactions" | "BankTransfers" => "accounting.banktransactions",
        "Contacts" => "accounting.contacts",
        _ => "accounting.settings",
    };
    let is_enough = |held: &str| held == scope || (call.method == "GET" && held.strip_suffix(".read") == Some(scope));
    access.scopes.is_empty() || access.scopes.split(' ').any(is_enough)
}

fn respond(books: &mut Books, head: &Parts, body: &[u8]) -> Response {
    let target = head.uri.path_and_query().map_or("", |it| it.as_str()).trim_start_matches("/api.xro/2.0");
    let mut call = Call::new(head.method.as_str(), target, serde_json::from_slice(body).unwrap_or_default());
    let since = text(&head.headers, "if-modified-since").and_then(|since| since.get(..19)?.parse().ok());
    call.modified_since = since.and_then(|since| Offset::UTC.to_timestamp(since).ok());

    let Some(access) = books.xero_gate.access(&head.headers, books.now).cloned() else {
        return denied(StatusCode::UNAUTHORIZED);
    };
    let tenant = text(&head.headers, "xero-tenant-id").unwrap_or_default();
    let is_other = tenant == OTHER_TENANT_ID && books.settings.xero_has_other_organisation;
    if !(tenant == TENANT_ID || is_other || (access.is_custom && tenant.is_empty())) {
        return denied(StatusCode::FORBIDDEN);
    } else if !has_scope(&access, &call) {
        return ([(header::WWW_AUTHENTICATE, "insufficent_scope")], denied(StatusCode::UNAUTHORIZED)).into_response();
    }
    let (mut response, headers) = match count(books, &access.client_id) {
        Ok(headers) => (handle(books, &access.client_id, &call, head, body), headers),
        Err(headers) => (StatusCode::TOO_MANY_REQUESTS.into_response(), headers),
    };
    let headers = headers
        .into_iter()
        .filter_map(|(name, value)| Some((HeaderName::from_static(name), HeaderValue::try_from(value).ok()?)));
    response.headers_mut().extend(headers);
    response
}

type Headers = [(&'static str, String); 2];

/// Counts a call in its fixed windows. Either way it gives the headers for the reply.
fn count(books: &mut Books, client_id: &str) -> Result<Headers, Headers> {
    let (now, most) = (books.now, [books.settings.xero_calls_per_minute, books.settings.xero_calls_per_day]);
    let usage = books.xero_gate.apps.entry(client_id.to_owned()).or_default();
    for (((began, calls), (name, length)), most) in usage.windows.iter_mut().zip(WINDOWS).zip(most).rev() {
        if now >= *began + length {
            (*began, *calls) = (now, 0);
        }
        if *calls >= most {
            usage.limited += 1;
            let wait = (*began + length).duration_since(now).as_secs() + 1;
            return Err([("retry-after", wait.to_string()), ("x-rate-limit-problem", name.to_owned())]);
        }
    }
    usage.calls += 1;
    usage.windows.iter_mut().for_each(|(_, calls)| *calls += 1);
    let ([(_, minute), (_, day)], [most_a_minute, most_a_day]) = (usage.windows, most);
    Ok([
        ("x-minlimit-remaining", (most_a_minute - minute).to_string()),
        ("x-daylimit-remaining", (most_a_day - day).to_string()),
    ])
}

fn handle(books: &mut Books, client_id: &str, call: &Call, head: &Parts, body: &[u8]) -> Response {
    let accept = text(&head.headers, "accept").unwrap_or_default();
    if let (true, [list, id]) = (accept.contains("application/pdf"), call.path.as_slice())
        && let Ok(invoice) = api::document(books, list, id)
    {
        return ([(header::CONTENT_TYPE, "application/pdf")], views::pdf(&books.xero, invoice)).into_response();
    }
    let (now, request) = (books.now, format!("{} {} {}", head.method, head.uri, String::from_utf8_lossy(body)));
    let key = text(&head.headers, "idempotency-key").filter(|_| call.method != "GET");
    let replies = &mut books.xero_gate.apps.entry(client_id.to_owned()).or_default().replies;
    replies.retain(|_, (at, ..)| now < *at + KEY_LASTS);
    let misused = |why: &str| Refusal::BadQuery(format!("The idempotency key {why}")).reply();
    let (status, reply) = match key.map(|key| (key, replies.get(key))) {
        Some((key, _)) if key.len() > LONGEST_KEY => misused("is too long"),
        Some((_, Some((_, first, reply)))) if *first == request => reply.clone(),
        Some((_, Some(_))) => misused("was used with a different request"),
        _ => {
            let reply =
                api::answer(books, call).map_or_else(|refusal| refusal.reply(), |reply| (StatusCode::OK, reply));
            let replies = &mut books.xero_gate.apps.entry(client_id.to_owned()).or_default().replies;
            replies.extend(key.map(|key| (key.to_owned(), (now, request, reply.clone()))));
            reply
        }
    };
    match reply {
        Value::String(text) => (status, text).into_response(),
        reply if accept.contains("json") => (status, axum::Json(reply)).into_response(),
        reply => (status, [(header::CONTENT_TYPE, "text/xml")], views::xml("Response", &reply)).into_response(),
    }
}
