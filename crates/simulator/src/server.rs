//! Serves the four services and the controls from one router.

use std::io;
use std::time::Duration;

use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

use crate::simulator::Simulator;
use crate::{controls, elevenlabs, pinch, twilio, xero};

const TICK: Duration = Duration::from_secs(1);

impl Simulator {
    /// Every route. Unlike `serve` it has no timer, so a run that falls due waits for the next request.
    pub fn router(&self) -> Router {
        let services = pinch::routes(self).merge(twilio::routes(self)).merge(elevenlabs::routes(self));
        services.merge(xero::routes(self)).merge(controls::routes()).with_state(self.clone())
    }

    /// Serves, and makes each run as the clock reaches it.
    pub async fn serve(self, listener: TcpListener) -> io::Result<()> {
        self.shared.books.lock().own_url = Some(format!("http://{}", listener.local_addr()?));
        let listener = listener.tap_io(|stream| {
            // Fails only for a connection that has closed already.
            let _ = stream.set_nodelay(true);
        });
        let tick = async {
            loop {
                tokio::time::sleep(TICK).await;
                self.transact(|_| ());
                self.deliver_webhooks().await;
                self.deliver_xero_webhooks().await;
            }
        };
        tokio::select! {
            result = axum::serve(listener, self.router()).into_future() => result,
            never = tick => never,
        }
    }
}
