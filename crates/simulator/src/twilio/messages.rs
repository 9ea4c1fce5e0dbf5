//! `/Messages`: sends texts, and lists those sent and received.

use axum::extract::{Path, Query};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Form, Json, Router};
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::Deserialize;
use serde_json::{Value, json};
use url::form_urlencoded;

use crate::books::Books;
use crate::model::twilio::TextRecord;
use crate::simulator::Simulator;

const LONGEST_BODY: usize = 1_600;
const DEFAULT_PAGE: usize = 50;
const LARGEST_PAGE: usize = 1_000;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/2010-04-01/Accounts/{account}/Messages.json", get(list).post(send))
        .route("/2010-04-01/Accounts/{account}/Messages/{file}", get(fetch))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct NewText {
    to: String,
    #[serde(alias = "MessagingServiceSid")]
    from: String,
    body: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ListQuery {
    to: Option<String>,
    #[serde(rename = "DateSent>")]
    first_day: Option<Date>,
    page_size: Option<usize>,
    /// The id of the last text on the page before.
    page_token: Option<String>,
}

impl Books {
    pub fn record_text(&mut self, is_inbound: bool, from: String, to: String, body: String) -> TextRecord {
        let id = format!("SM{:032x}", rand::random::<u128>());
        let text = TextRecord { id, is_inbound, from, to, body, at: self.now };
        self.index.add_text(&text);
        self.texts.put(text.id.clone(), text.clone());
        text
    }
}

pub fn api_error(status: StatusCode, code: u32, message: &str) -> Response {
    (status, Json(json!({"code": code, "message": message, "status": status.as_u16()}))).into_response()
}

async fn send(simulator: Simulator, Form(NewText { to, from, body }): Form<NewText>) -> Response {
    let digits = to.strip_prefix('+').unwrap_or_default();
    let is_number = digits.len() >= 8 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_landline = digits.starts_with("61") && !digits.starts_with("614");
    simulator.transact(|books| {
        let refusals = [
            (!is_number, 21211, "Invalid 'To' Phone Number"),
            (is_landline, 21614, "'To' number is not a valid mobile number"),
            (from.is_empty(), 21603, "A 'From' or 'MessagingServiceSid' parameter is required"),
            (body.is_empty(), 21602, "Message body is required"),
            (body.chars().count() > LONGEST_BODY, 21617, "The message body exceeds the 1600 character limit"),
            (books.index.stopped_numbers.contains(&to), 21610, "Attempt to send to unsubscribed recipient"),
        ];
        if let Some((_, code, message)) = refusals.into_iter().find(|refusal| refusal.0) {
            return api_error(StatusCode::BAD_REQUEST, code, message);
        }
        (StatusCode::CREATED, Json(view(&books.record_text(false, from, to, body), "queued"))).into_response()
    })
}

async fn fetch(simulator: Simulator, Path((_, file)): Path<(String, String)>) -> Response {
    match simulator.transact(|books| books.texts.get(file.strip_suffix(".json")?).map(logged)) {
        Some(text) => Json(text).into_response(),
        None => api_error(StatusCode::NOT_FOUND, 20404, "The requested resource was not found"),
    }
}

/// Newest first.
async fn list(simulator: Simulator, uri: Uri, Query(query): Query<ListQuery>) -> Json<Value> {
    let size = query.page_size.unwrap_or(DEFAULT_PAGE).clamp(1, LARGEST_PAGE);
    simulator.transact(|books| {
        let end = query.page_token.and_then(|id| books.texts.find(&id)).map_or(usize::MAX, |(row, _)| row);
        let mut texts = (books.texts.iter().take(end).rev())
            .take_while(|text| Some(Offset::UTC.to_datetime(text.at).date()) >= query.first_day)
            .filter(|text| match &query.to {
                Some(to) if text.to.is_empty() => *to != text.from,
                Some(to) => *to == text.to,
                None => true,
            });
        let page: Vec<&TextRecord> = texts.by_ref().take(size).collect();
        let next_page_uri = texts.next().and(page.last()).map(|last| next_page(&uri, &last.id));
        let messages: Vec<Value> = page.into_iter().map(logged).collect();
        Json(json!({"messages": messages, "page_size": size, "next_page_uri": next_page_uri}))
    })
}

fn next_page(uri: &Uri, id: &str) -> String {
    let kept = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).filter(|(key, _)| key != "PageToken");
    let query =
        form_urlencoded::Serializer::new(String::new()).extend_pairs(kept).append_pair("PageToken", id).finish();
    format!("{}?{query}", uri.path())
}

fn logged(text: &TextRecord) -> Value {
    view(text, if text.is_inbound { "received" } else { "delivered" })
}

fn view(text: &TextRecord, status: &str) -> Value {
    let at = text.at.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string();
    json!({
        "sid": text.id,
        "direction": if text.is_inbound { "inbound" } else { "outbound-api" },
        "from": text.from,
        "to": text.to,
        "body": text.body,
        "status": status,
        "error_code": null,
        "date_created": at,
        "date_sent": (status != "queued").then_some(&at),
    })
}
