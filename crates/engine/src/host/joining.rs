//! How someone comes to be in a business: by the first owner's set-up link, or by an invitation.

use jiff::SignedDuration;
use settlemate_domain::id::BusinessId;
use settlemate_domain::input::{Email, Password, Text};
use settlemate_domain::user::{Invitation, Role, User};
use settlemate_domain::{Error, ErrorCode, Refusal, input};
use settlemate_store::Tx;
use settlemate_store::directory::{DirectoryTx, Person, TokenKind};

use super::Host;
use super::sessions::{Browser, Session, personal_entry};
use crate::ids::{digest, new_id};
use crate::{Actor, Engine, Result};

const SET_UP_LINK_LASTS: SignedDuration = SignedDuration::from_hours(24);

input! {
    pub struct NewUser {
        pub name: Text<100>,
        pub email: Email,
        pub password: Password,
    }

    pub struct Join {
        pub token: Password,
        /// Only for someone who is new to this server.
        pub name: Option<Text<100>>,
        /// A new one, or the one that they already have.
        pub password: Password,
    }
}

/// What an invitation's link leads to.
pub struct Invited {
    pub invitation: Invitation,
    pub business_name: Option<String>,
    /// They can already sign in to this server.
    pub is_known: bool,
}

fn dead_invitation() -> Error {
    Error::new(ErrorCode::Forbidden, "This invitation has expired, been used or been withdrawn. Ask for another.")
}

fn new_person(email: &str, name: &str, password_hash: String) -> Person {
    let (email, name) = (email.to_lowercase(), name.to_owned());
    Person { id: new_id("user"), email, name, password_hash, is_host: false, authenticator: None, code_step: None }
}

/// Adds a person to the books, and audits it as `action`.
async fn admit(tx: &mut Tx, person: &Person, role: Role, action: &'static str) -> Result<()> {
    let (id, email, name) = (person.id.clone(), person.email.clone(), person.name.clone());
    let user = User { id, email, name, role, created_at: tx.now() };
    tx.save_user(&user).await?;
    tx.remove_invitation(&user.email).await?;
    let mut entry = personal_entry(action, &user);
    entry.params.insert("role".to_owned(), role.as_str().into());
    tx.audit(entry);
    Ok(())
}

async fn list(mut tx: DirectoryTx, person: &Person, business_id: &BusinessId) -> Result<()> {
    tx.save_person(person).await?;
    tx.add_membership(&person.id, business_id).await?;
    Ok(tx.commit().await?)
}

impl Host {
    async fn needs_first_owner(&self) -> Result<bool> {
        match self.first().await {
            Ok(first) => Ok(first.people.users(&Actor::System).await?.is_empty()),
            Err(refusal) if refusal.is(ErrorCode::NotFound) => Ok(false),
            Err(refusal) => Err(refusal),
        }
    }

    /// The token of a link that creates the first owner, if there is none yet.
    pub async fn new_setup_token(&self) -> Result<Option<String>> {
        if !self.needs_first_owner().await? {
            return Ok(None);
        }
        let mut tx = self.registry.directory.write().await?;
        let token = self.issue(&mut tx, TokenKind::SetUp, None, SET_UP_LINK_LASTS).await?;
        Ok(tx.commit().await.map(|()| Some(token))?)
    }

    pub async fn check_setup_token(&self, token: &str) -> Result<()> {
        let is_good =
            self.registry.directory.read().await?.is_token(TokenKind::SetUp, &digest(token), self.real_now()).await?;
        match (self.needs_first_owner().await?, is_good) {
            (true, true) => Ok(()),
            (true, false) => {
                Err(forbidden("This set-up link has expired. SettleMate prints a new one when it starts."))
            }
            (false, _) => Err(already_set_up()),
        }
    }

