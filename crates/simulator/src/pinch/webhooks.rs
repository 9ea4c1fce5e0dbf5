//! `/webhooks`: the addresses that events are posted to.

use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::{ApiError, ensure, non_blank, required};
use super::handler::{JsonBody, Reply, atomic, empty, ok, saved};
use crate::books::Books;
use crate::model::new_id;
use crate::model::pinch::Webhook;
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/webhooks", post(atomic(save)).get(atomic(list)))
        .route("/test/webhooks/{id}", get(atomic(fetch)).delete(atomic(delete)))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WebhookRequest {
    id: Option<String>,
    uri: Option<String>,
    webhook_format: Option<String>,
    event_types: Option<Vec<String>>,
}

/// An update keeps the webhook's secret.
fn save(books: &mut Books, JsonBody(request): JsonBody<WebhookRequest>) -> Reply {
    let uri = required("Uri", request.uri)?;
    ensure(url::Url::parse(&uri).is_ok_and(|url| url.has_host()), "Uri", "'Uri' must be an absolute URL.")?;
    let known = non_blank(request.id).map(|id| find(books, &id).cloned()).transpose()?;
    let is_new = known.is_none();
    let (id, secret) = known.map_or_else(|| (new_id("wbk"), new_id(&new_id("whsec"))), |it| (it.id, it.secret));
    let is_camel_case = request.webhook_format.as_deref() == Some("camel-case");
    let event_types = request.event_types.unwrap_or_default();
    let webhook = Webhook { id, uri, secret, is_camel_case, event_types, is_deleted: false };
    books.webhooks.put(webhook.id.clone(), webhook.clone());
    saved(is_new, view(&webhook))
}

fn list(books: &mut Books, (): ()) -> Reply {
    ok(books.webhooks.iter().filter(|webhook| !webhook.is_deleted).map(view).collect::<Value>())
}

fn fetch(books: &mut Books, Path(id): Path<String>) -> Reply {
    find(books, &id).map_or(empty(StatusCode::NOT_FOUND), |webhook| ok(view(webhook)))
}

fn delete(books: &mut Books, Path(id): Path<String>) -> Reply {
    let deleted = Webhook { is_deleted: true, ..find(books, &id)?.clone() };
    books.webhooks.put(id, deleted);
    empty(StatusCode::OK)
}

fn find<'a>(books: &'a Books, id: &str) -> Result<&'a Webhook, ApiError> {
    books.webhooks.get(id).filter(|webhook| !webhook.is_deleted).ok_or_else(|| ApiError::not_found("a webhook", id))
}

fn view(webhook: &Webhook) -> Value {
    json!({"id": webhook.id, "uri": webhook.uri, "secret": webhook.secret})
}
