//! Tells an open audit page the number of the latest entry, whenever that changes.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures::{StreamExt, stream};
use settlemate_app::server::Site;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::http::Refused;

/// However busy the agents are, a page loads its list no more often than this.
const SHORTEST_GAP: Duration = Duration::from_millis(500);
/// Another process's entries, and the end of a session, are noticed within this long.
const LONGEST_GAP: Duration = Duration::from_secs(2);

struct Listener {
    site: Site,
    headers: HeaderMap,
    updates: watch::Receiver<i64>,
    told: Option<i64>,
}

impl Listener {
    /// Waits until the latest entry's number changes, and returns it. `None` once the session has ended.
    async fn next(mut self) -> Option<(i64, Self)> {
        loop {
            if self.told.is_some() {
                sleep(SHORTEST_GAP).await;
                timeout(LONGEST_GAP - SHORTEST_GAP, self.updates.changed()).await.unwrap_or(Ok(())).ok()?;
            }
            let caller = self.site.caller(&self.headers).await.ok()?;
            let latest = caller.engine.books.latest_audit_seq(&caller.actor).await.ok()?;
            if self.told.replace(latest) != Some(latest) {
                return Some((latest, self));
            }
        }
    }
}

pub async fn audit(
    State((site, stopping)): State<(Site, CancellationToken)>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refused> {
    let caller = site.caller(&headers).await?;
    let updates = caller.engine.books.audit_updates(&caller.actor)?;
    let events = stream::unfold(Listener { site, headers, updates, told: None }, Listener::next)
        .map(|latest| Ok::<Event, Infallible>(Event::default().data(latest.to_string())))
        .take_until(stopping.cancelled_owned());
    // The header asks nginx not to hold the events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())))
}