    /// Whoever has the link can read the server's console, so they are its host, and may take over an old sign-in.
    pub async fn create_first_owner(&self, token: &str, new: NewUser, browser: &Browser) -> Result<Session> {
        self.check_setup_token(token).await?;
        let (engine, hash) = (self.first().await?, self.registry.hash_new_password(&new.password).await?);
        let mut tx = self.registry.directory.write().await?;
        tx.is_token(TokenKind::SetUp, &digest(token), self.real_now()).await?.ok_or_else(already_set_up)?;
        tx.remove_set_up_links().await?;
        let mut person = Person { is_host: true, ..new_person(&new.email, &new.name, hash.clone()) };
        if let Some(known) = tx.person_with_email(&person.email).await? {
            person.id = super::resets::set_password(&mut tx, &known, hash).await?.id;
            super::authenticator::forget_second_factor(&mut tx, known).await?;
        }
        list(tx, &person, &BusinessId::first()).await?;
        let owner = person.clone();
        engine
            .store
            .write(async move |tx: &mut Tx| admit(tx, &owner, Role::Owner, "first_owner_created").await)
            .await?;
        self.start_session(person, &Browser { business: Some(BusinessId::first()), ..browser.clone() }, "sign_in").await
    }

    /// Adds someone with no invitation, as the demo does its owner. One who is known keeps their password.
    pub async fn add_person(&self, business_id: &BusinessId, new: NewUser, role: Role) -> Result<()> {
        let (engine, hash) = (self.business(business_id).await?, self.registry.hash_new_password(&new.password).await?);
        let mut tx = self.registry.directory.write().await?;
        let known = tx.person_with_email(&new.email.to_lowercase()).await?;
        let is_host = role == Role::Owner && !tx.has_host().await?;
        let person = known.unwrap_or_else(|| Person { is_host, ..new_person(&new.email, &new.name, hash) });
        list(tx, &person, business_id).await?;
        engine.store.write(async move |tx: &mut Tx| admit(tx, &person, role, "join").await).await
    }

    async fn invitation(&self, token: &str) -> Result<(Engine, Invited)> {
        let engine = self.business_of(token, dead_invitation).await?;
        let (mut db, snapshot) = engine.store.read_briefly_with_snapshot().await?;
        let invitation = db.invitation(&digest(token), self.real_now()).await?.ok_or_else(dead_invitation)?;
        drop(db);
        let is_known = self.registry.directory.read().await?.person_with_email(&invitation.email).await?.is_some();
        Ok((engine, Invited { invitation, business_name: snapshot.business.name, is_known }))
    }

    pub async fn invited(&self, token: &str) -> Result<Invited> {
        Ok(self.invitation(token).await?.1)
    }

    /// Accepts an invitation. Someone who is known has to show their password: the link alone never sets one, or the
    /// owner who made it could get into their other businesses.
    pub async fn join(&self, join: Join, browser: &Browser) -> Result<Session> {
        let (engine, Invited { invitation, is_known, .. }) = self.invitation(&join.token).await?;
        let person = if is_known {
            let person = self.check_password(&invitation.email, &join.password, browser).await?;
            person.ok_or_else(|| Error::invalid_field("password", "is not the one that you sign in with"))?
        } else {
            let name = join.name.ok_or_else(|| Error::invalid_field("name", "is required"))?;
            new_person(&invitation.email, &name, self.registry.hash_new_password(&join.password).await?)
        };
        let (business_id, mut tx) = (BusinessId::of_credential(&join.token), self.registry.directory.write().await?);
        let person = match tx.person_with_email(&person.email).await? {
            Some(known) if known.password_hash != person.password_hash => return Err(dead_invitation().into()),
            known => known.unwrap_or(person),
        };
        list(tx, &person, &business_id).await?;
        let (joiner, token_hash) = (person.clone(), digest(&join.token));
        let accept = async move |tx: &mut Tx| {
            let now = tx.real_now();
            let role = tx.invitation(&token_hash, now).await?.ok_or_else(dead_invitation)?.role;
            admit(tx, &joiner, role, "join").await
        };
        engine.store.write(accept).await?;
        self.after_password(person, &Browser { business: Some(business_id), ..browser.clone() }).await
    }
}

fn forbidden(message: &str) -> Refusal {
    Error::new(ErrorCode::Forbidden, message).into()
}

fn already_set_up() -> Refusal {
    forbidden("SettleMate has its first owner, so this link has done its work. Sign in, or ask an owner to invite you.")
}
