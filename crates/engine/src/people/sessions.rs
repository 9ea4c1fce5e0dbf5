//! Signing in and out. Sessions run on real time, so moving the demo's days on signs no one out.

use jiff::SignedDuration;
use serde_json::json;
use settlemate_domain::audit::OWNER;
use settlemate_domain::input::{Email, Password};
use settlemate_domain::user::User;
use settlemate_domain::{Error, ErrorCode, input};
use settlemate_store::{NewAuditEntry, Tx};

use super::People;
use crate::attempt::system_entry;
use crate::ids::{digest, new_secret};
use crate::throttle::Throttle;
use crate::{Actor, Result};

pub const SESSION_LIFETIME: SignedDuration = SignedDuration::from_hours(14 * 24);
pub const BROWSER_KNOWN_FOR: SignedDuration = SignedDuration::from_hours(365 * 24);
/// The limit on sign-in tries for one e-mail address. Each browser that has signed in as it has a count of its own.
const TRIES: Throttle = Throttle {
    most: 10,
    window: SignedDuration::from_mins(15),
    refusal: "Too many tries. Wait 15 minutes, then try again.",
};

/// A new session. Its token is given out once, and only the hash is kept.
pub struct Session {
    pub token: String,
    /// A token that shows only that this browser has signed in before. It outlives the session, and lets no one in.
    pub browser_token: String,
    pub user: User,
}

input! {
    pub struct SignIn {
        pub email: Email,
        pub password: Password,
    }
}

pub(super) async fn start_session(tx: &mut Tx, user: &User) -> Result<Session> {
    let token = new_secret("");
    let expires_at = tx.real_now() + SESSION_LIFETIME;
    tx.add_session(&digest(&token), &user.id, expires_at).await?;
    tx.forget_attempts(&digest(&user.email)).await?;
    let (browser_token, known_until) = (new_secret(""), tx.real_now() + BROWSER_KNOWN_FOR);
    tx.add_known_browser(&digest(&browser_token), &user.id, known_until).await?;
    Ok(Session { token, browser_token, user: user.clone() })
}

pub(super) fn personal_entry(tool: &'static str, user: &User) -> NewAuditEntry {
    let entry = system_entry(tool, None, json!({ "email": user.email }));
    NewAuditEntry { agent_id: OWNER.to_owned(), actor_name: Some(user.name.clone()), ..entry }
}

impl People {
    /// Checks a password and starts a session. Failed tries are counted but not audited, or a stranger could fill the
    /// log.
    pub async fn sign_in(&self, SignIn { email, password }: SignIn, browser_token: Option<&str>) -> Result<Session> {
        let (email, browser, now) =
            (email.to_lowercase(), digest(browser_token.unwrap_or_default()), self.store.clock().real());
        let is_known = self.store.read_briefly().await?.is_known_browser(&browser, &email, now).await?;
        if !is_known && self.sign_ins.check().is_err() {
            return Err(Error::new(ErrorCode::RateLimited, "Many people are signing in. Try again in a moment.").into());
        }
        let wrong = || Error::new(ErrorCode::Unauthorized, "That e-mail address and password do not match.");
        let (user, hash) = self
            .check_password(&if is_known { browser } else { digest(&email) }, &email, &password)
            .await?
            .ok_or_else(wrong)?;
        let start = async move |tx: &mut Tx| {
            // The password may have been changed while it was being checked.
            tx.user_with_email(&user.email).await?.filter(|(_, current)| *current == hash).ok_or_else(wrong)?;
            tx.audit(personal_entry("sign_in", &user));
            start_session(tx, &user).await
        };
        self.store.write(start).await
    }

    /// The user and their hash if the password is theirs. Every call counts as a try by `trier`.
    pub(super) async fn check_password(
        &self,
        trier: &str,
        email: &str,
        password: &str,
    ) -> Result<Option<(User, String)>> {
        TRIES.count(&self.store, trier).await?;
        let found = self.store.read().await?.user_with_email(email).await?;
        let is_right = self.is_password(password, found.as_ref().map(|(_, hash)| hash.clone())).await?;
        Ok(found.filter(|_| is_right))
    }

    pub async fn user_with_session(&self, token: &str) -> Result<Actor> {
        let now = self.store.clock().real();
        let user = self.store.read_briefly().await?.user_with_session(&digest(token), now).await?;
        user.map(Actor::User).ok_or_else(|| Error::new(ErrorCode::Unauthorized, "Please sign in.").into())
    }

    pub async fn sign_out(&self, token: &str) -> Result<()> {
        let Actor::User(user) = self.user_with_session(token).await? else { return Ok(()) };
        let token_hash = digest(token);
        let end = async move |tx: &mut Tx| {
            tx.audit(personal_entry("sign_out", &user));
            tx.remove_session(&token_hash).await
        };
        Ok(self.store.write(end).await?)
    }
}
