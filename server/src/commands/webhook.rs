//! `settlemate webhook`: registers this server's webhook with Pinch.

use anyhow::Context;
use clap::Subcommand;
use secrecy::ExposeSecret;
use url::Url;

use crate::settings::PinchSettings;

#[derive(Subcommand)]
pub enum Webhook {
    /// Ask Pinch to send its events here, and print the secret that it signs them with. Safe to repeat
    Register {
        /// The address at which Pinch can reach SettleMate
        #[arg(long, env = "SETTLEMATE_PUBLIC_URL", value_name = "URL")]
        public_url: Url,
        #[command(flatten)]
        pinch: PinchSettings,
    },
}

impl Webhook {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self::Register { public_url, pinch } = self;
        let (mode, pinch) = pinch.connect()?;
        let pinch = pinch.context("set PINCH_APPLICATION_ID and PINCH_SECRET_KEY first")?;
        let webhook = pinch.register_webhook(public_url.join("/webhooks/pinch")?.as_str()).await?;
        eprintln!("Pinch ({mode}) now sends its events to {}. Add this to your settings, and restart:", webhook.uri);
        println!("PINCH_WEBHOOK_SECRET={}", webhook.secret.expose_secret());
        Ok(())
    }
}
