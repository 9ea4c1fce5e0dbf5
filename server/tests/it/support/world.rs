//! The server and the simulator, on loopback, with one clock that the test moves. Jobs run only when the test says.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use secrecy::SecretString;
use settlemate::http::{Surfaces, router};
use settlemate_connectors::elevenlabs::{ElevenLabs, VoiceConfig};
use settlemate_connectors::pinch::{Endpoint, Pinch, PinchConfig};
use settlemate_domain::business::Mode;
use settlemate_engine::calls::Phone;
use settlemate_engine::connections::Services;
use settlemate_engine::host::{Hosting, Registry, ServersOwn};
use settlemate_engine::{Actor, Engine, Host, Vault};
use settlemate_simulator::{Options, PaymentRecord, Simulator};
use settlemate_store::{Clock, Location};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::crash::Crash;
use super::{Backend, Database};

pub const ADMIN_KEY: &str = "test-admin-key-0123456789";
pub const VOICE_SECRET: &str = "test-voice-secret-0123456789";
pub const WEBHOOK_SECRET: &str = "whsec_test_0123456789";
/// 10 am on Monday 1 March 2027, in Sydney.
const START: &str = "2027-02-28T23:00:00Z";

pub struct World {
    pub database: Database,
    pub simulator: Simulator,
    pub simulator_url: String,
    pub pinch: Pinch,
    pub host: Host,
    /// That of the business which [`World::switch_to`] last chose, or else the first's.
    pub engine: Engine,
    pub business: Option<String>,
    pub url: String,
    pub http: reqwest::Client,
    pub webhook_secret: SecretString,
    /// What the next server to start is given.
    pub settings: Settings,
    pub(super) crash: Crash,
    skipped_ms: Arc<AtomicI64>,
    stopping: CancellationToken,
}

#[derive(Clone)]
pub struct Settings {
    pub mode: Mode,
    pub agent_rate: NonZeroU32,
    /// What secrets are encrypted under.
    pub key: &'static str,
    /// The first business's connections.
    pub services: Services,
    pub private_networks: &'static [&'static str],
    /// Its address, if that is not where it listens.
    pub public_url: Option<&'static str>,
    simulator_url: String,
    clock: Clock,
}

impl Settings {
    /// Starts a server, and returns it with its address.
    async fn serve(
        &self,
        database: &Database,
        crash: Option<&Crash>,
        start: Option<Timestamp>,
        stopping: &CancellationToken,
    ) -> (Host, String) {
        let (listener, url) = listen().await;
        let own = ServersOwn { services: self.services.clone(), ..ServersOwn::default() };
        let hosting = Hosting {
            simulator: Some(self.simulator_url.parse().unwrap()),
            vault: Some(Vault::new(&self.key.into())),
            private_networks: self.private_networks.iter().map(|range| range.parse().unwrap()).collect(),
            clock: self.clock.clone(),
            crash_hook: crash.map(Crash::crash_hook),
            ..Hosting::new(self.public_url.unwrap_or(&url).parse().unwrap(), self.mode, self.agent_rate, own)
        };
        let registry = Registry::open(&Location::Url(database.url.clone()), database.backups()).await.unwrap();
        let host = Host::open(registry, hosting, start).await.unwrap();
        let surfaces = Surfaces { admin_key: Some(ADMIN_KEY.into()), metrics_key: None };
        let server = axum::serve(listener, router(host.clone(), surfaces, stopping.clone()));
        tokio::spawn(server.with_graceful_shutdown(stopping.clone().cancelled_owned()).into_future());
        (host, url)
    }
}

pub async fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

impl World {
    pub async fn on(backend: Backend) -> Self {
        let options = Options { start: Some(START.parse().unwrap()), state_file: None };
        Self::start(Database::new(backend).await, options, SignedDuration::ZERO).await
    }

    /// Carries on from books and a simulator that were saved at `real_now`, as if no time had passed.
    pub async fn resumed(database: Database, state_file: PathBuf, real_now: Timestamp) -> Self {
        let options = Options { start: None, state_file: Some(state_file) };
        Self::start(database, options, real_now.duration_since(Timestamp::now())).await
    }

