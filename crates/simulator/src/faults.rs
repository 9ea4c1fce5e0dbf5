//! Counts requests, and delays, fails or drops those that a test has injected a fault for.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

/// What goes wrong, and for which requests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub method: String,
    /// The start of a path under `/test/`, such as `payments`; or of a whole one, such as `/connect/token`.
    pub path: String,
    /// Matches the whole path, so that `payments` leaves `payments/nonce` alone.
    #[serde(default)]
    pub exact: bool,
    #[serde(default = "once")]
    pub times: u32,
    pub effect: Effect,
}

/// What a fault does. Delays are in milliseconds. A delayed request takes effect even if its client has given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Effect {
    /// Waits, then handles the request.
    Delay(u64),
    /// Handles the request, then waits before answering.
    DelayReply(u64),
    /// Answers with this status, and does nothing.
    Status(u16),
    HandleThenStatus(u16),
    HandleThenHangUp,
    /// Closes the connection, and does nothing.
    HangUp,
    /// Answers 504 at once, and handles the request after this delay.
    HandleLate(u64),
}

fn once() -> u32 {
    1
}

impl Fault {
    /// A fault for the next matching request.
    pub fn new(method: impl AsRef<str>, path: &str, effect: Effect) -> Self {
        Self { method: method.as_ref().to_owned(), path: path.to_owned(), exact: false, times: once(), effect }
    }

    pub fn get(path: &str, effect: Effect) -> Self {
        Self::new(Method::GET, path, effect)
    }

    pub fn post(path: &str, effect: Effect) -> Self {
        Self::new(Method::POST, path, effect)
    }

    pub fn delete(path: &str, effect: Effect) -> Self {
        Self::new(Method::DELETE, path, effect)
    }

    pub fn token(effect: Effect) -> Self {
        Self::post("/connect/token", effect)
    }

    pub fn times(self, times: u32) -> Self {
        Self { times, ..self }
    }

    /// Until faults are cleared.
    pub fn always(self) -> Self {
        self.times(u32::MAX)
    }

    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    fn matches(&self, method: &Method, path: &str) -> bool {
        let rest = path.strip_prefix(relative(&self.path));
        self.method.eq_ignore_ascii_case(method.as_str()) && rest.is_some_and(|rest| !self.exact || rest.is_empty())
    }
}

/// `/test/payments`, `/payments` and `payments` are the same path.
fn relative(path: &str) -> &str {
    let path = path.trim_start_matches('/');
    path.strip_prefix("test/").unwrap_or(path)
}

#[derive(Default)]
pub struct Faults {
    pub waiting: Vec<Fault>,
    counts: HashMap<(Method, String), u64>,
    pub counts_by_effect: HashMap<Effect, u64>,
    pub delayed: Vec<Delayed>,
}

pub struct Delayed {
    cut_short: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

impl Delayed {
    pub async fn finish(self) {
        drop(self.cut_short);
        if let Err(error) = self.task.await {
            tracing::warn!(%error, "a delayed request did not finish");
        }
    }
}

impl Faults {
    pub fn count(&self, method: &str, path: &str) -> u64 {
        let is_prefix = path.ends_with('/');
        let path = relative(path);
        let matches = |(seen_method, seen_path): &(Method, String)| {
            method.eq_ignore_ascii_case(seen_method.as_str())
                && (seen_path == path || (is_prefix && seen_path.starts_with(path)))
        };
        self.counts.iter().filter(|(request, _)| matches(request)).map(|(_, count)| count).sum()
    }

    fn receive(&mut self, method: &Method, path: &str) -> Option<Effect> {
        *self.counts.entry((method.clone(), path.to_owned())).or_default() += 1;
        let fault = self.waiting.iter_mut().find(|fault| fault.matches(method, path))?;
        fault.times -= 1;
        let effect = fault.effect;
        *self.counts_by_effect.entry(effect).or_default() += 1;
        self.waiting.retain(|fault| fault.times > 0);
        Some(effect)
    }
}

/// The middleware that applies faults.
pub async fn intercept(State(faults): State<Arc<Mutex<Faults>>>, request: Request, next: Next) -> Response {
    let effect = faults.lock().receive(request.method(), relative(request.uri().path()));
    let Some(effect) = effect else { return next.run(request).await };

    // Read the body now: the connection may be gone by the time the request is handled.
    let (head, body) = request.into_parts();
    let handle = match Bytes::from_request(Request::new(body), &()).await {
        Ok(body) => next.run(Request::from_parts(head, body.into())),
        Err(rejection) => return rejection.into_response(),
    };
    match effect {
        Effect::Status(code) => status(code),
        Effect::HangUp => hang_up(),
        Effect::HandleThenStatus(code) => {
            handle.await;
            status(code)
        }
        Effect::HandleThenHangUp => {
            handle.await;
            hang_up()
        }
        Effect::Delay(millis) => after(&faults, millis, handle).await.unwrap_or_else(|_| hang_up()),
        Effect::DelayReply(millis) => {
            let reply = std::future::ready(handle.await);
            after(&faults, millis, reply).await.unwrap_or_else(|_| hang_up())
        }
        Effect::HandleLate(millis) => {
            drop(after(&faults, millis, handle));
            StatusCode::GATEWAY_TIMEOUT.into_response()
        }
    }
}

/// Runs `work` after a delay, whether or not anyone still waits for its reply.
fn after(
    faults: &Mutex<Faults>,
    millis: u64,
    work: impl Future<Output = Response> + Send + 'static,
) -> oneshot::Receiver<Response> {
    let (cut_short, was_cut_short) = oneshot::channel();
    let (answer, reply) = oneshot::channel();
    let task = tokio::spawn(async move {
        let _ = tokio::time::timeout(Duration::from_millis(millis), was_cut_short).await;
        let _ = answer.send(work.await);
    });
    let mut faults = faults.lock();
    faults.delayed.retain(|delayed| !delayed.task.is_finished());
    faults.delayed.push(Delayed { cut_short, task });
    reply
}

fn status(code: u16) -> Response {
    StatusCode::from_u16(code).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR).into_response()
}

/// A body that fails at once makes the server drop the connection before it has sent anything.
fn hang_up() -> Response {
    let failure = futures::stream::iter([Err::<Bytes, _>(io::Error::from(io::ErrorKind::ConnectionAborted))]);
    (StatusCode::INTERNAL_SERVER_ERROR, Body::from_stream(failure)).into_response()
}
