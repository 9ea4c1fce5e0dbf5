//! `settlemate voice`: creates or updates the ElevenLabs agent.

use anyhow::{Context, anyhow};
use clap::Subcommand;
use secrecy::ExposeSecret;
use settlemate_connectors::elevenlabs::AgentSetup;
use settlemate_domain::contact;
use settlemate_domain::json::object;
use settlemate_engine::Actor;
use settlemate_engine::books::settings::UpdateSettings;
use url::Url;

use crate::settings::{Books, MessageSettings, VoiceSettings, given};

#[derive(Subcommand)]
pub enum Voice {
    /// Create or update the ElevenLabs agent, with its tools, secret and webhooks. Safe to repeat
    Setup {
        /// The address at which ElevenLabs can reach SettleMate
        #[arg(long, env = "SETTLEMATE_PUBLIC_URL", value_name = "URL")]
        public_url: Url,
        /// The name that the agent gives, if the business has none yet or a new one
        #[arg(long, value_name = "NAME")]
        business_name: Option<String>,
        /// The number to hand a caller over to [default: the business's phone]
        #[arg(long, value_name = "NUMBER")]
        transfer_to: Option<String>,
        /// Send ElevenLabs's traffic to a simulator on this machine instead
        #[arg(long, env = "SETTLEMATE_SIMULATOR_URL", value_name = "URL")]
        simulator_url: Option<Url>,
        #[command(flatten)]
        voice: VoiceSettings,
        #[command(flatten)]
        messages: Box<MessageSettings>,
        #[command(flatten)]
        books: Books,
    },
}

impl Voice {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self::Setup { public_url, business_name, transfer_to, simulator_url, voice, messages, books } = self;
        let (sms, replies) = (messages.sms(simulator_url.clone())?, public_url.join("webhooks/twilio")?);
        let secret = voice.secret().map_err(|why| anyhow!(why))?;
        let client = voice.client(simulator_url)?.context("ELEVENLABS_API_KEY is not set")?;
        let transfer_to = transfer_to
            .map(|typed| contact::business_phone(&typed).context("--transfer-to must be an Australian number"));
        let transfer_to = transfer_to.transpose()?;

        let engine = books.open_or_create().await?;
        let described = async {
            if let Some(name) = business_name {
                engine
                    .call::<UpdateSettings>(&Actor::CommandLine, &object(serde_json::json!({ "name": name })))
                    .await?;
            }
            let agent = engine.voice_agent(&Actor::CommandLine, public_url, secret, client.is_simulator()).await;
            anyhow::Ok((
                agent.context("use --business-name")?,
                engine.books.business(&Actor::CommandLine).await?.0.phone,
            ))
        };
        let described = described.await;
        engine.shut_down().await;
        let (agent, business_phone) = described?;

        let agent = AgentSetup {
            agent_id: given(&voice.elevenlabs_agent_id).map(str::to_owned),
            phone_number_id: given(&voice.elevenlabs_phone_number_id).map(str::to_owned),
            transfer_number: transfer_to.or(business_phone).as_deref().map(contact::international),
            ..agent
        };
        let done = client.set_up(&agent).await?;
        eprintln!("The agent is set up. Add this to your settings, and restart:");
        println!("ELEVENLABS_AGENT_ID={}", done.agent_id);
        if let Some(secret) = done.webhook_secret {
            println!("ELEVENLABS_WEBHOOK_SECRET={}", secret.expose_secret());
        }
        if let Some(sms) = sms
            && let Some(number_id) = sms.number_taken_by_elevenlabs().await?
        {
            sms.send_replies_to(&number_id, &replies).await?;
            eprintln!("ElevenLabs had taken your number's incoming texts. They come to SettleMate again.");
        }
        if agent.transfer_number.is_none() {
            eprintln!("It has no number to hand callers over to. Give one with --transfer-to.");
        }
        Ok(())
    }
}
