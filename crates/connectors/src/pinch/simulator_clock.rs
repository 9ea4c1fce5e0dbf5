//! Reads and moves a simulator's clock.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use url::Url;

use super::reply::Reply;
use super::{Pinch, PinchError};

/// Moving the clock waits for every run and webhook on the way, which takes longer than an ordinary request.
const ADVANCE_TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Deserialize)]
struct Reading {
    now: Timestamp,
}

#[derive(Serialize)]
struct Advance {
    to: Timestamp,
}

impl Pinch {
    pub fn is_simulator(&self) -> bool {
        self.addresses.simulator_clock.is_some()
    }

    pub async fn simulator_now(&self) -> Result<Timestamp, PinchError> {
        read_clock(self.http.get(self.clock_url()?)).await
    }

    /// Never moves the clock back. Returns the new time, once what fell due has run and its webhooks were attempted.
    pub async fn advance_simulator(&self, to: Timestamp) -> Result<Timestamp, PinchError> {
        read_clock(self.http.post(self.clock_url()?).json(&Advance { to }).timeout(ADVANCE_TIMEOUT)).await
    }

    fn clock_url(&self) -> Result<Url, PinchError> {
        self.addresses.simulator_clock.clone().ok_or_else(|| PinchError::unfit("only a simulator's clock can be used"))
    }
}

async fn read_clock(request: reqwest::RequestBuilder) -> Result<Timestamp, PinchError> {
    Ok(Reply::to(request).await?.success()?.json::<Reading>()?.now)
}
