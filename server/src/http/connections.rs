//! Accepts connections, within limits on how many there are and how slowly they may speak.

use std::collections::BTreeMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1::Builder;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// A request's line and headers together.
const MAX_HEAD_BYTES: usize = 32 << 10;
/// Room for every connection, and for the database's files and our own calls out beside them.
const OPEN_FILES: u64 = 4096;

#[derive(Clone, Copy)]
pub struct ConnectionLimits {
    /// Past this many, each new connection asks the oldest to close once it has been answered. Twice as many can be
    /// open, and any more wait.
    pub kept: usize,
    /// How long a connection may be idle, or take over a request's headers.
    pub head_time: Duration,
    /// How long open connections get to finish, once asked to stop.
    pub drain: Duration,
}

impl Default for ConnectionLimits {
    fn default() -> Self {
        Self { kept: 512, head_time: Duration::from_secs(30), drain: Duration::from_secs(20) }
    }
}

/// What asks each kept connection to close, oldest first.
#[derive(Clone, Default)]
struct Kept(Arc<Mutex<BTreeMap<u64, CancellationToken>>>);

impl Kept {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<u64, CancellationToken>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, serial: u64, closing: CancellationToken, most: usize) {
        let mut kept = self.lock();
        kept.insert(serial, closing);
        if kept.len() > most
            && let Some((_, oldest)) = kept.pop_first()
        {
            oldest.cancel();
        }
    }
}

/// The usual soft limit is 1,024 on Linux and 256 on macOS, and a database that cannot open its files cannot audit.
fn allow_open_files() {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = OPEN_FILES.min(maximum.unwrap_or(u64::MAX));
    if current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}

/// Serves until `stopping`, then lets the requests in flight finish.
pub async fn serve(mut listener: TcpListener, routes: Router, limits: ConnectionLimits, stopping: CancellationToken) {
    allow_open_files();
    let mut http = Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.head_time).max_buf_size(MAX_HEAD_BYTES);
    let (room, kept, tasks) = (Arc::new(Semaphore::new(2 * limits.kept)), Kept::default(), TaskTracker::new());
    for serial in 0_u64.. {
        let next = async { (room.clone().acquire_owned().await, Listener::accept(&mut listener).await.0) };
        let Some((place, stream)) = stopping.run_until_cancelled(next).await else { break };
        let _ = stream.set_nodelay(true);
        let connection = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
        let (kept, closing) = (kept.clone(), stopping.child_token());
        kept.add(serial, closing.clone(), limits.kept);
        tasks.spawn(async move {
            let mut connection = pin!(connection);
            if closing.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
            }
            kept.lock().remove(&serial);
            drop(place);
        });
    }
    drop(listener);
    tasks.close();
    let _ = tokio::time::timeout(limits.drain, tasks.wait()).await;
}
