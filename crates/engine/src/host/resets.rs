//! Changing a password: with the old one, by a link in an e-mail, or by a command.

use jiff::SignedDuration;
use settlemate_connectors::mail::{Email as Letter, Mailer};
use settlemate_domain::connection::Service;
use settlemate_domain::input::{Email, Password};
use settlemate_domain::json::object;
use settlemate_domain::{Error, ErrorCode, Refusal, input};
use settlemate_store::Tx;
use settlemate_store::directory::{DirectoryTx, Person, TokenKind};

use super::authenticator::forget_second_factor;
use super::sessions::{Browser, Session, SignedIn};
use super::{Host, Registry};
use crate::attempt::{Access, Attempt};
use crate::chasing::Mail;
use crate::connections::Saved;
use crate::ids::{digest, new_id};
use crate::ledger::present;
use crate::throttle::Throttle;
use crate::{Actor, Result};

const LINK_LASTS: SignedDuration = SignedDuration::from_hours(1);
const REQUESTS: Throttle = Throttle {
    most: 3,
    window: SignedDuration::from_hours(1),
    refusal: "That address has asked three times this hour. Look in its spam folder, or try again later.",
};

input! {
    pub struct ChangePassword {
        pub current_password: Password,
        pub password: Password,
    }

    pub struct AskForReset {
        pub email: Email,
    }

    pub struct ResetPassword {
        pub token: Password,
        pub password: Password,
    }
}

fn dead_link() -> Refusal {
    Error::new(ErrorCode::Forbidden, "This link has expired or been used. Ask for another from the sign-in page.")
        .into()
}

/// Sets a password, ends every session and link that the person has, and lifts any lock-out.
pub(super) async fn set_password(tx: &mut DirectoryTx, person: &Person, password_hash: String) -> Result<Person> {
    let person = Person { password_hash, ..present(tx.person(&person.id).await?)? };
    tx.save_person(&person).await?;
    let ended = [TokenKind::Session, TokenKind::HalfSession, TokenKind::KnownBrowser, TokenKind::PasswordReset];
    tx.remove_tokens_of(&person.id, &ended).await?;
    tx.forget_attempts(&digest(&person.email)).await?;
    Ok(person)
}

impl Host {
    /// Ends all of their sessions, and starts a new one for the browser that asked.
    pub async fn change_password(&self, me: &SignedIn, change: ChangePassword, browser: &Browser) -> Result<Session> {
        let person = self.check_own_password(me, &change.current_password, browser).await?;
        let hash = self.registry.hash_new_password(&change.password).await?;
        let mut tx = self.write_if_unchanged(&person).await?;
        let person = set_password(&mut tx, &person, hash).await?;
        tx.commit().await?;
        self.start_session(person, browser, "change_password").await
    }

    /// E-mails a link that sets a new password. The answer, and the time that it takes, are the same whether or not
    /// anyone has that address.
    pub async fn ask_for_reset(&self, AskForReset { email }: AskForReset) -> Result<()> {
        let (host, email) = (self.clone(), email.to_lowercase());
        self.check_sign_in_rate()?;
        REQUESTS.count_in(&self.registry.directory, &digest(&format!("reset {email}")), self.real_now()).await?;
        self.tasks.spawn(async move {
            if let Err(error) = host.send_reset(&email).await {
                tracing::warn!(%error, "a password reset was not sent");
            }
        });
        Ok(())
    }

    async fn send_reset(&self, email: &str) -> Result<()> {
        let Some(person) = self.registry.directory.read().await?.person_with_email(email).await? else { return Ok(()) };
        let mailer = self.mailer_for(&person).await?.ok_or_else(|| Error::conflict("No mail server may carry it."))?;
        let mut tx = self.registry.directory.write().await?;
        let token = self.issue(&mut tx, TokenKind::PasswordReset, Some((&person, "")), LINK_LASTS).await?;
        tx.commit().await?;
        let letter = Letter {
            id: new_id("reset"),
            to: person.email,
            from_name: Some("SettleMate".to_owned()),
            subject: "Choose a new SettleMate password".to_owned(),
            text: format!(
                "Someone asked to reset your SettleMate password. This link works once, for an hour:\n\n\
                 {}reset?token={token}\n\nIf it was not you, do nothing. Your password stays as it is.\n",
                self.hosting.public_url
            ),
            ..Letter::default()
        };
        Ok(mailer.send(&letter).await.map_err(|error| Error::new(ErrorCode::NetworkError, error.to_string()))?)
    }

