//! Connecting to Xero: the app, signing in, choosing the organisation, and disconnecting.

use jiff::SignedDuration;
use secrecy::ExposeSecret;
use settlemate_connectors::accounting::Priority;
use settlemate_domain::accounting::{LinkState, Tenant};
use settlemate_domain::books::AlertKind;
use settlemate_domain::business::Business;
use settlemate_domain::input::{Password, Slug};
use settlemate_domain::user::Role;
use settlemate_domain::{Error, input};
use settlemate_store::{JobKind, Tx};
use url::Url;

use super::connection::{ALERT, Connection, SignIn, StoredApp};
use super::{Accounting, Stop, XeroSettings};
use crate::attempt::{Access, Attempt};
use crate::ids::{digest, new_secret};
use crate::operation::Operation;
use crate::{Actor, Result};

/// Where Xero sends the browser back to.
pub const CALLBACK_PATH: &str = "/xero/callback";
const SIGN_IN_LASTS: SignedDuration = SignedDuration::from_mins(20);

impl XeroSettings {
    /// The redirect address to register with the app. Xero refuses `127.0.0.1`, and allows `localhost`.
    pub(super) fn redirect_url(&self) -> Url {
        let mut url = self.hosting.public_url.clone();
        url.set_path(CALLBACK_PATH);
        if url.host_str() == Some("127.0.0.1") {
            let _ = url.set_host(Some("localhost"));
        }
        url
    }
}

/// Saves a connection that has just been signed in to, and has it read.
async fn start_reading(tx: &mut Tx, mut connection: Connection) -> Result<()> {
    connection.signed_in();
    connection.save(tx).await?;
    tx.clear_alert(AlertKind::AccountingLink, ALERT).await?;
    Ok(tx.enqueue_now(JobKind::SyncAccounts, "").await?)
}

fn set_by_server() -> crate::Result<()> {
    Err(Error::conflict("Xero is set by this server's settings, so it has to be changed there.").into())
}

input! {
    /// Save the details of a Xero app.
    pub struct SaveXeroApp {
        pub client_id: Slug,
        /// A PKCE app has none.
        pub client_secret: Option<Password>,
        #[serde(default)]
        pub is_custom: bool,
    }
}

impl Operation for SaveXeroApp {
    type Area = Accounting;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_save_xero_app");

    async fn run(self, accounting: &Accounting, attempt: &Attempt) -> Result<()> {
        let settings = accounting.settings()?;
        let secret = self.client_secret.as_ref().map(|secret| settings.encrypt(secret.trim())).transpose();
        let is_servers = settings.app.is_some();
        let save = async move |tx: &mut Tx, _: &mut Attempt, app: &Self| {
            if is_servers {
                return set_by_server();
            }
            if app.is_custom && app.client_secret.is_none() {
                return Err(Error::invalid_field("clientSecret", "is required for a custom connection").into());
            }
            let (old, client_id) = (Connection::load(tx).await?, app.client_id.to_string());
            let app = StoredApp { client_id, secret: secret.clone()?, is_custom: app.is_custom };
            let is_same_app = old.app.as_ref().is_some_and(|old| old.client_id == app.client_id);
            let (is_custom, tokens) = (app.is_custom, old.tokens.clone().filter(|_| is_same_app));
            let state = if old.is_linked() { old.state } else { LinkState::NotLinked };
            let connection = Connection { app: Some(app), tokens, state, epoch: old.epoch + 1, ..old };
            if is_custom { start_reading(tx, connection).await } else { connection.save(tx).await }
        };
        attempt.commit(&accounting.store, self, save).await?;
        *accounting.shared.custom_token.lock().await = None;
        accounting.sync_briefly().await;
        Ok(())
    }
}

input! {
    /// Save the key that Xero signs its webhooks with.
    pub struct SaveWebhookKey {
        pub webhook_key: Password,
    }
}

impl Operation for SaveWebhookKey {
    type Area = Accounting;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_save_xero_webhook");

