//! One address that hands each connection to the next server in turn.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use tokio::io::copy_bidirectional;
use tokio::net::TcpStream;

pub struct Proxy {
    pub url: String,
    servers: Arc<Mutex<VecDeque<String>>>,
}

impl Proxy {
    pub async fn start() -> Self {
        let (listener, url) = crate::support::listen().await;
        let proxy = Self { url, servers: Arc::default() };
        let servers = proxy.servers.clone();
        tokio::spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let mut servers = servers.lock().unwrap();
                servers.rotate_left(1);
                let address = servers[0].clone();
                tokio::spawn(
                    async move { copy_bidirectional(&mut client, &mut TcpStream::connect(address).await?).await },
                );
            }
        });
        proxy
    }

    pub fn route_to(&self, addresses: impl Iterator<Item = String>) {
        *self.servers.lock().unwrap() = addresses.collect();
    }
}

/// It opens a connection for each request, so each goes to the next server.
pub fn client() -> reqwest::Client {
    reqwest::Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .pool_max_idle_per_host(0)
        .build()
        .unwrap()
}
