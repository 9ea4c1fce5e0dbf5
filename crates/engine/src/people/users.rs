//! The dashboard's users: the first owner's set-up link, adding and removing users, and their passwords.

use jiff::SignedDuration;
use settlemate_domain::id::UserId;
use settlemate_domain::input::{Email, Password, Text};
use settlemate_domain::user::{Role, User};
use settlemate_domain::{Error, ErrorCode, input};
use settlemate_store::Tx;

use super::People;
use super::sessions::{Session, personal_entry, start_session};
use crate::attempt::{Access, Attempt};
use crate::ids::{digest, new_id, new_secret};
use crate::operation::Operation;
use crate::{Actor, Result};

const SETUP_LINK_LASTS: SignedDuration = SignedDuration::from_hours(24);

input! {
    pub struct NewUser {
        pub name: Text<100>,
        pub email: Email,
        pub password: Password,
    }
}

async fn add(tx: &mut Tx, new: &NewUser, role: Role, password_hash: &str) -> Result<User> {
    let email = new.email.to_lowercase();
    if tx.user_with_email(&email).await?.is_some() {
        return Err(Error::invalid_field("email", "already belongs to someone here").into());
    }
    let user = User { id: new_id("user"), email, name: new.name.to_string(), role, created_at: tx.now() };
    tx.add_user(&user, password_hash).await?;
    Ok(user)
}

fn spent_link() -> Error {
    Error::new(
        ErrorCode::Forbidden,
        "This set-up link has expired or been used. SettleMate prints a new one when it starts.",
    )
}

input! {
    /// Let someone else sign in.
    pub struct AddUser {
        #[serde(flatten)]
        pub user: NewUser,
        pub role: Role,
    }
}

impl Operation for AddUser {
    type Area = People;
    type Output = User;
    const ACCESS: Access = Access::Owner("admin_add_user");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<User> {
        let hash = people.hash_new_password(&self.user.password).await;
        let create = async move |tx: &mut Tx, attempt: &mut Attempt, new: &Self| {
            let user = add(tx, &new.user, new.role, &hash.clone()?).await?;
            attempt.entry.result_id = Some(user.id.to_string());
            Ok(user)
        };
        attempt.commit(&people.store, self, create).await
    }
}

input! {
    /// Sign someone out for good.
    pub struct RemoveUser {
        pub user_id: UserId,
    }
}

impl Operation for RemoveUser {
    type Area = People;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_remove_user");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<()> {
        let remove = async |tx: &mut Tx, attempt: &mut Attempt, remove: &Self| {
            let users = tx.users().await?;
            let user = users.iter().find(|user| user.id == remove.user_id).ok_or_else(|| Error::not_found("user"))?;
            attempt.note("name", user.name.as_str());
            if !users.iter().any(|other| other.role == Role::Owner && other.id != user.id) {
                return Err(Error::conflict("The last owner cannot be removed.").into());
            }
            Ok(tx.remove_user(&user.id).await?)
        };
        attempt.commit(&people.store, self, remove).await
    }
}

input! {
    /// End all of the user's sessions, and start a new one for the browser that asked.
    pub struct ChangePassword {
        pub current_password: Password,
        pub password: Password,
    }
}

impl Operation for ChangePassword {
    type Area = People;
    type Output = Session;
    const ACCESS: Access = Access::Personal("change_password");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<Session> {
        let Actor::User(user) = attempt.actor.clone() else {
            return Err(Error::new(ErrorCode::Forbidden, "Only someone who is signed in has a password.").into());
        };

        let hash = match people.check_password(&user.id, &user.email, &self.current_password).await? {
            Some(_) => people.hash_new_password(&self.password).await,
            None => Err(Error::invalid_field("currentPassword", "is not right").into()),
        };
        let save = async move |tx: &mut Tx, _: &mut Attempt, _: &Self| {
            tx.set_password(&user.id, &hash.clone()?).await?;
            tx.forget_attempts(&user.id).await?;
            start_session(tx, &user).await
        };
        attempt.commit(&people.store, self, save).await
    }
}

input! {
    /// Set a password without the old one, end the user's sessions, and lift any lock-out.
    pub struct ResetPassword {
        pub email: Email,
        pub password: Password,
    }
}

impl Operation for ResetPassword {
    type Area = People;
    type Output = User;
    const ACCESS: Access = Access::Owner("admin_reset_password");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<User> {
        let hash = people.hash_new_password(&self.password).await;
        let reset = async move |tx: &mut Tx, _: &mut Attempt, change: &Self| {
            let (user, _) =
                tx.user_with_email(&change.email.to_lowercase()).await?.ok_or_else(|| Error::not_found("user"))?;
            tx.set_password(&user.id, &hash.clone()?).await?;
            tx.forget_attempts(&digest(&user.email)).await?;
            Ok(user)
        };
        attempt.commit(&people.store, self, reset).await
    }
}

impl People {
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
        self.store.write(issue).await
    }

    pub async fn check_setup_token(&self, token: &str) -> Result<()> {
        let is_good = self.store.read().await?.is_setup_link(&digest(token), self.store.clock().real()).await?;
        if is_good { Ok(()) } else { Err(spent_link().into()) }
    }

    pub async fn create_first_owner(&self, token: &str, new: NewUser) -> Result<Session> {
        self.check_setup_token(token).await?;
        let (token_hash, hash) = (digest(token), self.hash_new_password(&new.password).await?);
        let create = async move |tx: &mut Tx| {
            let now = tx.real_now();
            if !tx.is_setup_link(&token_hash, now).await? {
                return Err(spent_link().into());
            }
            let user = add(tx, &new, Role::Owner, &hash).await?;
            tx.audit(personal_entry("first_owner_created", &user));
            start_session(tx, &user).await
        };
        self.store.write(create).await
    }

    pub async fn users(&self, actor: &Actor) -> Result<Vec<User>> {
        Ok(actor.read(&self.store).await?.0.users().await?)
    }
}
