//! Signing in and out. Sessions run on real time, so moving the demo's days on signs no one out.

use std::num::NonZeroU32;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use settlemate_domain::audit::OWNER;
use settlemate_domain::id::BusinessId;
use settlemate_domain::input::{Email, Password};
use settlemate_domain::user::User;
use settlemate_domain::{Error, ErrorCode, Refusal, input};
use settlemate_store::directory::{DirectoryTx, Person, Token, TokenKind};
use settlemate_store::{NewAuditEntry, Tx};

use super::Host;
use crate::attempt::system_entry;
use crate::ids::{digest, new_secret};
use crate::throttle::Throttle;
use crate::{Engine, Result};

pub const SESSION_LIFETIME: SignedDuration = SignedDuration::from_hours(14 * 24);
pub const BROWSER_KNOWN_FOR: SignedDuration = SignedDuration::from_hours(365 * 24);
/// How long someone has to find their code, once their password is accepted.
const HALF_SESSION_LIFETIME: SignedDuration = SignedDuration::from_mins(10);
/// The limit on tries at one person's password, or their code. Each browser that has signed in as them has a count of
/// its own at the password.
pub(super) const TRIES: Throttle = Throttle {
    most: 10,
    window: SignedDuration::from_mins(15),
    refusal: "Too many tries. Wait 15 minutes, then try again.",
};
/// Each try at signing in costs a write and a hash, so all addresses together get only so many.
const TRIES_A_SECOND: NonZeroU32 = NonZeroU32::MIN.saturating_add(1);
const TRIES_AT_ONCE: NonZeroU32 = NonZeroU32::MIN.saturating_add(39);
/// How much of a session's hash names it in a list.
const ID_DIGITS: usize = 16;

pub(super) fn sign_in_limiter() -> DefaultDirectRateLimiter {
    RateLimiter::direct(Quota::per_second(TRIES_A_SECOND).allow_burst(TRIES_AT_ONCE))
}

/// What a request's cookies and headers say of the browser that sent it.
#[derive(Clone, Default)]
pub struct Browser {
    pub session: Option<String>,
    /// A token that shows only that it has signed in before.
    pub mark: Option<String>,
    /// The business that it last chose.
    pub business: Option<BusinessId>,
    /// Such as "Safari on iPhone".
    pub device: String,
}

/// A new session. Its tokens are given out once, and only their hashes are kept.
pub enum Session {
    Whole {
        token: String,
        mark: String,
        business: BusinessId,
    },
    /// It is good only for showing the authenticator's code.
    AwaitsCode {
        token: String,
    },
}

/// A person, in one of their businesses.
#[derive(Clone)]
pub struct SignedIn {
    pub engine: Engine,
    pub user: User,
    pub business_id: BusinessId,
    /// Every business that the directory lists them in.
    pub businesses: Vec<BusinessId>,
    pub(super) person: Person,
}

pub struct ListedSession {
    pub id: String,
    pub device: String,
    pub started_at: Timestamp,
    pub is_this_one: bool,
}

input! {
    pub struct SignIn {
        pub email: Email,
        pub password: Password,
    }
}

pub(super) fn stranger() -> Refusal {
    Error::new(ErrorCode::Unauthorized, "Please sign in.").into()
}

pub(super) fn personal_entry(tool: &'static str, user: &User) -> NewAuditEntry {
    let entry = system_entry(tool, None, json!({ "email": user.email }));
    NewAuditEntry { agent_id: OWNER.to_owned(), actor_name: Some(user.name.clone()), ..entry }
}

impl SignedIn {
    pub fn is_host(&self) -> bool {
        self.person.is_host
    }

    pub fn has_second_factor(&self) -> bool {
        self.person.has_second_factor()
    }

    /// Notes something that they did to their own sign-in, in the audit log of the business that they are in.
    pub(super) async fn audit(&self, tool: &'static str) -> Result<()> {
        let entry = personal_entry(tool, &self.user);
        let note = async move |tx: &mut Tx| -> Result<()> {
            tx.audit(entry.clone());
            Ok(())
        };
        self.engine.store.write(note).await
    }
}

