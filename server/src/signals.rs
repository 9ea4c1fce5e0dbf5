//! Shutdown signals.

use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

/// A token that is cancelled on Ctrl-C or SIGTERM.
pub fn stop_signal() -> anyhow::Result<CancellationToken> {
    let stopping = CancellationToken::new();
    for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
        let (mut received, guard) = (signal(kind)?, stopping.clone().drop_guard());
        tokio::spawn(async move { (received.recv().await, drop(guard)) });
    }
    Ok(stopping)
}
