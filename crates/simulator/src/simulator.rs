//! The simulator's handle, and the transaction that every change goes through.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::net::TcpListener;

use crate::books::Books;
use crate::delivery::Courier;
use crate::faults::Faults;
use crate::tokens::Tokens;
use crate::voice::RequestLog;

const TICK: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where the clock starts, unless a saved clock is later. `None` continues the saved clock, or uses real time.
    pub start: Option<Timestamp>,
    /// `None` keeps everything in memory.
    pub state_file: Option<PathBuf>,
}

/// Clones are the same simulator.
#[derive(Clone)]
pub struct Simulator {
    pub(crate) shared: Arc<Shared>,
}

pub(crate) struct Shared {
    pub books: Mutex<Books>,
    pub tokens: Mutex<Tokens>,
    pub faults: Mutex<Faults>,
    pub courier: Courier,
    pub voice_requests: Mutex<RequestLog>,
    /// The Twilio auth token that was last used.
    pub sms_token: Mutex<String>,
}

impl Simulator {
    pub fn new(options: Options) -> io::Result<Self> {
        let shared = Shared {
            books: Mutex::new(Books::open(options.start, options.state_file.as_deref())?),
            tokens: Mutex::default(),
            faults: Mutex::default(),
            voice_requests: Mutex::default(),
            sms_token: Mutex::default(),
            courier: Courier::new().map_err(io::Error::other)?,
        };
        Ok(Self { shared: Arc::new(shared) })
    }

    /// Served without `serve`, what falls due waits for the next request.
    pub fn router(&self) -> axum::Router {
        crate::api::router(self.clone())
    }

    /// Serves, and makes each run as the clock reaches it.
    pub async fn serve(self, listener: TcpListener) -> io::Result<()> {
        let listener = listener.tap_io(|stream| {
            // Fails only for a connection that has closed already.
            let _ = stream.set_nodelay(true);
        });
        let tick = async {
            loop {
                tokio::time::sleep(TICK).await;
                self.transact(|_| ());
                self.deliver_webhooks().await;
            }
        };
        tokio::select! {
            result = axum::serve(listener, self.router()).into_future() => result,
            never = tick => never,
        }
    }

    pub fn now(&self) -> Timestamp {
        self.shared.books.lock().clock.now()
    }

    /// Never moves back. Returns the new time, once what fell due has run and its webhooks were attempted.
    pub async fn advance_to(&self, instant: Timestamp) -> Timestamp {
        self.transact(|books| books.advance_to(instant));
        self.deliver_webhooks().await;
        self.now()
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
