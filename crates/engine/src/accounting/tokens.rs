//! Access tokens. Each refresh replaces the refresh token, so one server at a time refreshes, and saves before it uses.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use secrecy::{ExposeSecret, SecretString};
use settlemate_connectors::accounting::{AccountingError, Priority};
use settlemate_connectors::xero::{App, Session, Tokens};
use settlemate_store::Tx;

use super::connection::{Connection, StoredTokens};
use super::{Accounting, Step, Stop, XeroSettings};
use crate::Result;
use crate::ledger::present;

const RENEW_EARLY_BY: SignedDuration = SignedDuration::from_mins(2);
/// Longer than a request can take. After that, the server that was refreshing is taken to have died.
const REFRESHING_LASTS: SignedDuration = SignedDuration::from_secs(75);
const WAIT_FOR_REFRESH: (u32, Duration) = (40, Duration::from_millis(50));

impl XeroSettings {
    pub(super) fn encrypt_tokens(&self, Tokens { access, refresh, expires_at }: &Tokens) -> Result<StoredTokens> {
        let refresh = self.encrypt(present(refresh.as_ref())?.expose_secret())?;
        Ok(StoredTokens { access: self.encrypt(access.expose_secret())?, refresh, expires_at: *expires_at })
    }
}

impl Accounting {
    /// A session, with the connection as it then is. `expired` is one whose token Xero has just turned away.
    pub(super) async fn session(&self, priority: Priority, expired: Option<&Session>) -> Step<(Session, Connection)> {
        let settings = self.settings()?;
        let is_usable = |token: &SecretString, until: Timestamp| {
            self.store.clock().now() + RENEW_EARLY_BY < until
                && expired.is_none_or(|expired| expired.access_token().expose_secret() != token.expose_secret())
        };
        for _ in 0..WAIT_FOR_REFRESH.0 {
            let connection = Connection::load(&mut self.store.read_briefly_with_snapshot().await?.0).await?;
            let app = settings.app(&connection)?;
            if app.is_custom {
                let mut kept = self.shared.custom_token.lock().await;
                let usable =
                    kept.take().filter(|(id, it)| *id == app.client_id && is_usable(&it.access, it.expires_at));
                let (_, tokens) = kept.insert(match usable {
                    Some(usable) => usable,
                    None => (app.client_id.clone(), settings.client.custom_token(&app).await?),
                });
                return Ok((settings.client.session(tokens.access.clone(), None, priority), connection));
            }
            let signed_out = || AccountingError::Disconnected("no one has signed in to Xero".to_owned());
            let tokens = connection.tokens.clone().ok_or_else(signed_out)?;
            let access = settings.decrypt(&tokens.access)?;
            if is_usable(&access, tokens.expires_at) {
                let tenant_id = connection.tenant.as_ref().map(|tenant| tenant.id.clone());
                return Ok((settings.client.session(access, tenant_id, priority), connection));
            }
            // In a task of its own, so that a caller who gives up cannot lose the new token.
            let this = self.clone();
            let refreshed = self.tasks.spawn(async move { this.refresh(app, tokens).await });
            if !refreshed.await.map_err(|_| Stop::Interrupted)?? {
                tokio::time::sleep(WAIT_FOR_REFRESH.1).await;
            }
        }
        let until = self.store.clock().now() + SignedDuration::from_secs(5);
        Err(AccountingError::Limited { until, why: "another server is renewing the sign-in" }.into())
    }

    /// Replaces `old`, unless another server has or is about to. Returns whether this one did.
    async fn refresh(&self, app: App, old: StoredTokens) -> Step<bool> {
        let (settings, seen) = (self.settings()?, Some(old.clone()));
        let refresh_token = settings.decrypt(&old.refresh)?;
        let take_turn = async move |tx: &mut Tx| -> Result<bool> {
            let (mut connection, now) = (Connection::load(tx).await?, tx.real_now());
            let is_taken = connection.refreshing_until.is_some_and(|end| now < end && end <= now + REFRESHING_LASTS);
            if is_taken || connection.tokens != seen {
                return Ok(false);
            }
            connection.refreshing_until = Some(now + REFRESHING_LASTS);
            connection.save(tx).await.map(|()| true)
        };
        if !self.store.write(take_turn).await? {
            return Ok(false);
        }
        let answer = settings.client.refresh(&app, &refresh_token).await;
        let new = answer.as_ref().ok().map(|tokens| settings.encrypt_tokens(tokens)).transpose()?;
        let save = async move |tx: &mut Tx| -> Result<bool> {
            let mut connection = Connection::load(tx).await?;
            // An owner may have signed in again meanwhile.
            let is_current = connection.tokens.as_ref() == Some(&old);
            if is_current && new.is_some() {
                connection.tokens.clone_from(&new);
            }
            connection.refreshing_until = None;
            connection.save(tx).await.map(|()| is_current)
        };
        if self.store.write(save).await? {
            answer?;
        }
        Ok(true)
    }
}