    async fn run(self, accounting: &Accounting, attempt: &Attempt) -> Result<()> {
        let settings = accounting.settings()?;
        let (key, is_servers) = (settings.encrypt(self.webhook_key.trim()), settings.webhook_key.is_some());
        let save = async move |tx: &mut Tx, _: &mut Attempt, _: &Self| match is_servers {
            true => set_by_server(),
            false => Connection { webhook_key: Some(key.clone()?), ..Connection::load(tx).await? }.save(tx).await,
        };
        attempt.commit(&accounting.store, self, save).await
    }
}

input! {
    /// Begin signing in to Xero, and give the address to go to.
    pub struct BeginSignIn {}
}

impl Operation for BeginSignIn {
    type Area = Accounting;
    type Output = Url;
    const ACCESS: Access = Access::Owner("admin_begin_xero_sign_in");

    async fn run(self, accounting: &Accounting, attempt: &Attempt) -> Result<Url> {
        let business = accounting.store.read_briefly_with_snapshot().await?.1.business;
        let (settings, state, verifier) = (accounting.settings()?, business.tagged(new_secret("")), new_secret(""));
        let (state_hash, kept) = (digest(&state), settings.encrypt(&verifier));
        let begin = async move |tx: &mut Tx, attempt: &mut Attempt, _: &Self| {
            let (by, until) = (attempt.actor.name().unwrap_or_default(), tx.real_now() + SIGN_IN_LASTS);
            let sign_in = Some(SignIn { state_hash: state_hash.clone(), verifier: kept.clone()?, by, until });
            let connection = Connection { sign_in, ..Connection::load(tx).await? };
            connection.save(tx).await.map(|()| connection)
        };
        let app = settings.app(&attempt.commit(&accounting.store, self, begin).await?)?;
        if app.is_custom {
            return Err(Error::conflict("A custom connection needs no sign-in.").into());
        }
        Ok(settings.client.sign_in_url(&app, &settings.redirect_url(), &state, &verifier))
    }
}

impl Accounting {
    /// Starts syncing a link that there is, or one that the server's settings make.
    pub(crate) async fn take_up_link(&self) -> Result<()> {
        let links_itself = self.settings()?.links_itself();
        let start = async move |tx: &mut Tx| -> Result<()> {
            let connection = Connection::load(tx).await?;
            match connection.state {
                LinkState::Linked | LinkState::Reading => Ok(tx.enqueue_now(JobKind::SyncAccounts, "").await?),
                _ if links_itself => start_reading(tx, connection).await,
                _ => Ok(()),
            }
        };
        self.store.write(start).await
    }

    /// Finishes a sign-in. `state` is the only credential, since the browser may come back under another host name.
    pub async fn finish_sign_in(&self, state: &str, code: &str) -> Result<()> {
        let (settings, state_hash) = (self.settings()?, digest(state));
        let is_it = move |sign_in: &mut SignIn| sign_in.state_hash == state_hash;
        let stale = || Error::conflict("That sign-in to Xero has expired or been used. Connect again.");
        // Checked by a read first, so that a stranger's guess writes nothing.
        let mut seen = Connection::load(&mut self.store.read_briefly().await?).await?;
        seen.sign_in.take_if(&is_it).ok_or_else(stale)?;
        let spend = async move |tx: &mut Tx| -> Result<SignIn> {
            let (mut connection, now) = (Connection::load(tx).await?, tx.real_now());
            let sign_in = connection.sign_in.take_if(&is_it).filter(|it| now < it.until).ok_or_else(stale)?;
            connection.save(tx).await.map(|()| sign_in)
        };
        let sign_in = self.store.write(spend).await?;
        if code.is_empty() {
            return Err(Error::conflict("Access was not allowed in Xero, so nothing was connected.").into());
        }
        let (app, verifier) = (settings.app(&seen)?, settings.decrypt(&sign_in.verifier)?);
        let tokens = settings.client.redeem_code(&app, &settings.redirect_url(), code, verifier.expose_secret()).await;
        let tokens = tokens.map_err(Stop::from)?;
        let tenants = settings.client.tenants(&tokens.access).await.map_err(Stop::from)?;
        let tokens = settings.encrypt_tokens(&tokens)?;
        let keep = async move |tx: &mut Tx, attempt: &mut Attempt, tenants: &Vec<Tenant>| {
            attempt.note("by", &sign_in.by);
            let old = Connection::load(tx).await?;
            let connection = Connection { tokens: Some(tokens.clone()), tenants: tenants.clone(), ..old };
            let linked = connection.organisation.as_ref().filter(|_| connection.is_linked());
            let tenant = match (linked, tenants.as_slice()) {
                (Some(linked), _) => tenants.iter().find(|tenant| tenant.id == linked.id).ok_or_else(|| {
                    Error::conflict(format!(
                        "That sign-in does not reach {}. Connect again, and choose it.",
                        linked.name
                    ))
                })?,
                (None, []) => return Err(Error::conflict("That sign-in reaches no organisation.").into()),
                (None, [only]) => only,
                (None, _) => {
                    let (state, epoch) = (LinkState::ChoosingOrganisation, connection.epoch + 1);
                    return Connection { state, epoch, ..connection }.save(tx).await;
                }
            };
            start_reading(tx, Connection { tenant: Some(tenant.clone()), ..connection }).await
        };
        Attempt::new(&Actor::System, Access::Owner("xero_signed_in")).commit(&self.store, tenants, keep).await?;
        self.sync_briefly().await;
        Ok(())
    }
}