impl Host {
    pub(super) fn real_now(&self) -> Timestamp {
        self.hosting.clock.real()
    }

    /// Saves a new token's hash, and returns the token.
    pub(super) async fn issue(
        &self,
        tx: &mut DirectoryTx,
        kind: TokenKind,
        holder: Option<(&Person, &str)>,
        lifetime: SignedDuration,
    ) -> Result<String> {
        let (token, created_at) = (new_secret(""), self.real_now());
        let (person_id, device) = (holder.map(|(it, _)| it.id.clone()), holder.map_or("", |(_, it)| it).to_owned());
        let expires_at = created_at + lifetime;
        tx.add_token(&Token { token_hash: digest(&token), kind, person_id, device, created_at, expires_at }).await?;
        Ok(token)
    }

    pub(super) async fn holder_of(&self, kind: TokenKind, token: Option<&str>) -> Result<Option<Person>> {
        let Some(token) = token else { return Ok(None) };
        Ok(self.registry.directory.read().await?.holder_of(kind, &digest(token), self.real_now()).await?)
    }

    pub(super) fn check_sign_in_rate(&self) -> Result<()> {
        let busy = |_| Error::new(ErrorCode::RateLimited, "Many people are signing in. Try again in a moment.").into();
        self.sign_ins.check().map_err(busy)
    }

    /// Checks a password and starts a session. Failed tries are counted but not audited, or a stranger could fill the
    /// log.
    pub async fn sign_in(&self, SignIn { email, password }: SignIn, browser: &Browser) -> Result<Session> {
        let wrong = || Error::new(ErrorCode::Unauthorized, "That e-mail address and password do not match.");
        let person = self.check_password(&email.to_lowercase(), &password, browser).await?.ok_or_else(wrong)?;
        self.after_password(person, browser).await
    }

    /// The person, if the password is theirs. A wrong one counts as a try.
    pub(super) async fn check_password(
        &self,
        email: &str,
        password: &str,
        browser: &Browser,
    ) -> Result<Option<Person>> {
        let known = self.holder_of(TokenKind::KnownBrowser, browser.mark.as_deref()).await?;
        let mark = browser.mark.as_deref().filter(|_| known.is_some_and(|known| known.email == email));
        if mark.is_none() {
            self.check_sign_in_rate()?;
        }
        let trier = digest(mark.unwrap_or(email));
        TRIES.count_in(&self.registry.directory, &trier, self.real_now()).await?;
        let found = self.registry.directory.read().await?.person_with_email(email).await?;
        if !self.registry.is_password(password, found.as_ref().map(|it| it.password_hash.clone())).await? {
            return Ok(None);
        }
        let mut tx = self.registry.directory.write().await?;
        tx.forget_attempts(&trier).await?;
        Ok(tx.commit().await.map(|()| found)?)
    }

    /// Starts a session for someone who has shown their password, or half of one if they have an authenticator.
    pub(super) async fn after_password(&self, person: Person, browser: &Browser) -> Result<Session> {
        if !person.has_second_factor() {
            return self.start_session(person, browser, "sign_in").await;
        }
        let mut tx = self.write_if_unchanged(&person).await?;
        let token = self.issue(&mut tx, TokenKind::HalfSession, Some((&person, "")), HALF_SESSION_LIFETIME).await?;
        tx.commit().await?;
        Ok(Session::AwaitsCode { token })
    }

    /// Refuses if their password has been changed while it was being checked.
    pub(super) async fn write_if_unchanged(&self, person: &Person) -> Result<DirectoryTx> {
        let mut tx = self.registry.directory.write().await?;
        tx.person(&person.id).await?.filter(|now| now.password_hash == person.password_hash).ok_or_else(stranger)?;
        Ok(tx)
    }