    /// Whoever runs a mail server can read the link. So one business's never carries the way in to another, unless the
    /// person connected it themselves.
    async fn mailer_for(&self, person: &Person) -> Result<Option<Mailer>> {
        if let Some(Mail::Smtp(mailer)) = &self.hosting.servers_own.read().services.mail {
            return Ok(Some(mailer.clone()));
        }
        let businesses = self.registry.directory.read().await?.businesses_of(&person.id).await?;
        for id in &businesses {
            let Ok(engine) = self.business(id).await else { continue };
            let saved_by = Saved::load(&mut engine.store.read_briefly().await?, Service::Mail).await?.saved_by;
            let is_trusted = saved_by.as_ref() == Some(&person.email) || (businesses.len() == 1 && !person.is_host);
            if let Some(Mail::Smtp(mailer)) = engine.services().mail.filter(|_| is_trusted) {
                return Ok(Some(mailer));
            }
        }
        Ok(None)
    }

    pub async fn check_reset_link(&self, token: &str) -> Result<()> {
        self.holder_of(TokenKind::PasswordReset, Some(token)).await?.map(drop).ok_or_else(dead_link)
    }

    /// Sets the password and signs in. An authenticator's code is still needed.
    pub async fn reset_password(&self, reset: ResetPassword, browser: &Browser) -> Result<Session> {
        self.check_reset_link(&reset.token).await?;
        let hash = self.registry.hash_new_password(&reset.password).await?;
        let mut tx = self.registry.directory.write().await?;
        let person = tx.holder_of(TokenKind::PasswordReset, &digest(&reset.token), self.real_now()).await?;
        let person = set_password(&mut tx, &person.ok_or_else(dead_link)?, hash).await?;
        tx.commit().await?;
        self.enter(person.clone(), browser.business.as_ref()).await?.audit("reset_password").await?;
        self.after_password(person, browser).await
    }
}

impl Registry {
    async fn person_for_command(&self, email: &str) -> anyhow::Result<Person> {
        // Books that no server has opened since an upgrade or a restore have people whom the directory has yet to list.
        for listing in self.listings().await?.iter().filter(|it| it.books.is_none() || it.identity.is_none()) {
            self.open_for_command(listing).await?.shut_down().await;
        }
        let person = self.directory.read().await?.person_with_email(&email.trim().to_lowercase()).await?;
        Ok(person.ok_or_else(|| Refusal::from(Error::not_found("user")))?)
    }

    /// Notes a command's change to a person in the audit log of each of their businesses.
    async fn audit_for(&self, person: &Person, action: &'static str) -> anyhow::Result<()> {
        let theirs = self.directory.read().await?.businesses_of(&person.id).await?;
        let params = object(serde_json::json!({ "email": person.email }));
        let attempt = Attempt::with_params(&Actor::CommandLine, Access::Owner(action), params);
        for listing in self.listings().await?.iter().filter(|listing| theirs.contains(&listing.id)) {
            let engine = self.open_for_command(listing).await?;
            let noted = attempt.commit(&engine.store, (), async |_: &mut Tx, _: &mut Attempt, (): &()| Ok(())).await;
            engine.shut_down().await;
            noted?;
        }
        Ok(())
    }

    /// Sets a password without the old one. Returns the person's address.
    pub async fn reset_password(&self, email: &str, password: &str, forgets_factor: bool) -> anyhow::Result<String> {
        let (person, hash) = (self.person_for_command(email).await?, self.hash_new_password(password).await?);
        self.audit_for(&person, "admin_reset_password").await?;
        let mut tx = self.directory.write().await?;
        let changed = set_password(&mut tx, &person, hash).await?;
        if forgets_factor {
            forget_second_factor(&mut tx, changed).await?;
        }
        Ok(tx.commit().await.map(|()| person.email)?)
    }

    /// Lets someone add businesses, or stops them.
    pub async fn set_host(&self, email: &str, is_host: bool) -> anyhow::Result<()> {
        let id = self.person_for_command(email).await?.id;
        let mut tx = self.directory.write().await?;
        let person = present(tx.person(&id).await?)?;
        tx.save_person(&Person { is_host, ..person }).await?;
        Ok(tx.commit().await?)
    }
}
