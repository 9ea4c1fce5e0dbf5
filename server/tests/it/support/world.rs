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
use settlemate_connectors::xero::{Xero, XeroConfig};
use settlemate_domain::business::Mode;
use settlemate_engine::accounting::XeroSettings;
use settlemate_engine::calls::Phone;
use settlemate_engine::chasing::Messaging;
use settlemate_engine::{Engine, Vault};
use settlemate_simulator::{Options, PaymentRecord, Simulator};
use settlemate_store::{Clock, CrashHook, Location, Store};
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
    pub engine: Engine,
    pub url: String,
    pub http: reqwest::Client,
    pub webhook_secret: SecretString,
    pub agent_rate: NonZeroU32,
    /// What the next server to start encrypts its secrets under.
    pub key: &'static str,
    pub(super) post: Option<Messaging>,
    pub(super) store: Store,
    pub(super) crash: Crash,
    skipped_ms: Arc<AtomicI64>,
    stopping: CancellationToken,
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
        let agent_rate = NonZeroU32::new(100_000).unwrap();
        let crash = Crash::default();
        let store = open(&database, &skipped_ms, Some(crash.crash_hook())).await;
        let engine = Engine::new(store.clone(), Some(pinch.clone()), agent_rate);
        engine.start_in(Mode::Simulator, is_new.then(|| simulator.now())).await.unwrap();
        let mut world = Self {
            database,
            simulator,
            simulator_url: url,
            pinch,
            engine,
            url: String::new(),
            http: reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).build().unwrap(),
            webhook_secret: WEBHOOK_SECRET.into(),
            agent_rate,
            key: "test-key-0123456789",
            post: None,
            store,
            crash,
            skipped_ms,
            stopping: CancellationToken::new(),
        };
        world.url = world.serve(world.engine.clone(), false).await.0;
        world
    }

    async fn serve(&self, engine: Engine, takes_webhooks: bool) -> (String, SecretString) {
        let simulator = Some(self.simulator_url.parse().unwrap());
        let client =
            ElevenLabs::new(VoiceConfig { simulator, api_key: "key".into(), timeout: Duration::from_secs(60) })
                .unwrap();
        engine.calls.connect_phone(Phone {
            client,
            agent_id: "agent_test".into(),
            phone_number_id: "phnum_test".into(),
        });
        let (listener, url) = listen().await;
        if let Some(post) = self.post.clone() {
            engine.chasing.connect_messaging(Messaging { public_url: url.parse().unwrap(), ..post }).await.unwrap();
        }
        let (clock, simulator) = (engine.clock().clone(), Some(self.simulator_url.parse().unwrap()));
        let xero = XeroConfig { simulator, timeout: Duration::from_secs(60), clock: Arc::new(move || clock.now()) };
        let accounting = XeroSettings {
            client: Xero::new(xero).unwrap(),
            public_url: url.parse().unwrap(),
            vault: Some(Vault::new(&self.key.into())),
            app: None,
            webhook_key: None,
        };
        engine.accounting.configure(accounting).await.unwrap();
        let secret = match takes_webhooks {
            true => self.pinch.register_webhook(&format!("{url}/webhooks/pinch")).await.unwrap().secret,
            false => self.webhook_secret.clone(),
        };
        let surfaces = Surfaces {
            public_url: url.parse().unwrap(),
            admin_key: Some(ADMIN_KEY.into()),
            webhook_secret: Some(secret.clone()),
            voice_secret: Some(VOICE_SECRET.into()),
            call_webhook_secret: Some(WEBHOOK_SECRET.into()),
            metrics_key: None,
        };
        let server = axum::serve(listener, router(engine, surfaces, self.stopping.clone()));
        tokio::spawn(server.with_graceful_shutdown(self.stopping.clone().cancelled_owned()).into_future());
        (url, secret)
    }

    /// Without this, the server learns of events only by polling.
    pub async fn register_webhook(&mut self) {
        (self.url, self.webhook_secret) = self.serve(self.engine.clone(), true).await;
    }

    /// Another server on the same database, with nothing in its memory. Returns its address.
    pub async fn second_server(&self) -> String {
        self.serve(self.engine_on(open(&self.database, &self.skipped_ms, None).await), false).await.0
    }

    /// The same, for a test that runs its jobs.
    pub async fn second_engine(&self) -> Engine {
        let engine = self.engine_on(open(&self.database, &self.skipped_ms, None).await);
        self.serve(engine.clone(), false).await;
        engine
    }

    fn engine_on(&self, store: Store) -> Engine {
        Engine::new(store, Some(self.pinch.clone()), self.agent_rate)
    }

    pub async fn restart(&mut self) {
        std::mem::take(&mut self.stopping).cancel();
        self.engine.shut_down().await;
        self.crash = Crash::default();
        self.store = open(&self.database, &self.skipped_ms, Some(self.crash.crash_hook())).await;
        self.engine = self.engine_on(self.store.clone());
        self.url = self.serve(self.engine.clone(), false).await.0;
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
        self.check_books().await;
        self.check_against_pinch().await;
        self.stopping.cancel();
        self.engine.shut_down().await;
    }
}

async fn open(database: &Database, skipped_ms: &Arc<AtomicI64>, crash_hook: Option<CrashHook>) -> Store {
    let skipped_ms = skipped_ms.clone();
    let clock = Clock::new(move || Timestamp::now() + SignedDuration::from_millis(skipped_ms.load(Ordering::SeqCst)));
    Store::open_with_crash_hook(&Location::Url(database.url.clone()), clock, crash_hook).await.unwrap()
}
