//! `settlemate demo`: the real server and the real Pinch client, against a simulator in the same process.

mod xero;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use jiff::{Span, Timestamp};
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use serde_json::json;
use settlemate_connectors::xero::App;
use settlemate_domain::audit::DEMO_AGENT;
use settlemate_domain::business::Mode;
use settlemate_domain::id::BusinessId;
use settlemate_domain::input::Input;
use settlemate_domain::json::object;
use settlemate_domain::user::Role;
use settlemate_engine::books::settings::UpdateSettings;
use settlemate_engine::calls::Phone;
use settlemate_engine::chasing::Mail;
use settlemate_engine::connections::Services;
use settlemate_engine::demo::seed::Seed;
use settlemate_engine::host::joining::NewUser;
use settlemate_engine::host::{Hosting, ServersOwn};
use settlemate_engine::people::grants::ReplaceKey;
use settlemate_engine::{Actor, Engine, Host, Vault, new_secret};
use settlemate_simulator::{Options, Simulator, XeroWebhook};
use url::Url;

use super::serve::serve;
use crate::http::Surfaces;
use crate::settings::{
    DEMO_FOLDER, Listening, Place, listen, open_folder, simulator_client, simulator_sms, simulator_voice, strong_secret,
};
use crate::signals::stop_signal;

const OWNER_EMAIL: &str = "owner@example.com";

#[derive(Args)]
pub struct Demo {
    #[command(flatten)]
    listening: Listening,
    /// The demo's own data folder. Delete it to start again
    #[arg(long, env = "SETTLEMATE_DATA", default_value = DEMO_FOLDER, value_name = "FOLDER")]
    data: PathBuf,
    /// The bearer key for /admin, /rest and /api [default: made up and printed]
    #[arg(long, env = "ADMIN_KEY", hide_env_values = true, value_name = "KEY")]
    admin_key: Option<String>,
    /// The secret for /voice [default: made up and printed]
    #[arg(long, env = "VOICE_SECRET", hide_env_values = true, value_name = "SECRET")]
    voice_secret: Option<String>,
    /// The instant at which a new demo's clock starts [default: now]
    #[arg(long, env = "SETTLEMATE_CLOCK", value_name = "INSTANT")]
    clock: Option<Timestamp>,
    /// Start a new demo with only the three demo customers, and no history
    #[arg(long)]
    no_history: bool,
}

/// The demo's password and keys. They are kept as plain text so that every start can print them, and open only the
/// demo.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Credentials {
    password: String,
    admin_key: String,
    agent_key: String,
    voice_secret: String,
}

/// The user's own secret if it is strong enough, or else `made_up`. In the first case `made_up` is overwritten with a
/// placeholder, so that the user's secret is never printed.
fn own_or_made_up(name: &str, own: &Option<String>, made_up: &mut String) -> SecretString {
    let own = strong_secret(name, own).inspect(|_| *made_up = format!("your {name}"));
    own.unwrap_or_else(|_| made_up.as_str().into())
}

impl Demo {
    pub async fn run(self) -> anyhow::Result<()> {
        // Make every file private to this user: they are all the demo's, and some hold its keys.
        rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);
        let (listener, public_url) = self.listening.bind().await?;
        let store = open_folder(&self.data).await?;
        let (_lock, head) = (self.lock_folder()?, store.read_with_snapshot().await?.1);
        store.close().await;
        let (place, is_new) = (Place::folder(&self.data), head.business.mode.is_none());
        let simulator_listener = listen(([127, 0, 0, 1], 0).into()).await?;
        let simulator_url: Url = format!("http://{}", simulator_listener.local_addr()?).parse()?;
        let pinch = simulator_client(simulator_url.clone())?;
        let loopback: Url = format!("http://127.0.0.1:{}", listener.local_addr()?.port()).parse()?;
        let xero_webhook = XeroWebhook { uri: loopback.join("webhooks/xero")?.into(), key: new_secret("") };
        let own = ServersOwn {
            services: Services { pinch: Some(pinch.clone()), ..Services::default() },
            xero_app: Some(App { client_id: "demo".to_owned(), secret: None, is_custom: false }),
            xero_webhook_key: Some(xero_webhook.key.as_str().into()),
            ..ServersOwn::default()
        };
        let hosting = Hosting {
            simulator: Some(simulator_url.clone()),
            vault: Some(Vault::new(&place.key()?)),
            ..Hosting::new(public_url.clone(), Mode::Demo, self.listening.agent_rate, own)
        };

        let history_days = if self.no_history { 0 } else { i64::from(Engine::SAMPLE_DAYS) };
        let start = self.clock.unwrap_or_else(Timestamp::now).to_zoned_datetime(head.zone);
        let start = start.checked_sub(Span::new().days(history_days))?.timestamp();
        let start = is_new.then_some(start);
        let host = Host::open(place.registry().await?, hosting, start).await;
        let host = host.context("the demo needs a data folder of its own (see --data)")?;
        let engine = host.first().await?;
        let simulator = Simulator::new(Options { start, state_file: Some(self.data.join("simulator.jsonl")) })?;
        tokio::spawn(simulator.clone().serve(simulator_listener));

