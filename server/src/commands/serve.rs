//! `settlemate serve`: runs the server, its jobs and the daily backup.

use std::time::Duration;

use anyhow::{Context, bail};
use clap::Args;
use jiff::Timestamp;
use settlemate_engine::{Actor, Engine};
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use crate::backups::daily::take_daily;
use crate::http::connections::ConnectionLimits;
use crate::http::{Surfaces, connections, router};
use crate::settings::{
    AccountingSettings, Database, Listening, MessageSettings, PinchSettings, VoiceSettings, given, strong_secret,
    xero_client,
};
use crate::signals::stop_signal;

/// How long jobs and writes get to finish once asked to stop. Whatever is cut short is taken up as after a crash.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    listening: Listening,
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    pinch: PinchSettings,
    #[command(flatten)]
    voice: VoiceSettings,
    #[command(flatten)]
    messages: Box<MessageSettings>,
    #[command(flatten)]
    accounting: Box<AccountingSettings>,
    /// The bearer key for /admin, /rest and /api
    #[arg(long, env = "ADMIN_KEY", hide_env_values = true, value_name = "KEY")]
    admin_key: Option<String>,
    /// A bearer key that opens /metrics and nothing else
    #[arg(long, env = "METRICS_KEY", hide_env_values = true, value_name = "KEY")]
    metrics_key: Option<String>,
    /// The secret that Pinch signs its webhooks with
    #[arg(long, env = "PINCH_WEBHOOK_SECRET", hide_env_values = true, value_name = "SECRET")]
    pinch_webhook_secret: Option<String>,
    /// The secret that ElevenLabs signs its webhooks with
    #[arg(long, env = "ELEVENLABS_WEBHOOK_SECRET", hide_env_values = true, value_name = "SECRET")]
    elevenlabs_webhook_secret: Option<String>,
    /// How many daily backups to keep, besides one a month for a year. 0 takes none
    #[arg(long, env = "SETTLEMATE_BACKUPS", default_value = "7", value_name = "COUNT")]
    backups: usize,
    /// The instant at which the clock starts. Only with a simulator
    #[arg(long, env = "SETTLEMATE_CLOCK", value_name = "INSTANT")]
    clock: Option<Timestamp>,
}

impl Serve {
    pub async fn run(self) -> anyhow::Result<()> {
        let (mode, pinch) = self.pinch.connect()?;
        if self.clock.is_some() && !mode.is_simulated() {
            bail!("SETTLEMATE_CLOCK works only with SETTLEMATE_SIMULATOR_URL");
        }
        let (listener, public_url) = self.listening.bind().await?;
        let engine = Engine::new(self.database.open().await?, pinch, self.listening.agent_rate);
        engine.start_in(mode, self.clock).await?;

        let mut notes: Vec<String> = Vec::new();
        if !engine.collecting.has_pinch() {
            notes.push(
                "No payments can be taken: PINCH_APPLICATION_ID and PINCH_SECRET_KEY are not both set.".to_owned(),
            );
        }
        let admin_key = strong_secret("ADMIN_KEY", &self.admin_key)
            .map_err(|why| notes.push(format!("/admin, /rest and /api are shut: {why}.")));
        let metrics_key = strong_secret("METRICS_KEY", &self.metrics_key).map_err(|why| {
            notes.extend(given(&self.metrics_key).map(|_| format!("Only ADMIN_KEY opens /metrics: {why}.")))
        });
        let webhook_secret = strong_secret("PINCH_WEBHOOK_SECRET", &self.pinch_webhook_secret)
            .map_err(|why| notes.push(format!("/webhooks/pinch is shut, so Pinch is polled instead: {why}.")));
        let voice_secret = self.voice.secret().map_err(|why| notes.push(format!("/voice is shut: {why}.")));
        let call_webhook_secret = strong_secret("ELEVENLABS_WEBHOOK_SECRET", &self.elevenlabs_webhook_secret)
            .map_err(|why| notes.push(format!("/webhooks/elevenlabs is shut, so calls are polled instead: {why}.")));
        match self.voice.phone(self.pinch.simulator_url.clone())? {
            Some(phone) => engine.calls.connect_phone(phone),
            None => notes.push("No calls can be placed: see `settlemate voice setup`.".to_owned()),
        }
        engine
            .chasing
            .connect_messaging(self.messages.connect(
                mode,
                &public_url,
                self.pinch.simulator_url.clone(),
                &mut notes,
            )?)
            .await?;
        let (xero, place) =
            (xero_client(engine.clock().clone(), self.pinch.simulator_url.clone())?, self.database.place());
        engine.accounting.configure(self.accounting.connect(xero, public_url.clone(), &place, &mut notes)?).await?;
        if engine.books.business(&Actor::System).await?.0.awaits_live_confirmation() {
            notes.push("Nothing is debited until an owner turns on real debits on the dashboard.".to_owned());
        }
        if let Some(token) = engine.people.new_setup_token().await? {
            notes.push(format!("Create the owner's account at {public_url}setup?token={token}"));
        }
        let stopping = stop_signal()?;
        println!("SettleMate is running in {mode} mode at {public_url}");
        notes.iter().for_each(|note| println!("  {note}"));

        let surfaces = Surfaces {
            public_url,
            admin_key: admin_key.ok(),
            webhook_secret: webhook_secret.ok(),
            voice_secret: voice_secret.ok(),
            call_webhook_secret: call_webhook_secret.ok(),
            metrics_key: metrics_key.ok(),
        };
        engine.start_jobs(stopping.clone());
        if self.backups > 0 {
            // Backups get a thread of their own, since they read whole files.
            let (engine, stopping) = (engine.clone(), stopping.clone());
            spawn_blocking(move || {
                Handle::current().block_on(stopping.run_until_cancelled(take_daily(engine, place, self.backups)))
            });
        }
        serve(engine, listener, surfaces, stopping).await
    }
}

/// Serves until `stopping`, then finishes what is in flight.
pub async fn serve(
    engine: Engine,
    listener: TcpListener,
    surfaces: Surfaces,
    stopping: CancellationToken,
) -> anyhow::Result<()> {
    let routes = router(engine.clone(), surfaces, stopping.clone());
    connections::serve(listener, routes, ConnectionLimits::default(), stopping).await;
    tokio::time::timeout(SHUTDOWN_TIMEOUT, engine.shut_down()).await.context("some work was left for the next start")
}
