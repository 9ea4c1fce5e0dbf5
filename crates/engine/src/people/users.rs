//! Who can sign in.

use jiff::SignedDuration;
use serde::Deserialize;
use settlemate_domain::fields::{self, Arguments, Field, Kind, required};
use settlemate_domain::user::{Role, User};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Tx;

use super::sessions::{Session, personal_entry, start_session};
use crate::attempt::{Action, Attempt};
use crate::ids::{digest, new_id, new_secret};
use crate::{Actor, Engine, Result};

const SETUP_LINK_LASTS: SignedDuration = SignedDuration::from_hours(24);
const NAME: Field = required("name", Kind::Text(100));
const EMAIL: Field = required("email", Kind::Email);
const PASSWORD: Field = required("password", Kind::Password);
const ADD_USER: &[Field] = &[NAME, EMAIL, PASSWORD, required("role", Kind::OneOf(Role::WORDS))];
const REMOVE_USER: &[Field] = &[required("userId", Kind::Id)];
const CHANGE_PASSWORD: &[Field] = &[required("currentPassword", Kind::Password), PASSWORD];

#[derive(Deserialize)]
struct NewUser {
    name: String,
    email: String,
    password: String,
    role: Option<Role>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RemoveUser {
    user_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PasswordChange {
    #[serde(default)]
    email: String,
    #[serde(default)]
    current_password: String,
    password: String,
}

async fn add(tx: &mut Tx, new: &NewUser, password_hash: &str) -> Result<User> {
    let email = new.email.to_lowercase();
    if tx.user_with_email(&email).await?.is_some() {
        return Err(Error::invalid_field("email", "already belongs to someone here").into());
    }
    let user = User {
        id: new_id("user"),
        email,
        name: new.name.clone(),
        role: new.role.unwrap_or(Role::Owner),
        created_at: tx.now(),
    };
    tx.add_user(&user, password_hash).await?;
    Ok(user)
}

fn spent_link() -> Error {
    Error::new(
        ErrorCode::Forbidden,
        "This set-up link has expired or been used. SettleMate prints a new one when it starts.",
    )
}

fn password_in(arguments: &Arguments) -> &str {
    arguments.get(PASSWORD.name).and_then(|password| password.as_str()).unwrap_or_default()
}

impl Engine {
    /// The token of a link that creates the first owner, if there is none yet.
    pub async fn new_setup_token(&self) -> Result<Option<String>> {
        let issue = async |tx: &mut Tx| -> Result<Option<String>> {
            if !tx.users().await?.is_empty() {
                return Ok(None);
            }
            let (token, expires_at) = (new_secret(""), tx.real_now() + SETUP_LINK_LASTS);
            tx.add_setup_link(&digest(&token), expires_at).await?;
            Ok(Some(token))
        };
        self.store().write(issue).await
    }

    pub async fn check_setup_token(&self, token: &str) -> Result<()> {
        let is_good = self.store().read().await?.is_setup_link(&digest(token), self.store().clock().real()).await?;
        if is_good { Ok(()) } else { Err(spent_link().into()) }
    }

    pub async fn create_first_owner(&self, token: &str, arguments: &Arguments) -> Result<Session> {
        self.check_setup_token(token).await?;
        let new: NewUser = fields::read(&[NAME, EMAIL, PASSWORD], arguments)?;
        let (token_hash, hash) = (digest(token), self.hash_new_password(PASSWORD.name, &new.password).await?);
        let create = async move |tx: &mut Tx| {
            let now = tx.real_now();
            if !tx.is_setup_link(&token_hash, now).await? {
                return Err(spent_link().into());
            }
            let user = add(tx, &new, &hash).await?;
            tx.audit(personal_entry("first_owner_created", &user));
            start_session(tx, &user).await
        };
        self.store().write(create).await
    }

    pub async fn users(&self, actor: &Actor) -> Result<Vec<User>> {
        Ok(self.books(actor).await?.0.users().await?)
    }

    pub async fn add_user(&self, actor: &Actor, arguments: &Arguments) -> Result<User> {
        let hash = self.hash_new_password(PASSWORD.name, password_in(arguments)).await;
        let create = async move |tx: &mut Tx, attempt: &mut Attempt, new: &NewUser| {
            let user = add(tx, new, &hash.clone()?).await?;
            attempt.entry.result_id = Some(user.id.clone());
            Ok(user)
        };
        self.attempt(actor, Action::Owner("admin_add_user", ADD_USER), arguments, create).await
    }

    pub async fn remove_user(&self, actor: &Actor, arguments: &Arguments) -> Result<()> {
        let remove = async |tx: &mut Tx, attempt: &mut Attempt, remove: &RemoveUser| {
            let users = tx.users().await?;
            let user = users.iter().find(|user| user.id == remove.user_id).ok_or_else(|| Error::not_found("user"))?;
            attempt.note("name", user.name.as_str());
            if !users.iter().any(|other| other.role == Role::Owner && other.id != user.id) {
                return Err(Error::conflict("The last owner cannot be removed.").into());
            }
            Ok(tx.remove_user(&user.id).await?)
        };
        self.attempt(actor, Action::Owner("admin_remove_user", REMOVE_USER), arguments, remove).await
    }

    /// Ends all of the user's sessions, and starts a new one for the browser that asked.
    pub async fn change_password(&self, actor: &Actor, arguments: &Arguments) -> Result<Session> {
        let Actor::User(user) = actor.clone() else {
            return Err(Error::new(ErrorCode::Forbidden, "Only someone who is signed in has a password.").into());
        };
        let change: PasswordChange = fields::read(CHANGE_PASSWORD, arguments)?;
        let hash = match self.check_password(&user.id, &user.email, &change.current_password).await? {
            Some(_) => self.hash_new_password(PASSWORD.name, &change.password).await,
            None => Err(Error::invalid_field("currentPassword", "is not right").into()),
        };
        let save = async move |tx: &mut Tx, _: &mut Attempt, _: &PasswordChange| {
            tx.set_password(&user.id, &hash.clone()?).await?;
            tx.forget_attempts(&user.id).await?;
            start_session(tx, &user).await
        };
        self.attempt(actor, Action::Personal("change_password", CHANGE_PASSWORD), arguments, save).await
    }

    /// Sets a password without the old one, ends the user's sessions, and lifts any lock-out.
    pub async fn reset_password(&self, actor: &Actor, arguments: &Arguments) -> Result<User> {
        let hash = self.hash_new_password(PASSWORD.name, password_in(arguments)).await;
        let reset = async move |tx: &mut Tx, _: &mut Attempt, change: &PasswordChange| {
            let (user, _) =
                tx.user_with_email(&change.email.to_lowercase()).await?.ok_or_else(|| Error::not_found("user"))?;
            tx.set_password(&user.id, &hash.clone()?).await?;
            tx.forget_attempts(&digest(&user.email)).await?;
            Ok(user)
        };
        self.attempt(actor, Action::Owner("admin_reset_password", &[EMAIL, PASSWORD]), arguments, reset).await
    }
}
