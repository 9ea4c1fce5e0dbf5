//! The simulator's handle, and the transaction that every change goes through.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use jiff::Timestamp;
use parking_lot::Mutex;
use serde_json::Value;

use crate::books::Books;
use crate::faults::Faults;
use crate::loopback::LoopbackClient;
use crate::settings::Settings;
use crate::tokens::Tokens;

/// How a simulator starts.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where the clock starts, unless a saved clock is later. `None` continues the saved clock, or uses real time.
    pub start: Option<Timestamp>,
    /// `None` keeps everything in memory.
    pub state_file: Option<PathBuf>,
}

/// A simulated Pinch, Xero, ElevenLabs and Twilio. Clones are the same simulator.
#[derive(Clone)]
pub struct Simulator {
    pub(crate) shared: Arc<Shared>,
}

pub(crate) struct Shared {
    pub books: Mutex<Books>,
    pub tokens: Mutex<Tokens>,
    pub faults: Arc<Mutex<Faults>>,
    pub client: LoopbackClient,
    /// Held while Pinch's webhooks are being sent, which keeps them in order.
    pub delivery_lock: tokio::sync::Mutex<()>,
    pub xero_delivery_lock: tokio::sync::Mutex<()>,
    /// The latest requests to ElevenLabs, oldest first.
    pub voice_requests: Mutex<VecDeque<Value>>,
    /// The Twilio auth token that was last used.
    pub sms_token: Mutex<String>,
}

impl Simulator {
    pub fn new(options: Options) -> io::Result<Self> {
        let shared = Shared {
            books: Mutex::new(Books::open(options.start, options.state_file.as_deref())?),
            tokens: Mutex::default(),
            faults: Arc::default(),
            client: LoopbackClient::new().map_err(io::Error::other)?,
            delivery_lock: tokio::sync::Mutex::default(),
            xero_delivery_lock: tokio::sync::Mutex::default(),
            voice_requests: Mutex::default(),
            sms_token: Mutex::default(),
        };
        Ok(Self { shared: Arc::new(shared) })
    }

    pub fn now(&self) -> Timestamp {
        self.shared.books.lock().clock.now()
    }

    pub fn settings(&self) -> Settings {
        self.shared.books.lock().settings.clone()
    }

    pub fn configure(&self, change: impl FnOnce(&mut Settings)) {
        self.transact(|books| books.configure(change));
    }

    /// Makes the runs that are due, then `work`, then saves both. What cannot be saved is tried again next time.
    pub(crate) fn transact<T>(&self, work: impl FnOnce(&mut Books) -> T) -> T {
        let mut books = self.shared.books.lock();
        books.catch_up();
        let result = work(&mut books);
        if let Err(error) = books.save() {
            tracing::error!(%error, "the simulator could not save its state");
        }
        result
    }
}

/// Lets a handler take the simulator as an argument.
impl FromRequestParts<Self> for Simulator {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, simulator: &Self) -> Result<Self, Infallible> {
        Ok(simulator.clone())
    }
}
