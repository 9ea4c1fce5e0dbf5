//! `settlemate doctor`: checks what `serve` would be given, and says how to fix each fault. It sends no message and
//! changes nothing at any service.

use std::process::ExitCode;

use anyhow::{Context, anyhow, bail, ensure};
use clap::Args;
use secrecy::ExposeSecret;
use settlemate_clients::{Checklist, Finding, Server, contract};
use settlemate_connectors::elevenlabs::VoiceError;
use settlemate_connectors::pinch::{Pinch, PinchError};
use settlemate_domain::audit::ChainVerdict;
use settlemate_domain::business::Mode;
use settlemate_domain::connection::Service;
use settlemate_engine::accounting::status::ShowAccounting;
use settlemate_engine::{Actor, Engine};
use settlemate_store::StoreError;
use url::Url;

use crate::settings::{Books, MessageSettings, PinchSettings, VoiceSettings, XeroApp, given, strong_secret};

const MAKE_A_SECRET: &str = "Make one with: openssl rand -hex 24";
const IN_BROWSER: &str = "It is connected in the browser. Test it there, under Settings.";
const NEEDS_HTTPS: &str = "No message is sent: a customer's link needs an https SETTLEMATE_PUBLIC_URL.";

#[derive(Args)]
pub struct Doctor {
    /// Instead, try what SettleMate assumes of Pinch, Xero, ElevenLabs and Twilio. Never live, and no one is contacted
    #[arg(long)]
    contract: bool,
    /// The address that browsers, agents and webhooks use
    #[arg(long, env = "SETTLEMATE_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,
    #[command(flatten)]
    books: Books,
    #[command(flatten)]
    pinch: PinchSettings,
    #[command(flatten)]
    voice: VoiceSettings,
    #[command(flatten)]
    xero_app: XeroApp,
    #[command(flatten)]
    messages: MessageSettings,
    /// The bearer key for /admin, /rest and /api
    #[arg(long, env = "ADMIN_KEY", hide_env_values = true, value_name = "KEY")]
    admin_key: Option<String>,
    /// The secret that Pinch signs its webhooks with
    #[arg(long, env = "PINCH_WEBHOOK_SECRET", hide_env_values = true, value_name = "SECRET")]
    pinch_webhook_secret: Option<String>,
    /// The secret that ElevenLabs signs its webhooks with
    #[arg(long, env = "ELEVENLABS_WEBHOOK_SECRET", hide_env_values = true, value_name = "SECRET")]
    elevenlabs_webhook_secret: Option<String>,
}

fn skipped(why: impl Into<String>) -> anyhow::Result<Finding> {
    Ok(Finding::Skipped(why.into()))
}

