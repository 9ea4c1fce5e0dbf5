//! `/health`, `/ready` and `/metrics`: whether the server is up, whether it can take a payment, and how it is doing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use axum::routing::{any, get};
use axum::{Json, Router};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use secrecy::SecretString;
use serde_json::{Value, json};
use settlemate_domain::ErrorCode;
use settlemate_engine::books::vitals::Vitals;
use settlemate_engine::{Actor, Host};
use tokio::sync::Mutex;

use super::observe::Timings;
use super::reply::Refused;
use super::secrets::{bearer, is_secret};

/// How long a trial write's result is reused. Anyone may ask for `/ready`, so each request must not cost a write.
const PROBE_STANDS: Duration = Duration::from_secs(1);
const PROBE_WAIT: Duration = Duration::from_secs(5);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

struct Monitor {
    host: Host,
    timings: Timings,
    /// Any of these opens the metrics.
    keys: Vec<SecretString>,
    probed: Mutex<Option<(Instant, bool)>>,
}

type Label = [(&'static str, &'static str); 1];

pub fn router(host: Host, timings: Timings, keys: Vec<SecretString>) -> Router {
    Router::new()
        .route("/health", any(health))
        .route("/ready", get(ready))
        .route("/metrics", get(metrics))
        .method_not_allowed_fallback(super::reply::wrong_method)
        .with_state(Arc::new(Monitor { host, timings, keys, probed: Mutex::new(None) }))
}

async fn health(State(monitor): State<Arc<Monitor>>) -> Json<Value> {
    Json(json!({ "ok": true, "service": "settlemate", "ts": monitor.host.now() }))
}

/// Reports whether the database can be written to. Pinch is not checked: while it is down, the dashboard still has to
/// be reached.
async fn ready(State(monitor): State<Arc<Monitor>>) -> Result<Json<Value>, Refused> {
    let mut probed = monitor.probed.lock().await;
    if probed.is_none_or(|(at, _)| at.elapsed() >= PROBE_STANDS) {
        let outcome = tokio::time::timeout(PROBE_WAIT, monitor.host.try_writing()).await;
        *probed = Some((Instant::now(), matches!(outcome, Ok(Ok(())))));
    }
    match *probed {
        Some((_, true)) => Ok(Json(json!({ "ok": true }))),
        _ => Err(Refused::new(ErrorCode::SurfaceClosed, "The database cannot be written to.")),
    }
}

async fn metrics(State(monitor): State<Arc<Monitor>>, headers: HeaderMap) -> Result<impl IntoResponse, Refused> {
    if !monitor.keys.iter().any(|key| is_secret(Some(key), bearer(&headers))) {
        return Err(Refused::new(ErrorCode::Unauthorized, "Send METRICS_KEY as Authorization: Bearer <key>."));
    }
    let mut registry = Registry::with_prefix("settlemate");
    registry.register("request_seconds", "How long this instance took to answer", monitor.timings.clone());
    // Figures that could not be read are left out, never given as zero.
    let vitals =
        async { super::business::chosen(&monitor.host, &headers).await.ok()?.books.vitals(&Actor::System).await.ok() };
    let vitals = vitals.await;
    registry.register(
        "businesses",
        "How many businesses the server has",
        ConstGauge::new(i64::from(monitor.host.business_count())),
    );
    registry.register("database_up", "Whether the books could be read", ConstGauge::new(i64::from(vitals.is_some())));
    if let Some(vitals) = vitals {
        register_books(&mut registry, vitals);
    }
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry)
        .map_err(|_| Refused::new(ErrorCode::InternalError, "The metrics could not be written."))?;
    Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], text))
}

fn register_books(registry: &mut Registry, vitals: Vitals) {
    let (payments, entries): (Family<Label, Gauge>, Family<Label, Counter>) = Default::default();
    for (state, count) in vitals.payments {
        payments.get_or_create(&[("state", state.as_str())]).set(count);
    }
    for (outcome, count) in vitals.audit_entries {
        entries.get_or_create(&[("outcome", outcome.as_str())]).inc_by(count.unsigned_abs());
    }
    registry.register("payments", "Payments through Pinch, by state", payments);
    registry.register("audit_entries", "Entries in the audit log, by outcome", entries);
    registry.register("alerts", "Things that need the owner", ConstGauge::new(vitals.alerts));
    let lag = ConstGauge::new(vitals.job_lag.as_secs());
    registry.register("job_lag_seconds", "How long the oldest due job has waited", lag);
    if let Some(silence) = vitals.pinch_silence {
        let silence = ConstGauge::new(silence.as_secs());
        registry.register("pinch_silence_seconds", "How long since Pinch's events were last read", silence);
    }
}
