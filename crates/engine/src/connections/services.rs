//! The clients that are in force for a business, and loading them from its saved connections.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::RwLock;
use secrecy::SecretString;
use settlemate_connectors::pinch::Pinch;
use settlemate_connectors::sms::Sms;
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::chase::ChasingSettings;
use settlemate_domain::connection::{ConnectionStatus, Service, SetBy, TestResult};
use settlemate_store::{JobKind, Tx};
use url::Url;

use super::Saved;
use crate::calls::Phone;
use crate::chasing::{Mail, next_morning};
use crate::{Engine, Result};

pub const SERVICE_TIMEOUT: Duration = Duration::from_secs(15);

/// A client for each service that is connected, and the secrets that those services show us.
#[derive(Clone, Default)]
pub struct Services {
    pub pinch: Option<Pinch>,
    pub pinch_webhook_secret: Option<SecretString>,
    pub mail: Option<Mail>,
    pub sms: Option<Sms>,
    pub phone: Option<Phone>,
    pub voice_secret: Option<SecretString>,
    pub call_webhook_secret: Option<SecretString>,
}

impl Services {
    fn has(&self, service: Service) -> bool {
        match service {
            Service::Pinch => self.pinch.is_some(),
            Service::Mail => self.mail.is_some(),
            Service::Texts => self.sms.is_some(),
            Service::Calls => self.phone.is_some(),
        }
    }

    /// These, with `other`'s wherever these have none.
    fn or(self, other: Self) -> Self {
        Self {
            pinch: self.pinch.or(other.pinch),
            pinch_webhook_secret: self.pinch_webhook_secret.or(other.pinch_webhook_secret),
            mail: self.mail.or(other.mail),
            sms: self.sms.or(other.sms),
            phone: self.phone.or(other.phone),
            voice_secret: self.voice_secret.or(other.voice_secret),
            call_webhook_secret: self.call_webhook_secret.or(other.call_webhook_secret),
        }
    }
}

#[derive(Default)]
pub(crate) struct Loaded {
    pub services: Services,
    /// Where customers' links lead. A command has none, and so sends nothing.
    pub public_url: Option<Url>,
    pub statuses: Vec<ConnectionStatus>,
    /// The business registered Pinch's webhook itself, so polling is only a safety net.
    pub hears_from_pinch: bool,
    /// The `connections_version` of the books that this was read from.
    version: i64,
}

/// What is in force now, shared by each area that needs a client.
#[derive(Clone, Default)]
pub(crate) struct InForce(Arc<RwLock<Arc<Loaded>>>);

impl InForce {
    pub fn get(&self) -> Arc<Loaded> {
        self.0.read().clone()
    }
}

impl Engine {
    /// The clients and secrets that are in force.
    pub fn services(&self) -> Services {
        self.in_force.get().services.clone()
    }

    /// The services that the business has connected itself. A command can ask this too.
    pub async fn connected_in_browser(&self) -> Result<Vec<Service>> {
        let (mut db, mut connected) = (self.store.read_briefly().await?, Vec::<Service>::new());
        for &service in Service::ALL {
            connected.extend(Saved::load(&mut db, service).await?.secrets.map(|_| service));
        }
        Ok(connected)
    }

    /// The secret that opens `/voice`.
    pub fn voice_secret(&self) -> Option<SecretString> {
        self.in_force.get().services.voice_secret.clone()
    }

    /// Takes up a connection that another server has changed.
    pub(crate) async fn follow_connections(&self, business: &Business) -> Result<()> {
        let has_changed = business.connections_version != self.in_force.get().version;
        if has_changed { Box::pin(self.load_connections()).await } else { Ok(()) }
    }

    /// Puts the connections in force, and starts or ends the jobs that depend on them.
    pub(crate) async fn load_connections(&self) -> Result<()> {
        let Some(hosted) = &self.hosted else { return Ok(()) };
        let _turn = self.loading.lock().await;
        let (mut db, snapshot) = self.store.read_briefly_with_snapshot().await?;
        let (business, (by_server, stand_ins)) = (&snapshot.business, hosted.servers_own(snapshot.business.mode));
        let (mut own, mut statuses) = (Services::default(), Vec::<ConnectionStatus>::new());
        let mut hears_from_pinch = false;
        for &service in Service::ALL {
            let Saved { secrets, settings, test, .. } = Saved::load(&mut db, service).await?;
            let mut status = ConnectionStatus { service, set_by: SetBy::Nobody, settings: Vec::new(), test };
            if by_server.has(service) {
                status.set_by = SetBy::Server;
            } else if let Some(secrets) = secrets {
                (status.set_by, status.settings) = (SetBy::Business, settings);
                match hosted.hosting.clients(service, &secrets, business.mode) {
                    Ok(clients) => {
                        hears_from_pinch |= clients.pinch_webhook_secret.is_some();
                        own = own.or(clients);
                    }
                    Err(why) => {
                        status.test =
                            Some(TestResult { works: false, detail: why.to_string(), at: snapshot.moment.now });
                    }
                }
            } else if stand_ins.has(service) {
                status.set_by = SetBy::Simulator;
            }
            statuses.push(status);
        }
        drop(db);

        let (mut services, public_url) = (own.or(by_server).or(stand_ins), hosted.hosting.public_url.clone());
        if business.mode == Some(Mode::Live) && !hosted.hosting.is_safe_for_links() {
            (services.mail, services.sms) = (None, None);
        }
        let has = [Service::Pinch, Service::Mail, Service::Texts].map(|service| services.has(service));
        let version = business.connections_version;
        let loaded = Loaded { services, public_url: Some(public_url), statuses, hears_from_pinch, version };
        *self.in_force.0.write() = Arc::new(loaded);
        self.store.write(async move |tx: &mut Tx| arrange_jobs(tx, has).await).await
    }
}

async fn arrange_jobs(tx: &mut Tx, [has_pinch, has_mail, has_sms]: [bool; 3]) -> Result<()> {
    let before = tx.chasing().await?;
    if has_mail && !before.has_mail {
        tx.mark_reported(tx.snapshot().audit_seq).await?;
    }
    tx.save_chasing(&ChasingSettings { has_mail, has_sms, ..before }).await?;
    for (kind, is_wanted, at) in [
        (JobKind::PollEvents, has_pinch, tx.now()),
        (JobKind::SweepPayments, has_pinch, tx.now()),
        (JobKind::MorningEmail, has_mail, next_morning(tx.snapshot())),
        (JobKind::PollTexts, has_sms, tx.now()),
    ] {
        if is_wanted { tx.enqueue(kind, "", at, None).await } else { tx.drop_job(kind, "").await }?;
    }
    Ok(())
}
