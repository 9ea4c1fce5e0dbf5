//! `settlemate serve`: runs the server, its jobs and the daily backup.

use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use clap::Args;
use jiff::Timestamp;
use secrecy::SecretString;
use settlemate_connectors::IpNet;
use settlemate_connectors::pinch::Pinch;
use settlemate_domain::business::{Business, Mode};
use settlemate_engine::chasing::Mail;
use settlemate_engine::connections::Services;
use settlemate_engine::host::{Hosting, ServersOwn};
use settlemate_engine::{Actor, Host, Vault};
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use crate::backups::daily::take_daily;
use crate::http::connections::ConnectionLimits;
use crate::http::{Surfaces, connections, router};
use crate::settings::{
    AccountingSettings, Database, Listening, MessageSettings, PinchSettings, Place, VoiceSettings, given, strong_secret,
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
    /// The key that connections' secrets are encrypted under [default: a file in the data folder]
    #[arg(long = "key", env = "SETTLEMATE_KEY", hide_env_values = true, value_name = "KEY")]
    key: Option<String>,
    /// Private ranges that a business's mail server may be in, such as 10.1.0.0/16,127.0.0.1/32
    #[arg(long, env = "SETTLEMATE_PRIVATE_NETWORKS", value_delimiter = ',', value_name = "RANGES")]
    private_networks: Vec<IpNet>,
    /// How many daily backups to keep, besides one a month for a year. 0 takes none
    #[arg(long, env = "SETTLEMATE_BACKUPS", default_value = "7", value_name = "COUNT")]
    backups: usize,
    /// The instant at which the clock starts. Only with a simulator
    #[arg(long, env = "SETTLEMATE_CLOCK", value_name = "INSTANT")]
    clock: Option<Timestamp>,
}

impl Serve {
    pub async fn run(self) -> anyhow::Result<()> {
        let (mut mode, pinch) = self.pinch.connect()?;
        if self.clock.is_some() && !mode.is_simulated() {
            bail!("SETTLEMATE_CLOCK works only with SETTLEMATE_SIMULATOR_URL");
        }
        let (listener, public_url) = self.listening.bind().await?;
        let (place, mut notes) = (self.database.place(), Vec::<String>::new());
        let (own, registry) = (self.servers_own(pinch, &mut notes)?, place.registry().await?);
        let hosting = Hosting {
            simulator: self.pinch.simulator_url.clone(),
            vault: self.vault(&place, &mut notes)?,
            private_networks: self.private_networks.clone(),
            ..Hosting::new(public_url.clone(), mode, self.listening.agent_rate, own)
        };
        let host = Host::open(registry, hosting, self.clock).await.with_context(|| place.could_not_open())?;

        let admin_key = strong_secret("ADMIN_KEY", &self.admin_key)
            .map_err(|why| notes.push(format!("/admin, /rest and /api are shut: {why}.")));
        let metrics_key =
            optional_secret("METRICS_KEY", &self.metrics_key, "Only ADMIN_KEY opens /metrics", &mut notes);
        if let Ok(first) = host.first().await {
            let (business, _) = first.books.business(&Actor::System).await?;
            mode = business.mode.unwrap_or(mode);
            notes.extend(what_is_off(&host, &business, &first.services()).into_iter().map(str::to_owned));
        }
        if let Some(token) = host.new_setup_token().await? {
            notes.push(format!("Create the owner's account at {public_url}setup?token={token}"));
        }
        let stopping = stop_signal()?;
        println!("SettleMate is running in {mode} mode at {public_url}");
        notes.iter().for_each(|note| println!("  {note}"));

        host.start_jobs(&stopping);
        if self.backups > 0 {
            // Backups get a thread of their own, since they read whole files.
            let (host, stopping) = (host.clone(), stopping.clone());
            spawn_blocking(move || {
                Handle::current().block_on(stopping.run_until_cancelled(take_daily(host, self.backups)))
            });
        }
        serve(host, listener, Surfaces { admin_key: admin_key.ok(), metrics_key }, stopping).await
    }

