//! Accepts connections, within limits on how many there are and how slowly they may send.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1::Builder;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// The most bytes in a request's line and headers together.
const MAX_HEAD_BYTES: usize = 32 << 10;
/// The limit on open files to ask for: enough for every connection, the database's files and our own calls out.
const OPEN_FILES: u64 = 4096;
/// How long a connection that is being evicted gets to send its request, and then to finish sending its last answer.
const EVICTION_GRACE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub struct ConnectionLimits {
    /// Past this many, each new connection closes the one that has been idle longest. Twice as many can be open, and
    /// any more wait.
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

/// One open connection's state, for choosing which to evict.
struct Connection {
    /// When the connection became idle, or `None` while a request is being answered. Unfinished headers count as idle.
    idle_since: Mutex<Option<Instant>>,
    evicted: CancellationToken,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn evict_idlest(visitors: &mut HashMap<u64, Arc<Connection>>) {
    let idle = visitors.iter().filter_map(|(serial, visitor)| Some(((*lock(&visitor.idle_since))?, *serial)));
    if let Some(visitor) = idle.min().and_then(|(_, serial)| visitors.remove(&serial)) {
        visitor.evicted.cancel();
    }
}

async fn serve_connection(
    http: &Builder,
    stream: TcpStream,
    routes: Router,
    visitor: Arc<Connection>,
    stopping: CancellationToken,
) {
    let (routes, asking) = (TowerToHyperService::new(routes), visitor.clone());
    let answer = service_fn(move |request| {
        let (response, visitor) = (routes.call(request), asking.clone());
        *lock(&visitor.idle_since) = None;
        async move {
            let response = response.await;
            *lock(&visitor.idle_since) = Some(Instant::now());
            response
        }
    });
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), answer));
    if visitor.evicted.run_until_cancelled(connection.as_mut()).await.is_some() {
        return;
    }
    // A connection that has only just opened, or been answered, may have a request on its way, so wait briefly.
    let is_new = lock(&visitor.idle_since).is_some_and(|since| since.elapsed() < EVICTION_GRACE);
    if is_new && !stopping.is_cancelled() && tokio::time::timeout(EVICTION_GRACE, connection.as_mut()).await.is_ok() {
        return;
    }
    connection.as_mut().graceful_shutdown();
    // Close it once it is idle. hyper would wait for unfinished headers, so a stranger could hold every slot.
    let has_had_its_say = || lock(&visitor.idle_since).is_some_and(|since| since.elapsed() >= EVICTION_GRACE);
    while tokio::time::timeout(EVICTION_GRACE, connection.as_mut()).await.is_err() {
        if has_had_its_say() && !stopping.is_cancelled() {
            break;
        }
    }
}

/// Raises the soft limit on open files. It is usually 1,024 on Linux and 256 on macOS, and a database that cannot open
/// its files cannot audit.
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
    http.timer(TokioTimer::new())
        .header_read_timeout(limits.head_time)
        .max_buf_size(MAX_HEAD_BYTES)
        .max_header_size(MAX_HEAD_BYTES);
    let (room, tasks) = (Arc::new(Semaphore::new(2 * limits.kept)), TaskTracker::new());
    let visitors: Arc<Mutex<HashMap<u64, Arc<Connection>>>> = Arc::default();
    for serial in 0_u64.. {
        let next = async { (room.clone().acquire_owned().await, Listener::accept(&mut listener).await.0) };
        let Some((place, stream)) = stopping.run_until_cancelled(next).await else { break };
        let _ = stream.set_nodelay(true);
        let visitor =
            Arc::new(Connection { idle_since: Mutex::new(Some(Instant::now())), evicted: stopping.child_token() });
        {
            let mut visitors = lock(&visitors);
            if visitors.len() >= limits.kept {
                evict_idlest(&mut visitors);
            }
            visitors.insert(serial, visitor.clone());
        }
        let (http, routes, visitors, stopping) = (http.clone(), routes.clone(), visitors.clone(), stopping.clone());
        tasks.spawn(async move {
            serve_connection(&http, stream, routes, visitor, stopping).await;
            lock(&visitors).remove(&serial);
            drop(place);
        });
    }
    drop(listener);
    tasks.close();
    let _ = tokio::time::timeout(limits.drain, tasks.wait()).await;
}
