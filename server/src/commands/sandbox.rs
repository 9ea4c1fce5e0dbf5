//! `settlemate sandbox`: moves Pinch's sandbox on in time.

use anyhow::{Context, ensure};
use clap::Subcommand;
use jiff::{SignedDuration, Timestamp};
use settlemate_domain::business::Mode;
use settlemate_domain::words::counted;

use crate::settings::PinchSettings;

#[derive(Subcommand)]
pub enum Sandbox {
    /// Have Pinch's sandbox process and pay out what falls due in the coming days
    Advance {
        /// How far past now to go. A debit dated today settles within 7
        #[arg(long, default_value = "7", value_parser = clap::value_parser!(u16).range(1..=366))]
        days: u16,
        #[command(flatten)]
        pinch: PinchSettings,
    },
}

impl Sandbox {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self::Advance { days, pinch } = self;
        let (mode, pinch) = pinch.connect()?;
        ensure!(mode != Mode::Live, "only Pinch's sandbox can be moved on in time, and PINCH_MODE is live");
        let pinch = pinch.context("set PINCH_APPLICATION_ID and PINCH_SECRET_KEY first")?;
        let mut now = if pinch.is_simulator() { pinch.simulator_now().await? } else { Timestamp::now() };
        let waiting = pinch.scheduled_payments().await?.len();
        // A day at a time, since Pinch does not say that one request takes a payment through every stage.
        for _ in 0..days {
            now += SignedDuration::from_hours(24);
            pinch.travel_to(now).await?;
        }
        let (before, after) = (counted(waiting, "debit"), pinch.scheduled_payments().await?.len());
        println!("Pinch ({mode}) has run to {now:.0}. It had {before} waiting, and now has {after}.");
        println!("A running SettleMate hears by webhook, or at its next poll within two minutes.");
        Ok(())
    }
}