    /// The first business's connections, as far as the settings give them.
    fn servers_own(&self, pinch: Option<Pinch>, notes: &mut Vec<String>) -> anyhow::Result<ServersOwn> {
        let simulator = &self.pinch.simulator_url;
        let mut secret = |name: &str, value: &Option<String>, effect: &str| optional_secret(name, value, effect, notes);
        let mut services = Services {
            pinch,
            pinch_webhook_secret: secret("PINCH_WEBHOOK_SECRET", &self.pinch_webhook_secret, "/webhooks/pinch is shut"),
            mail: self.messages.mailer()?.map(Mail::Smtp),
            sms: self.messages.sms(simulator.clone())?,
            phone: self.voice.phone(simulator.clone())?,
            voice_secret: secret("VOICE_SECRET", &self.voice.voice_secret, "/voice is shut"),
            call_webhook_secret: secret(
                "ELEVENLABS_WEBHOOK_SECRET",
                &self.elevenlabs_webhook_secret,
                "/webhooks/elevenlabs is shut",
            ),
        };
        let stand_ins = Services {
            pinch: services.pinch.take_if(|_| !self.pinch.has_keys()),
            sms: services.sms.take_if(|_| !self.messages.has_twilio()),
            ..Services::default()
        };
        let (xero_app, xero_webhook_key) = (self.accounting.app.app()?, self.accounting.webhook_key());
        Ok(ServersOwn { services, stand_ins, xero_app, xero_webhook_key })
    }

    /// A data folder that cannot be written to is only noted, since the server's own settings need no key.
    fn vault(&self, place: &Place, notes: &mut Vec<String>) -> anyhow::Result<Option<Vault>> {
        let unkept =
            |why| notes.push(format!("Nothing can be connected in the browser until SETTLEMATE_KEY is set: {why:#}."));
        let key = match given(&self.key) {
            Some(_) => Some(strong_secret("SETTLEMATE_KEY", &self.key).map_err(|why| anyhow!(why))?),
            None => place.key().map_err(unkept).ok(),
        };
        Ok(key.as_ref().map(Vault::new))
    }
}

/// A secret that may be left out. One that is too weak is noted, with the `effect` of going without it.
fn optional_secret(name: &str, value: &Option<String>, effect: &str, notes: &mut Vec<String>) -> Option<SecretString> {
    given(value)?;
    strong_secret(name, value).map_err(|why| notes.push(format!("{effect}: {why}."))).ok()
}

/// What the first business cannot do yet.
fn what_is_off(host: &Host, business: &Business, services: &Services) -> Vec<&'static str> {
    let lacks_https = business.mode == Some(Mode::Live) && !host.hosting.is_safe_for_links();
    let notes = [
        (services.pinch.is_none(), "No payments can be taken until Pinch is connected, under Settings."),
        (lacks_https, "No message is sent: a customer's link needs an https SETTLEMATE_PUBLIC_URL."),
        (
            services.mail.is_none() && !lacks_https,
            "No e-mail is sent until a mail server is connected, under Settings.",
        ),
        (
            business.awaits_live_confirmation(),
            "Nothing is debited until an owner turns on real debits on the dashboard.",
        ),
    ];
    notes.into_iter().filter_map(|(is_so, note)| is_so.then_some(note)).collect()
}

/// Serves until `stopping`, then finishes what is in flight.
pub async fn serve(
    host: Host,
    listener: TcpListener,
    surfaces: Surfaces,
    stopping: CancellationToken,
) -> anyhow::Result<()> {
    let routes = router(host.clone(), surfaces, stopping.clone());
    connections::serve(listener, routes, ConnectionLimits::default(), stopping).await;
    tokio::time::timeout(SHUTDOWN_TIMEOUT, host.shut_down()).await.context("some work was left for the next start")
}