    /// `action` is what the audit log calls it.
    pub(super) async fn start_session(
        &self,
        person: Person,
        browser: &Browser,
        action: &'static str,
    ) -> Result<Session> {
        let signed_in = self.enter(person, browser.business.as_ref()).await?;
        signed_in.audit(action).await?;
        let mut tx = self.write_if_unchanged(&signed_in.person).await?;
        let holder = Some((&signed_in.person, browser.device.as_str()));
        let token = self.issue(&mut tx, TokenKind::Session, holder, SESSION_LIFETIME).await?;
        let mark = self.issue(&mut tx, TokenKind::KnownBrowser, holder, BROWSER_KNOWN_FOR).await?;
        tx.commit().await?;
        Ok(Session::Whole { token, mark, business: signed_in.business_id })
    }

    /// Whoever has this browser's session, in the business that it chose if they are in that, and else in their oldest.
    pub async fn signed_in(&self, browser: &Browser) -> Result<SignedIn> {
        let person = self.holder_of(TokenKind::Session, browser.session.as_deref()).await?.ok_or_else(stranger)?;
        self.enter(person, browser.business.as_ref()).await
    }

    pub(super) async fn enter(&self, person: Person, chosen: Option<&BusinessId>) -> Result<SignedIn> {
        let businesses = self.registry.directory.read().await?.businesses_of(&person.id).await?;
        let mut failure: Option<Refusal> = None;
        for id in chosen.filter(|id| businesses.contains(id)).into_iter().chain(&businesses) {
            match self.member(id, &person).await {
                Ok(Some((engine, user))) => {
                    return Ok(SignedIn { engine, user, business_id: id.clone(), businesses, person });
                }
                Ok(None) => {}
                // One business's broken books must not keep them out of the others.
                Err(refusal) => failure = failure.or(Some(refusal)),
            }
        }
        Err(failure.unwrap_or_else(stranger))
    }

    /// The business, and who its own books say that the person is there.
    pub(super) async fn member(&self, id: &BusinessId, person: &Person) -> Result<Option<(Engine, User)>> {
        let engine = self.business(id).await?;
        let user = engine.store.read_briefly().await?.user_with_email(&person.email).await?;
        Ok(user.map(|user| (engine, user)))
    }

    pub async fn sessions(&self, signed_in: &SignedIn, browser: &Browser) -> Result<Vec<ListedSession>> {
        let (mut db, this_one) = (self.registry.directory.read().await?, browser.session.as_deref().map(digest));
        let listed = |Token { token_hash, device, created_at, .. }: Token| ListedSession {
            id: token_hash.chars().take(ID_DIGITS).collect(),
            device,
            started_at: created_at,
            is_this_one: Some(token_hash) == this_one,
        };
        Ok(db
            .tokens_of(&signed_in.person.id, TokenKind::Session, self.real_now())
            .await?
            .into_iter()
            .map(listed)
            .collect())
    }

    pub async fn sign_out(&self, signed_in: &SignedIn, browser: &Browser) -> Result<()> {
        let this_one = browser.session.as_deref().map(digest);
        self.end_sessions_where(signed_in, "sign_out", |hash| Some(hash) == this_one.as_deref()).await
    }

    /// Ends the session with this id, or with none, every session but this browser's.
    pub async fn end_sessions(&self, signed_in: &SignedIn, browser: &Browser, id: Option<&str>) -> Result<()> {
        let this_one = browser.session.as_deref().map(digest);
        let is_ended =
            |hash: &str| Some(hash) != this_one.as_deref() && id.is_none_or(|id| hash.get(..ID_DIGITS) == Some(id));
        self.end_sessions_where(signed_in, "end_sessions", is_ended).await
    }

    async fn end_sessions_where(
        &self,
        signed_in: &SignedIn,
        action: &'static str,
        is_ended: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let mut tx = self.registry.directory.write().await?;
        for session in tx.tokens_of(&signed_in.person.id, TokenKind::Session, self.real_now()).await? {
            if is_ended(&session.token_hash) {
                tx.remove_token(&session.token_hash).await?;
            }
        }
        tx.commit().await?;
        signed_in.audit(action).await
    }
}
