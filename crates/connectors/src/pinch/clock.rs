//! Moves time on, in Pinch's sandbox or in the simulator.

use std::time::Duration;

use jiff::Timestamp;
use reqwest::Method;
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::reply::Reply;
use super::{Pinch, PinchError};
use crate::http::under;

/// Moving the clock waits for every run and webhook on the way, which takes longer than an ordinary request.
const ADVANCE_TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Deserialize)]
struct Reading {
    now: Timestamp,
}

impl Pinch {
    /// Has the sandbox process and settle whatever is due by `instant`. Live Pinch ignores this.
    pub async fn travel_to(&self, instant: Timestamp) -> Result<(), PinchError> {
        let mut traveller = self.clone();
        traveller.time_travel = Some(instant);
        // The sandbox may ignore the header on a GET, and this is the one POST that changes nothing.
        traveller.payment_by_nonce("time-travel").await?;
        traveller.send(Method::GET, &self.url(&["payments", "scheduled"])?, None).await?.success().map(drop)
    }

    pub fn is_simulator(&self) -> bool {
        self.simulator.is_some()
    }

    pub async fn simulator_now(&self) -> Result<Timestamp, PinchError> {
        read_clock(self.http.get(self.clock_url()?)).await
    }

    /// Never moves the clock back. Returns the new time, once what fell due has run and its webhooks were attempted.
    pub async fn advance_simulator(&self, to: Timestamp) -> Result<Timestamp, PinchError> {
        read_clock(self.http.post(self.clock_url()?).json(&json!({ "to": to })).timeout(ADVANCE_TIMEOUT)).await
    }

    fn clock_url(&self) -> Result<Url, PinchError> {
        let root =
            self.simulator.as_ref().ok_or_else(|| PinchError::invalid("only a simulator's clock can be used"))?;
        Ok(under(root, &["simulator", "clock"]))
    }
}

async fn read_clock(request: reqwest::RequestBuilder) -> Result<Timestamp, PinchError> {
    Ok(Reply::to(request).await?.success()?.json::<Reading>()?.now)
}
