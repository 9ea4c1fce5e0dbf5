//! `/v1/convai/secrets` and `/v1/workspace/webhooks`: what a workspace's agents share.

use axum::extract::{Path, Query};
use axum::routing::{get, patch};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::error::ensure;
use super::handler::{Body, Paging, Reply};
use super::resources::{delete_unless_used, existing, merge};
use crate::model::elevenlabs::{Kind, Resource, post_call_webhook_id};
use crate::model::new_id;
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/v1/convai/secrets", get(list_secrets).post(create_secret))
        .route("/v1/convai/secrets/{id}", patch(update_secret))
        .route("/v1/workspace/webhooks", get(list_webhooks).post(create_webhook))
        .route("/v1/workspace/webhooks/{id}", patch(update_webhook).delete(delete_webhook))
}

async fn list_secrets(simulator: Simulator, Query(paging): Query<Paging>) -> Reply {
    let mut page = simulator.commit(|books| paging.page("secrets", books.resources(Kind::Secret), secret_view))?;
    // This list alone has no such field.
    page.as_object_mut().and_then(|fields| fields.remove("has_more"));
    Ok(page)
}

async fn create_secret(simulator: Simulator, body: Body) -> Reply {
    body.literal("/type", "new")?;
    let (config, secret_value) = (json!({"name": body.text("/name")?}), Some(body.text("/value")?.to_owned()));
    simulator.commit(|books| {
        let secret = books.add_resource(Kind::Secret, config);
        Ok(Json(secret_view(&books.put_resource(Resource { secret_value, ..secret }))))
    })
}

async fn update_secret(simulator: Simulator, Path(id): Path<String>, body: Body) -> Reply {
    body.literal("/type", "update")?;
    let (config, secret_value) = (json!({"name": body.text("/name")?}), Some(body.text("/value")?.to_owned()));
    simulator.commit(|books| {
        let secret = existing(books, Kind::Secret, &id)?;
        Ok(Json(secret_view(&books.put_resource(Resource { config, secret_value, ..secret }))))
    })
}

fn secret_view(secret: &Resource) -> Value {
    json!({"type": "stored", "secret_id": secret.id, "name": secret.text("/name")})
}

async fn list_webhooks(simulator: Simulator) -> Reply {
    let view = |webhook: &Resource| {
        json!({
            "webhook_id": webhook.id,
            "name": webhook.text("/name"),
            "webhook_url": webhook.text("/webhook_url"),
            "auth_type": "hmac",
            "is_disabled": webhook.config.get("is_disabled"),
        })
    };
    simulator.commit(|books| Ok(Json(json!({"webhooks": books.resources(Kind::Webhook).map(view).collect::<Value>()}))))
}

async fn create_webhook(simulator: Simulator, body: Body) -> Reply {
    body.literal("/settings/auth_type", "hmac")?;
    let secret = new_id(&new_id("wsec"));
    let config = json!({
        "name": body.text("/settings/name")?,
        "webhook_url": body.url("/settings/webhook_url")?,
        "is_disabled": false,
        "secret": secret,
    });
    let webhook = simulator.commit(|books| Ok(books.add_resource(Kind::Webhook, config)))?;
    Ok(Json(json!({"webhook_id": webhook.id, "webhook_secret": secret})))
}

async fn update_webhook(simulator: Simulator, Path(id): Path<String>, body: Body) -> Reply {
    let is_disabled = body.optional("/is_disabled").and_then(Value::as_bool);
    ensure(is_disabled.is_some(), "/is_disabled", "Field required")?;
    let changes = json!({"name": body.text("/name")?, "is_disabled": is_disabled});
    simulator.commit(|books| {
        let mut webhook = existing(books, Kind::Webhook, &id)?;
        merge(&mut webhook.config, changes);
        books.put_resource(webhook);
        Ok(Json(json!({"status": "ok"})))
    })
}

async fn delete_webhook(simulator: Simulator, Path(id): Path<String>) -> Reply {
    simulator
        .commit(|books| delete_unless_used(books, Kind::Webhook, &id, |agent| post_call_webhook_id(agent) == Some(&id)))
}