    async fn start(database: Database, options: Options, skipped: SignedDuration) -> Self {
        // So that a test which meets an internal error shows its cause.
        let _ = tracing_subscriber::fmt().with_test_writer().with_max_level(tracing::Level::ERROR).try_init();
        let is_new = options.start.is_some();
        let simulator = Simulator::new(options).unwrap();
        let (listener, url) = listen().await;
        tokio::spawn(simulator.clone().serve(listener));
        let pinch = Pinch::new(PinchConfig {
            publishable_key: Some("pk_test".into()),
            endpoint: Endpoint::Simulator(url.parse().unwrap()),
            application_id: "app_test".into(),
            secret_key: "secret".into(),
            timeout: Duration::from_secs(60),
        })
        .unwrap();
        let skipped_ms = Arc::new(AtomicI64::new(skipped.as_millis().try_into().unwrap()));
        let (skipped, timeout) = (skipped_ms.clone(), Duration::from_secs(60));
        let client =
            ElevenLabs::new(VoiceConfig { simulator: Some(url.parse().unwrap()), api_key: "key".into(), timeout });
        let settings = Settings {
            mode: Mode::Simulator,
            agent_rate: NonZeroU32::new(100_000).unwrap(),
            key: "test-key-0123456789",
            services: Services {
                pinch: Some(pinch.clone()),
                pinch_webhook_secret: Some(WEBHOOK_SECRET.into()),
                phone: Some(Phone {
                    client: client.unwrap(),
                    agent_id: "agent_test".into(),
                    phone_number_id: "phnum_test".into(),
                }),
                voice_secret: Some(VOICE_SECRET.into()),
                call_webhook_secret: Some(WEBHOOK_SECRET.into()),
                ..Services::default()
            },
            private_networks: &["127.0.0.1/32"],
            public_url: None,
            simulator_url: url.clone(),
            clock: Clock::new(move || Timestamp::now() + SignedDuration::from_millis(skipped.load(Ordering::SeqCst))),
        };
        let (crash, stopping) = (Crash::default(), CancellationToken::new());
        let (host, own_url) = settings.serve(&database, Some(&crash), is_new.then(|| simulator.now()), &stopping).await;
        Self {
            database,
            simulator,
            simulator_url: url,
            pinch,
            engine: host.first().await.unwrap(),
            host,
            business: None,
            url: own_url,
            http: reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).build().unwrap(),
            webhook_secret: WEBHOOK_SECRET.into(),
            settings,
            crash,
            skipped_ms,
            stopping,
        }
    }

    /// Changes the first business's connections, as if the server's settings had been, now and after a restart.
    pub async fn set_services(&mut self, change: impl FnOnce(&mut Services)) {
        change(&mut self.settings.services);
        self.host.change_servers_own(|own| own.services = self.settings.services.clone()).await.unwrap();
    }

    /// Without this, the server learns of events only by polling.
    pub async fn register_webhook(&mut self) {
        let secret = self.pinch.register_webhook(&format!("{}/webhooks/pinch", self.url)).await.unwrap().secret;
        self.webhook_secret = secret.clone();
        self.set_services(|services| services.pinch_webhook_secret = Some(secret)).await;
    }

    /// Another server on the same database, with nothing in its memory. Returns its address.
    pub async fn second_server(&self) -> String {
        self.settings.serve(&self.database, None, None, &self.stopping).await.1
    }

    /// The same, for a test that runs its jobs.
    pub async fn second_engine(&self) -> Engine {
        self.settings.serve(&self.database, None, None, &self.stopping).await.0.first().await.unwrap()
    }

    pub async fn stop(&mut self) {
        std::mem::take(&mut self.stopping).cancel();
        self.host.shut_down().await;
    }

    pub async fn restart(&mut self) {
        self.stop().await;
        self.crash = Crash::default();
        (self.host, self.url) = self.settings.serve(&self.database, Some(&self.crash), None, &self.stopping).await;
        self.switch_to(&self.business.clone().unwrap_or_else(|| "first".to_owned())).await;
    }

    /// Has the admin's requests, and `engine`, be for this business from now on.
    pub async fn switch_to(&mut self, id: &str) {
        self.engine = self.host.business(&id.into()).await.unwrap();
        self.business = (id != "first").then(|| id.to_owned());
    }

    /// Has the server run its jobs by itself, as a real one does.
    pub fn start_jobs(&self) {
        self.host.start_jobs(&self.stopping);
    }

    pub async fn run_jobs(&self) {
        self.engine.run_due_jobs().await.unwrap();
    }

    /// Moves the clock on without running any job.
    pub async fn skip(&self, time: SignedDuration) {
        self.set_server_clock_out_by(time);
        self.simulator.advance_to(self.engine.now()).await;
    }

    /// The simulator's stays as it is.
    pub fn set_server_clock_out_by(&self, time: SignedDuration) {
        self.skipped_ms.fetch_add(time.as_millis().try_into().unwrap(), Ordering::SeqCst);
    }

    /// Moves the time that the test has skipped into the books' own clock, where another process sees it.
    pub async fn keep_time_in_the_books(&self) {
        let skipped = self.skipped_ms.swap(0, Ordering::SeqCst);
        self.database
            .execute(&format!("UPDATE business SET clock_offset_ms = clock_offset_ms + {skipped}"))
            .await
            .unwrap();
    }

    pub async fn skip_to(&self, instant: &str) {
        self.skip(instant.parse::<Timestamp>().unwrap().duration_since(self.engine.now())).await;
    }

    pub async fn wait_minutes(&self, minutes: i64) {
        self.skip(SignedDuration::from_mins(minutes)).await;
        self.run_jobs().await;
    }

    pub async fn wait_days(&self, days: i64) {
        for _ in 0..days {
            self.wait_minutes(24 * 60).await;
        }
    }

    /// What Pinch has taken or is going to take.
    pub fn debits(&self) -> Vec<PaymentRecord> {
        let mut debits = self.simulator.payments();
        debits.retain(|payment| {
            !matches!(payment.status.as_str(), "dishonoured" | "cancelled" | "returned-without-settlement")
        });
        debits
    }

    pub fn debit_amounts(&self) -> Vec<i64> {
        self.debits().iter().map(|payment| payment.amount.0).collect()
    }

    /// Returns once Pinch has received this many such requests in all.
    pub async fn pinch_has_received(&self, method: &str, path: &str, count: u64) {
        super::process::until("a request to Pinch", async || self.simulator.request_count(method, path) >= count).await;
    }

    pub async fn finish(self) {
        self.simulator.clear_faults();
        self.simulator.finish_delayed_requests().await;
        self.wait_minutes(6).await;
        let businesses = self.host.open_businesses();
        for (_, engine) in businesses.iter().filter(|(listing, _)| listing.books.is_some()) {
            assert_eq!(engine.books.verify_books(&Actor::System).await.unwrap().problems, [""; 0]);
        }
        self.check_books().await;
        // The simulator is one merchant, so its payments are the root's only while no other books use it.
        if businesses.iter().all(|(listing, _)| listing.books.is_none()) {
            self.check_against_pinch().await;
        }
        self.stopping.cancel();
        self.host.shut_down().await;
    }
}