impl Doctor {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        if self.contract {
            return Box::pin(super::contract::run(
                &self.books,
                &self.pinch,
                &self.xero_app,
                &self.voice,
                &self.messages,
            ))
            .await;
        }
        let mut checks = Checklist::default();
        let connected = self.pinch.connect().map(|(mode, pinch)| ((Some(mode), pinch), format!("{mode}.")));
        let (mode, pinch) = checks.need("Mode", connected).unwrap_or_default();
        let server = given(&self.public_url).map(|url| {
            let url = Url::parse(url).ok().filter(|url| url.path() == "/");
            url.and_then(|url| Server::at(&url).ok())
        });
        checks.note("Public address", public_address(server.as_ref(), mode).await);
        let public_url = server.flatten().map(|server| server.url);
        checks.note("Admin key", self.admin_key());
        checks.note("Database", self.database(mode).await);
        if let Some(mode) = mode {
            let in_browser = self.connected_in_browser().await;
            if !self.pinch.has_keys() && in_browser.contains(&Service::Pinch) {
                checks.note("Pinch", skipped(IN_BROWSER));
            } else if let Some(pinch) = checks.need("Pinch", signed_in(pinch, mode).await) {
                checks.note("Pinch webhook", self.webhook(&pinch, public_url.as_ref()).await);
            }
            let has_https = mode != Mode::Live || public_url.as_ref().is_some_and(|url| url.scheme() == "https");
            for (name, service, finding) in [
                ("ElevenLabs", Service::Calls, self.calls(public_url.as_ref()).await),
                ("Mail", Service::Mail, if has_https { self.mail().await } else { skipped(NEEDS_HTTPS) }),
                ("Texts", Service::Texts, if has_https { self.texts().await } else { skipped(NEEDS_HTTPS) }),
            ] {
                let is_the_businesss = in_browser.contains(&service) && matches!(finding, Ok(Finding::Skipped(_)));
                checks.note(name, if is_the_businesss { skipped(IN_BROWSER) } else { finding });
            }
        }
        Ok(checks.finish())
    }

    fn admin_key(&self) -> anyhow::Result<Finding> {
        match strong_secret("ADMIN_KEY", &self.admin_key) {
            Ok(_) => Ok("Strong enough.".into()),
            Err(why) if given(&self.admin_key).is_none() => {
                skipped(format!("{why}, so REST is shut.\n{MAKE_A_SECRET}"))
            }
            Err(why) => bail!("{why}.\n{MAKE_A_SECRET}"),
        }
    }

    async fn database(&self, mode: Option<Mode>) -> anyhow::Result<Finding> {
        let place = self.books.place();
        if self.books.are_missing().await {
            return skipped(format!("There are no books in {place} yet. settlemate serve makes them."));
        }
        let existing = self.books.existing().await?;
        let pages = existing.location.check_pages().await;
        if let Err(StoreError::Unusable(why)) = pages {
            bail!("{place} cannot be used: {why}.\nRestore it from a backup.");
        }
        let engine =
            self.books.open().await.map_err(|error| {
                anyhow!("{error:#}\nCheck {place}, and that this user can reach it and write to it.")
            })?;
        let finding = books_in(&engine, &place, mode.filter(|_| existing.is_root)).await;
        engine.shut_down().await;
        finding
    }

    async fn webhook(&self, pinch: &Pinch, public_url: Option<&Url>) -> anyhow::Result<Finding> {
        const FIX: &str = "Run settlemate webhook register, and set the PINCH_WEBHOOK_SECRET that it prints.";
        let Some(public_url) = public_url else { return skipped("With no public address, Pinch is polled instead.") };
        let uri = public_url.join("webhooks/pinch")?;
        let registered = pinch.webhook_for(uri.as_str()).await?;
        match (registered, given(&self.pinch_webhook_secret)) {
            (None, None) => skipped(format!("There is none, so Pinch is polled instead.\n{FIX}")),
            (None, Some(_)) => bail!("Pinch has no webhook for {uri}.\n{FIX}"),
            (Some(webhook), Some(ours)) if webhook.secret.expose_secret() == ours => {
                Ok(format!("Pinch sends to {uri}, with our secret.").into())
            }
            (Some(_), _) => {
                bail!("PINCH_WEBHOOK_SECRET is not what Pinch signs with, so its events are refused.\n{FIX}")
            }
        }
    }

    async fn calls(&self, public_url: Option<&Url>) -> anyhow::Result<Finding> {
        const SET_UP: &str = "Run settlemate voice setup, and use the settings that it prints.";
        let (agent_id, simulator) = (given(&self.voice.elevenlabs_agent_id), self.pinch.simulator_url.clone());
        let client = self.voice.client(simulator)?.filter(|client| !client.is_simulator() || agent_id.is_some());
        let Some(client) = client else {
            ensure!(agent_id.is_none(), "ELEVENLABS_AGENT_ID is set, and ELEVENLABS_API_KEY is not.");
            return skipped("No calls can be placed.\nSet ELEVENLABS_API_KEY, then run settlemate voice setup.");
        };
        self.voice.secret().map_err(|why| anyhow!("{why}.\n{MAKE_A_SECRET}"))?;
        let public_url = public_url.context("ElevenLabs cannot reach the tools.\nSet SETTLEMATE_PUBLIC_URL.")?;
        let agent_id = agent_id.with_context(|| format!("ELEVENLABS_AGENT_ID is not set.\n{SET_UP}"))?;
        let uses_us = client.agent_uses(agent_id, public_url).await.map_err(|error| match error {
            VoiceError::Refused { status: 401 | 403, .. } => {
                anyhow!("{error}\nCheck ELEVENLABS_API_KEY, and its permissions.")
            }
            VoiceError::Refused { .. } => anyhow!("{error}\nUnset ELEVENLABS_AGENT_ID. {SET_UP}"),
            _ => anyhow!("{error}\nCheck that this machine can reach it."),
        })?;
        ensure!(uses_us, "The agent's tools do not point at {public_url}.\n{SET_UP}");
        ensure!(
            given(&self.voice.elevenlabs_phone_number_id).is_some(),
            "The agent has no number.\nImport a Twilio number in ElevenLabs, and set ELEVENLABS_PHONE_NUMBER_ID."
        );
        Ok(match strong_secret("ELEVENLABS_WEBHOOK_SECRET", &self.elevenlabs_webhook_secret) {
            Ok(_) => "The agent's tools point here.".into(),
            Err(why) => format!("The agent's tools point here. Calls are polled, because {why}.").into(),
        })
    }

    async fn mail(&self) -> anyhow::Result<Finding> {
        let Some(mailer) = self.messages.mailer()? else {
            return skipped("No e-mail is sent: SMTP_URL and MAIL_FROM are not both set.");
        };
        mailer
            .check()
            .await
            .map_err(|error| anyhow!("{error}\nCheck the host, port, user and password in SMTP_URL."))?;
        Ok("The mail server let us in.".into())
    }

    async fn texts(&self) -> anyhow::Result<Finding> {
        let Some(sms) = self.messages.sms(self.pinch.simulator_url.clone())? else {
            return skipped(
                "No text message is sent: TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN and TWILIO_FROM are not all set.",
            );
        };
        sms.check().await.map_err(|error| anyhow!("{error}\nCheck TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN."))?;
        contract::replies_reach_us(&sms).await.map(|_| "Twilio accepts the credentials.".into())
    }

    /// None, if the books cannot be opened, which the database's own check reports.
    async fn connected_in_browser(&self) -> Vec<Service> {
        let Ok(engine) = self.books.open().await else { return Vec::new() };
        let connected = engine.connected_in_browser().await;
        engine.shut_down().await;
        connected.unwrap_or_default()
    }
}

