//! Where the server listens, and what it is reached at.

use std::net::SocketAddr;
use std::num::NonZeroU32;

use anyhow::{Context, bail};
use clap::Args;
use tokio::net::TcpListener;
use url::Url;

#[derive(Args)]
pub struct Listening {
    /// Where to listen
    #[arg(long, env = "SETTLEMATE_ADDR", default_value = "127.0.0.1:8787")]
    addr: SocketAddr,
    /// The address that browsers and agents use, if it is not the one above
    #[arg(long, env = "SETTLEMATE_PUBLIC_URL", value_name = "URL")]
    public_url: Option<Url>,
    /// Calls a second allowed to one agent key
    #[arg(long, env = "SETTLEMATE_AGENT_RATE", default_value = "100", value_name = "CALLS")]
    pub agent_rate: NonZeroU32,
}

pub async fn listen(addr: SocketAddr) -> anyhow::Result<TcpListener> {
    TcpListener::bind(addr).await.with_context(|| format!("could not listen on {addr}. Choose another with --addr"))
}

impl Listening {
    /// The listener, and the address to give out.
    pub async fn bind(&self) -> anyhow::Result<(TcpListener, Url)> {
        let listener = listen(self.addr).await?;
        let mut local = listener.local_addr()?;
        if local.ip().is_unspecified() {
            local.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
        }
        let url = self.public_url.clone().map_or_else(|| format!("http://{local}").parse(), Ok)?;
        if !matches!(url.scheme(), "http" | "https") || url.path() != "/" {
            bail!("SETTLEMATE_PUBLIC_URL must be like https://pay.example.com, with no path");
        }
        Ok((listener, url))
    }
}
