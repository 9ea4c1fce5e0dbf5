//! What every connection has in common: it is tried before it is saved, and can be listed, tested again and ended.

use serde::Serialize;
use settlemate_connectors::ConfigError;
use settlemate_domain::business::Business;
use settlemate_domain::connection::{ConnectionStatus, Service, SetBy, TestResult};
use settlemate_domain::user::Role;
use settlemate_domain::{Error, ErrorCode, Refusal, input, replies};
use settlemate_store::{Tx, to_json};

use super::{Saved, calls, mail, pinch, texts};
use crate::attempt::{Access, Attempt};
use crate::host::Hosting;
use crate::ledger::present;
use crate::operation::{Operation, Route};
use crate::{Actor, Engine, Result};

/// What trying a connection needs to know.
pub(crate) struct Trial<'a> {
    pub engine: &'a Engine,
    pub hosting: &'a Hosting,
    pub actor: &'a Actor,
    pub business: Business,
}

/// A connection that has been seen to work, ready to be saved.
pub(crate) struct Proven<Secrets> {
    pub secrets: Secrets,
    pub settings: Vec<(&'static str, String)>,
    pub detail: String,
}

pub(super) fn unusable(error: ConfigError) -> Refusal {
    Error::new(ErrorCode::InvalidArguments, format!("That will not do: {error}.")).into()
}

/// A failed test. `what` is the service's own answer.
pub(super) fn failure(code: ErrorCode, what: impl ToString, fix: &str) -> Refusal {
    Error::new(code, format!("The test failed: {}. {fix}", what.to_string().trim_end_matches('.'))).into()
}

impl Trial<'_> {
    /// One of this business's addresses, if a service can reach it.
    pub(super) fn address(&self, path: &str) -> Option<url::Url> {
        let address = self.hosting.public_url.join(&format!("{}{path}", self.business.path_prefix())).ok();
        address.filter(|_| self.hosting.is_safe_for_links())
    }

    pub(crate) fn saved(&self, proven: Proven<impl Serialize>) -> Result<Saved> {
        Ok(Saved {
            secrets: Some(self.hosting.encrypt(&to_json(&proven.secrets)?)?),
            settings: proven.settings.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
            saved_by: self.actor.user().map(|user| user.email.clone()),
            test: Some(TestResult { works: true, detail: proven.detail, at: self.engine.now() }),
        })
    }
}

impl Engine {
    /// Refuses anyone but an owner, before any service is called.
    pub(crate) async fn trial<'a>(&'a self, attempt: &'a Attempt) -> Result<Trial<'a>> {
        attempt.require(&self.store, Role::Owner).await?;
        let (business, _) = self.books.business(&attempt.actor).await?;
        Ok(Trial { engine: self, hosting: &self.hosted()?.hosting, actor: &attempt.actor, business })
    }

    fn status(&self, service: Service) -> Result<ConnectionStatus> {
        present(self.in_force.get().statuses.iter().find(|status| status.service == service).cloned())
    }

    fn check_not_servers(&self, service: Service) -> Result<()> {
        let message = "This connection is set by the server's settings, so it has to be changed there.";
        (self.status(service)?.set_by != SetBy::Server).ok_or_else(|| Error::conflict(message).into())
    }

    /// Saves the connection that `prove` has seen work. If it fails, the one that was there stays.
    pub(super) async fn connect<Secrets: Serialize>(
        &self,
        attempt: &Attempt,
        trial: &Trial<'_>,
        service: Service,
        prove: impl Future<Output = Result<Proven<Secrets>>>,
    ) -> Result<ConnectionStatus> {
        let saved = match self.check_not_servers(service) {
            Ok(()) => prove.await.and_then(|proven| trial.saved(proven)),
            Err(refusal) => Err(refusal),
        };
        let save = async move |tx: &mut Tx, _: &mut Attempt, (): &()| saved.clone()?.save(tx, service).await;
        attempt.commit(&self.store, (), save).await?;
        self.load_connections().await?;
        self.status(service)
    }
}

input! {
    /// List the connections to Pinch, mail, texts and calls.
    pub struct ListConnections {}
}

replies! {
    pub struct Connections { pub connections: Vec<ConnectionStatus> }
}

impl Operation for ListConnections {
    type Area = Engine;
    type Output = Connections;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/connections");

    async fn run(self, engine: &Engine, _: &Attempt) -> Result<Connections> {
        Ok(Connections { connections: engine.in_force.get().statuses.clone() })
    }
}

input! {
    /// Test a connection, and keep the result.
    pub struct TestConnection {
        pub service: Service,
    }
}

impl Operation for TestConnection {
    type Area = Engine;
    type Output = ConnectionStatus;
    const ACCESS: Access = Access::Owner("admin_test_connection");
    const ROUTE: Route = Route::Post("/connections/{service}/test");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<ConnectionStatus> {
        let (trial, services, service) = (engine.trial(attempt).await?, engine.services(), self.service);
        let found = match service {
            Service::Pinch if let Some(client) = &services.pinch => pinch::test(&trial, client).await,
            Service::Mail if let Some(client) = &services.mail => mail::test(&trial, client).await,
            Service::Texts if let Some(client) = &services.sms => texts::test(&trial, client).await,
            Service::Calls if let Some(phone) = &services.phone => calls::test(&trial, phone).await,
            _ => {
                let why = engine.status(service)?.test.filter(|test| !test.works).map(|test| test.detail);
                let error = Error::conflict(why.unwrap_or_else(|| "There is no connection to test.".to_owned()));
                return Err(attempt.refuse(&engine.store, error).await);
            }
        };
        let outcome = found.clone();
        let note = async move |tx: &mut Tx, attempt: &mut Attempt, (): &()| {
            let detail = outcome.clone().inspect_err(|refusal| attempt.mark_refused(refusal));
            let test =
                TestResult { works: detail.is_ok(), detail: detail.unwrap_or_else(|it| it.to_string()), at: tx.now() };
            Saved { test: Some(test), ..Saved::load(tx, service).await? }.save(tx, service).await
        };
        attempt.commit(&engine.store, (), note).await?;
        engine.load_connections().await?;
        found.and(engine.status(service))
    }
}

input! {
    /// End a connection, and forget its secrets.
    pub struct Disconnect {
        pub service: Service,
    }
}

impl Operation for Disconnect {
    type Area = Engine;
    type Output = ConnectionStatus;
    const ACCESS: Access = Access::Owner("admin_disconnect");
    const ROUTE: Route = Route::Post("/connections/{service}/disconnect");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<ConnectionStatus> {
        let (service, is_ours) = (self.service, engine.check_not_servers(self.service));
        let forget = async move |tx: &mut Tx, _: &mut Attempt, (): &()| {
            is_ours.clone()?;
            if service == Service::Pinch {
                pinch::check_nothing_in_flight(tx).await?;
            }
            Saved::default().save(tx, service).await
        };
        attempt.commit(&engine.store, (), forget).await?;
        engine.load_connections().await?;
        engine.status(service)
    }
}
