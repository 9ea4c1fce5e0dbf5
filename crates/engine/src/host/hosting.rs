//! What a server provides for its businesses.

use std::num::NonZeroU32;
use std::sync::Arc;

use parking_lot::RwLock;
use secrecy::SecretString;
use settlemate_connectors::IpNet;
use settlemate_connectors::xero::App;
use settlemate_domain::business::Mode;
use settlemate_domain::id::BusinessId;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::directory::{Directory, Listing};
use settlemate_store::{Clock, CrashHook};
use url::Url;

use super::Host;
use crate::connections::Services;
use crate::ledger::present;
use crate::vault::Encrypted;
use crate::{Result, Vault};

/// The server's settings.
pub struct Hosting {
    pub public_url: Url,
    /// The mode of the books that the settings name.
    pub mode: Mode,
    /// Where every service's traffic goes instead.
    pub simulator: Option<Url>,
    /// `None` if the server has no key, so that no secret can be kept.
    pub vault: Option<Vault>,
    /// Calls a second for one agent's key.
    pub agent_rate: NonZeroU32,
    /// The private ranges that an address from a business may lead to.
    pub private_networks: Vec<IpNet>,
    pub servers_own: RwLock<ServersOwn>,
    pub clock: Clock,
    /// For a test that crashes the first business's writer.
    pub crash_hook: Option<CrashHook>,
}

/// The connections in the server's settings, which are the first business's.
#[derive(Clone, Default)]
pub struct ServersOwn {
    pub services: Services,
    /// The simulator's, for any service that is not connected another way.
    pub stand_ins: Services,
    pub xero_app: Option<App>,
    pub xero_webhook_key: Option<SecretString>,
}

impl Hosting {
    pub fn new(public_url: Url, mode: Mode, agent_rate: NonZeroU32, own: ServersOwn) -> Self {
        Self {
            public_url,
            mode,
            simulator: None,
            vault: None,
            agent_rate,
            private_networks: Vec::new(),
            servers_own: RwLock::new(own),
            clock: Clock::system(),
            crash_hook: None,
        }
    }

    /// Whether a secret may travel to the public address: it is encrypted, or nothing is real.
    pub fn is_safe_for_links(&self) -> bool {
        self.public_url.scheme() == "https" || self.simulator.is_some()
    }

    pub(crate) fn encrypt(&self, secret: &str) -> Result<Encrypted> {
        let message = "This server has no key to keep secrets under. Set SETTLEMATE_KEY, and start it again.";
        present(self.vault.as_ref().ok_or_else(|| Error::new(ErrorCode::SurfaceClosed, message))?.encrypt(secret))
    }

    pub(crate) fn decrypt(&self, secret: &Encrypted) -> Result<SecretString> {
        let message =
            "Its secrets were saved under another key. Give this server that SETTLEMATE_KEY, or connect again.";
        let secret = self.vault.as_ref().and_then(|vault| vault.decrypt(secret));
        Ok(secret.ok_or_else(|| Error::new(ErrorCode::SurfaceClosed, message))?)
    }
}

/// What an engine knows of the server that it runs on.
#[derive(Clone)]
pub(crate) struct Hosted {
    pub hosting: Arc<Hosting>,
    pub directory: Directory,
    is_first: bool,
    has_root_books: bool,
}

impl Hosted {
    pub(super) fn new(host: &Host, listing: &Listing) -> Self {
        Self {
            hosting: host.hosting.clone(),
            directory: host.registry.directory.clone(),
            is_first: listing.id == BusinessId::first(),
            has_root_books: listing.books.is_none(),
        }
    }

    /// The server's connections that are this business's.
    pub fn own(&self) -> ServersOwn {
        if self.is_first { self.hosting.servers_own.read().clone() } else { ServersOwn::default() }
    }

    /// Those that the server sets, and its stand-ins. Its Pinch keys are for books in its own mode, and no others.
    pub fn servers_own(&self, mode: Option<Mode>) -> (Services, Services) {
        let ServersOwn { mut services, stand_ins, .. } = self.own();
        if mode != Some(self.hosting.mode) && !self.has_root_books {
            (services.pinch, services.pinch_webhook_secret) = (None, None);
        }
        (services, stand_ins)
    }
}

impl Host {
    /// Changes the connections in the server's settings, for a server that learns of some only once it is running.
    pub async fn change_servers_own(&self, change: impl FnOnce(&mut ServersOwn)) -> Result<()> {
        change(&mut self.hosting.servers_own.write());
        self.first().await?.load_connections().await
    }
}