input! {
    /// Choose which of a sign-in's organisations to link.
    pub struct ChooseOrganisation {
        pub tenant_id: String,
    }
}

impl Operation for ChooseOrganisation {
    type Area = Accounting;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_choose_organisation");

    async fn run(self, accounting: &Accounting, attempt: &Attempt) -> Result<()> {
        let choose = async |tx: &mut Tx, attempt: &mut Attempt, choice: &Self| {
            let connection = Connection::load(tx).await?;
            if connection.is_linked() {
                return Err(Error::conflict("An organisation is linked already. Disconnect it first.").into());
            }
            let tenant = connection.tenants.iter().find(|tenant| tenant.id == choice.tenant_id).cloned();
            let tenant = tenant.ok_or_else(|| Error::invalid_field("tenantId", "is not one of the choices"))?;
            attempt.note("name", &tenant.name);
            start_reading(tx, Connection { tenant: Some(tenant), ..connection }).await
        };
        attempt.commit(&accounting.store, self, choose).await?;
        accounting.sync_briefly().await;
        Ok(())
    }
}

input! {
    /// End the link. Everything that it brought in stays, and files can be imported again.
    pub struct DisconnectXero {}
}

impl Operation for DisconnectXero {
    type Area = Accounting;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_disconnect_xero");

    async fn run(self, accounting: &Accounting, attempt: &Attempt) -> Result<()> {
        let settings = accounting.settings()?;
        let links_itself = settings.links_itself();
        let may_call = attempt.dry_run.is_none() && attempt.actor.may_act_as(Role::Owner).is_ok();
        let access = if may_call { accounting.session(Priority::Urgent, None).await.ok() } else { None };
        let end = async move |tx: &mut Tx, _: &mut Attempt, _: &Self| {
            if links_itself {
                return set_by_server();
            }
            let (old, (waiting, _)) = (Connection::load(tx).await?, tx.accounting_backlog().await?);
            if old.is_linked() && (waiting > 0 || !tx.unposted_payouts().await?.is_empty()) {
                tx.warnings.push("Some payments or payouts may not have been posted yet.".to_owned());
            }
            let (state, epoch) = (LinkState::NotLinked, old.epoch + 1);
            Connection { state, epoch, tokens: None, tenant: None, tenants: Vec::new(), problem: None, ..old }
                .save(tx)
                .await?;
            // The owner's choice about agents outlasts the link, as the data that it brought does.
            tx.save_business(&Business { is_linked: false, synced_at: None, ..tx.snapshot().business.clone() }).await?;
            tx.clear_alert(AlertKind::AccountingLink, ALERT).await?;
            Ok(tx.forget_waiting().await?)
        };
        attempt.commit(&accounting.store, self, end).await?;
        if let Some((session, Connection { tenant: Some(tenant), .. })) = access
            && let Err(error) = settings.client.disconnect(session.access_token(), &tenant).await
        {
            tracing::warn!(%error, "Xero still lists the app as connected");
        }
        Ok(())
    }
}