/// Checks the public address. `server` is `None` if none is set, and `Some(None)` if it is not valid.
async fn public_address(server: Option<&Option<Server>>, mode: Option<Mode>) -> anyhow::Result<Finding> {
    let Some(server) = server else {
        return skipped("SETTLEMATE_PUBLIC_URL is not set, so links, webhooks and calls work only on this machine.");
    };
    let server =
        server.as_ref().context("SETTLEMATE_PUBLIC_URL must be like https://pay.example.com, with no path.")?;
    let is_safe = server.url.scheme() == "https" || mode != Some(Mode::Live);
    ensure!(
        is_safe,
        "Keys and customers' links would travel unencrypted.\nPut TLS in front, and use its https address."
    );
    match server.check_health().await {
        Ok(()) => Ok(format!("SettleMate answers at {}", server.url).into()),
        Err(error) => skipped(format!("{error:#}\nStart settlemate serve, and check whatever is in front of it.")),
    }
}

async fn books_in(engine: &Engine, place: &str, mode: Option<Mode>) -> anyhow::Result<Finding> {
    let (business, _) = engine.books.business(&Actor::CommandLine).await?;
    if let Some((held, wanted)) = business.mode.zip(mode).filter(|(held, wanted)| held != wanted && *held != Mode::Demo)
    {
        bail!("{place} holds {held} data, so it cannot be served in {wanted} mode.\nGive each mode its own database.");
    }
    if let ChainVerdict::Broken { seq, problem } = engine.books.verify_audit(&Actor::CommandLine).await? {
        bail!("The audit log is broken: entry {seq} {problem}.\nRestore {place} from a backup.");
    }
    if let Some(problem) = engine.books.verify_books(&Actor::CommandLine).await?.problems.first() {
        bail!("A balance does not follow from the ledger. {problem}\nsettlemate books verify lists them all.");
    }
    let mut found = format!("{place} opens, and its audit log is intact. Every balance follows from the ledger.");
    let link = engine.run(&Actor::CommandLine, ShowAccounting {}).await?;
    if let Some(problem) = link.problem.filter(|_| business.is_linked) {
        bail!("The last sync failed. {problem}\nSee Books, Xero.");
    }
    if business.mode == Some(Mode::Demo) {
        found += " It is a demo's, which settlemate serve will refuse.";
    } else if engine.people.users(&Actor::CommandLine).await?.is_empty() {
        found += "\nIt has no owner yet: settlemate serve prints a link that makes one.";
    }
    Ok(found.into())
}

async fn signed_in(pinch: Option<Pinch>, mode: Mode) -> anyhow::Result<(Pinch, String)> {
    const KEYS: &str = "PINCH_APPLICATION_ID (app_…) and PINCH_SECRET_KEY";
    let pinch =
        pinch.with_context(|| format!("No payment can be taken.\nConnect Pinch under Settings, or set {KEYS}."))?;
    match pinch.check_auth().await {
        Ok(()) if pinch.uses_tokens() => Ok((pinch, "It accepts the credentials.".to_owned())),
        Ok(()) => Ok((
            pinch,
            "It accepts the credentials.\nSet PINCH_PUBLISHABLE_KEY too, so that bank numbers go as tokens.".to_owned(),
        )),
        Err(error @ PinchError::Auth { status: Some(400..=499), .. }) => {
            bail!("{error}\nCheck that {KEYS} are your {mode} ones.")
        }
        Err(error) => bail!("{error}\nCheck that this machine can reach it, and try again."),
    }
}