        let file = self.data.join("credentials.json");
        let mut credentials = if is_new { self.set_up(&host, &file).await? } else { self.read_credentials(&file)? };
        let admin_key = own_or_made_up("ADMIN_KEY", &self.admin_key, &mut credentials.admin_key);
        let voice_secret = own_or_made_up("VOICE_SECRET", &self.voice_secret, &mut credentials.voice_secret);
        let webhook = pinch.register_webhook(loopback.join("webhooks/pinch")?.as_str()).await?;
        let client = simulator_voice(simulator_url.clone())?;
        let agent =
            client.set_up(&engine.voice_agent(&Actor::System, loopback, voice_secret.clone(), true).await?).await?;
        let services = Services {
            pinch: Some(pinch),
            pinch_webhook_secret: Some(webhook.secret),
            mail: Some(Mail::Kept),
            sms: Some(simulator_sms(simulator_url)?),
            phone: Some(Phone { client, agent_id: agent.agent_id, phone_number_id: "demo".to_owned() }),
            voice_secret: Some(voice_secret),
            call_webhook_secret: simulator.voice_webhook_secret().map(Into::into),
        };
        host.change_servers_own(|own| own.services = services).await?;
        if is_new && !self.no_history {
            engine.leave_sample_work().await?;
        }

        xero::fill(&engine, &simulator).await?;
        simulator.configure(|settings| settings.xero_webhook = Some(xero_webhook));

        let stopping = stop_signal()?;
        host.start_jobs(&stopping);
        println!("{}", self.welcome(&public_url, &credentials));
        serve(host, listener, Surfaces { admin_key: Some(admin_key), metrics_key: None }, stopping).await
    }

    /// Locks the data folder, because two demos' simulators must not share one journal.
    fn lock_folder(&self) -> anyhow::Result<std::fs::File> {
        let lock = std::fs::File::create(self.data.join("demo.lock"))?;
        lock.try_lock().with_context(|| format!("a demo is already running on {}", self.data.display()))?;
        Ok(lock)
    }

    async fn set_up(&self, host: &Host, file: &Path) -> anyhow::Result<Credentials> {
        let engine = host.first().await?;
        engine.call::<UpdateSettings>(&Actor::System, &object(json!({ "name": "Sample Plumbing Co" }))).await?;
        if !self.no_history {
            eprintln!("Making the sample business. This happens once.");
            engine.live_sample_history().await?;
        }
        engine.run(&Actor::System, Seed {}).await?;
        let agent_key =
            engine.call::<ReplaceKey>(&Actor::System, &object(json!({ "agentId": DEMO_AGENT }))).await?.agent_key;
        let password: String = new_secret("demo-").chars().take(17).collect();
        let owner = json!({ "name": "Demo owner", "email": OWNER_EMAIL, "password": password });
        host.add_person(&BusinessId::first(), NewUser::read(&object(owner))?, Role::Owner).await?;
        let credentials = Credentials {
            password,
            admin_key: new_secret("sm_admin_"),
            agent_key,
            voice_secret: new_secret("sm_voice_"),
        };
        std::fs::write(file, serde_json::to_vec_pretty(&credentials)?)?;
        Ok(credentials)
    }

    fn read_credentials(&self, file: &Path) -> anyhow::Result<Credentials> {
        match std::fs::read(file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            Some(credentials) => Ok(credentials),
            None => {
                bail!("the demo was stopped while it was being set up. Delete {} and start again", self.data.display())
            }
        }
    }

    fn welcome(&self, url: &Url, Credentials { password, admin_key, agent_key, voice_secret }: &Credentials) -> String {
        let program = std::env::args().next().unwrap_or_default();
        let books = if self.data == Path::new(DEMO_FOLDER) {
            "--demo".to_owned()
        } else {
            format!("--data {}", self.data.display())
        };
        format!(
            r#"SettleMate is running in demo mode at {url}
Pinch, Xero, ElevenLabs and Twilio are simulated, so no money moves and no phone rings.
Messages stay in the outbox, under Chasing.

Sign in
  E-mail     {OWNER_EMAIL}
  Password   {password}

Connect an agent
  MCP        {url}mcp
  Agent key  {agent_key}

  claude mcp add --transport http settlemate {url}mcp --header "Authorization: Bearer {agent_key}"

  curl {url}mcp -H "Authorization: Bearer {agent_key}" \
    -d '{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"list_overdue"}}}}'

Import invoices
  {program} import {books} FILE

Voice routes and REST
  Secret     {voice_secret}
  Admin key  {admin_key}
"#
        )
    }
}
