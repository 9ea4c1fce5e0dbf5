//! `settlemate simulator`: runs the stand-ins for Pinch, ElevenLabs and Twilio alone.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;
use jiff::Timestamp;
use settlemate_simulator::{Options, Simulator};

use crate::settings::listen;

#[derive(Args)]
pub struct Simulate {
    /// Where to listen
    #[arg(long, default_value = "127.0.0.1:8788")]
    addr: SocketAddr,
    /// The instant at which its clock starts [default: now]
    #[arg(long, env = "SETTLEMATE_CLOCK", value_name = "INSTANT")]
    clock: Option<Timestamp>,
    /// A file in which to keep its state across restarts [default: none]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

impl Simulate {
    pub async fn run(self) -> anyhow::Result<()> {
        let listener = listen(self.addr).await?;
        let simulator = Simulator::new(Options { start: self.clock, state_file: self.state })?;
        println!("The simulator is running at http://{}/", listener.local_addr()?);
        Ok(simulator.serve(listener).await?)
    }
}
