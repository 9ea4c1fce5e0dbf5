//! The second factor: codes from an authenticator app (RFC 6238), and recovery codes for when the phone is lost.

use jiff::Timestamp;
use qrcode::QrCode;
use qrcode::render::svg;
use secrecy::ExposeSecret;
use settlemate_domain::input::Password;
use settlemate_domain::{Error, ErrorCode, Refusal, input};
use settlemate_store::directory::{DirectoryTx, Person, Token, TokenKind};
use totp_rs::{Builder, Secret, Totp};

use super::Host;
use super::sessions::{Browser, Session, SignedIn, TRIES, stranger};
use crate::ids::digest;
use crate::ledger::present;
use crate::{Actor, Engine, Result};

const RECOVERY_CODES: usize = 10;

input! {
    pub struct ShowCode {
        /// Six digits from the authenticator, or a recovery code.
        pub code: Password,
    }

    pub struct ShowPassword {
        pub current_password: Password,
    }

    pub struct ShowBoth {
        pub current_password: Password,
        pub code: Password,
    }
}

/// What an authenticator app needs, to be scanned or typed.
pub struct Pairing {
    pub secret: String,
    pub link: String,
    pub qr_svg: String,
}

/// A code without the spaces, hyphens and capitals that people type.
fn plain(code: &str) -> String {
    code.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

fn recovery_hash(person: &Person, code: &str) -> String {
    digest(&format!("{} {}", person.id, plain(code)))
}

fn wrong_code() -> Refusal {
    Error::invalid_field("code", "is not right, or has been used. Wait for the next one").into()
}

impl Engine {
    /// Real money is turned on only by an owner who is signed in and has a second factor. An admin key or a command
    /// will not do: it could have been left in a script from the sandbox.
    pub(crate) async fn check_second_factor(&self, actor: &Actor) -> Result<()> {
        let forbidden = || Error::new(ErrorCode::Forbidden, "Only an owner who is signed in can do that.");
        let email = &actor.user().ok_or_else(forbidden)?.email;
        let person = self.hosted()?.directory.read().await?.person_with_email(email).await?;
        let message =
            "Add an authenticator app first, under Settings, Your sign-in. Real money needs more than a password.";
        person.is_some_and(|person| person.has_second_factor()).ok_or_else(|| Error::conflict(message).into())
    }
}

impl Host {
    fn generator(&self, person: &Person) -> Result<Option<Totp>> {
        let Some(secret) = person.authenticator.clone() else { return Ok(None) };
        let secret = present(Secret::try_from_base32(self.hosting.decrypt(&secret.into())?.expose_secret()).ok())?;
        let builder = Builder::new().with_secret(secret).with_issuer(Some("SettleMate"));
        present(builder.with_account_name(person.email.replace(':', "")).build().ok()).map(Some)
    }

    /// Uses up a code of either kind, and returns the person with a transaction that holds that change. A wrong one
    /// counts as a try.
    async fn spend_code(&self, person: &Person, code: &str) -> Result<(Person, DirectoryTx)> {
        let now = self.real_now();
        TRIES.count_in(&self.registry.directory, &person.id, now).await?;
        let mut tx = self.write_if_unchanged(person).await?;
        let (mut person, hash) = (present(tx.person(&person.id).await?)?, recovery_hash(person, code));
        if tx.is_token(TokenKind::RecoveryCode, &hash, now).await? {
            tx.remove_token(&hash).await?;
        } else {
            let generator = self.generator(&person)?.ok_or_else(wrong_code)?;
            let step = generator.check(&plain(code), now.as_second().unsigned_abs()).map(u64::cast_signed);
            person.code_step = Some(step.filter(|step| Some(*step) > person.code_step).ok_or_else(wrong_code)?);
            tx.save_person(&person).await?;
        }
        tx.forget_attempts(&person.id).await?;
        Ok((person, tx))
    }

    pub async fn check_half_session(&self, browser: &Browser) -> Result<()> {
        self.holder_of(TokenKind::HalfSession, browser.session.as_deref()).await?.map(drop).ok_or_else(stranger)
    }

    /// The second step of signing in.
    pub async fn finish_signing_in(&self, ShowCode { code }: ShowCode, browser: &Browser) -> Result<Session> {
        let person = self.holder_of(TokenKind::HalfSession, browser.session.as_deref()).await?.ok_or_else(stranger)?;
        let (person, mut tx) = self.spend_code(&person, &code).await?;
        tx.remove_tokens_of(&person.id, &[TokenKind::HalfSession]).await?;
        tx.commit().await?;
        self.start_session(person, browser, "sign_in").await
    }

    pub(super) async fn check_own_password(&self, me: &SignedIn, password: &str, browser: &Browser) -> Result<Person> {
        let person = self.check_password(&me.person.email, password, browser).await?;
        person.ok_or_else(|| Error::invalid_field("currentPassword", "is not right").into())
    }

    /// Makes a secret to pair an app with. It counts for nothing until [`Host::confirm_authenticator`].
    pub async fn begin_authenticator(&self, me: &SignedIn, shown: ShowPassword, browser: &Browser) -> Result<()> {
        let person = self.check_own_password(me, &shown.current_password, browser).await?;
        let secret = self.hosting.encrypt(&Secret::new_stack(rand::random()).to_base32())?;
        let mut tx = self.write_if_unchanged(&person).await?;
        let person = tx.person(&person.id).await?.filter(|person| !person.has_second_factor());
        let person = person.ok_or_else(|| Error::conflict("You have an authenticator already. Remove that first."))?;
        tx.save_person(&Person { authenticator: Some(secret.into()), ..person }).await?;
        Ok(tx.commit().await?)
    }

    /// What to pair an app with, if they have begun to and not finished.
    pub fn pairing(&self, me: &SignedIn) -> Option<Pairing> {
        let generator = self.generator(&me.person).ok().flatten().filter(|_| !me.has_second_factor())?;
        let link = generator.to_url().ok()?;
        let qr_svg = QrCode::new(&link).ok()?.render::<svg::Color>().build();
        Some(Pairing { secret: generator.secret().to_base32(), link, qr_svg })
    }

    /// Puts the authenticator in force, and ends their other sessions. Returns their recovery codes.
    pub async fn confirm_authenticator(
        &self,
        me: &SignedIn,
        shown: ShowCode,
        browser: &Browser,
    ) -> Result<Vec<String>> {
        if me.has_second_factor() {
            return Err(Error::conflict("Your authenticator is in force already.").into());
        }
        let (person, tx) = self.spend_code(&me.person, &shown.code).await?;
        let codes = self.save_recovery_codes(tx, &person).await?;
        me.audit("add_authenticator").await?;
        self.end_sessions(me, browser, None).await.map(|()| codes)
    }

    pub async fn new_recovery_codes(&self, me: &SignedIn, shown: ShowBoth, browser: &Browser) -> Result<Vec<String>> {
        let (person, tx) = self.check_both(me, &shown, browser).await?;
        let codes = self.save_recovery_codes(tx, &person).await?;
        me.audit("new_recovery_codes").await.map(|()| codes)
    }

    pub async fn remove_authenticator(&self, me: &SignedIn, shown: ShowBoth, browser: &Browser) -> Result<()> {
        let (person, mut tx) = self.check_both(me, &shown, browser).await?;
        forget_second_factor(&mut tx, person).await?;
        tx.commit().await?;
        me.audit("remove_authenticator").await
    }

    pub async fn recovery_codes_left(&self, me: &SignedIn) -> Result<usize> {
        let mut db = self.registry.directory.read().await?;
        Ok(db.tokens_of(&me.person.id, TokenKind::RecoveryCode, self.real_now()).await?.len())
    }

    async fn check_both(&self, me: &SignedIn, shown: &ShowBoth, browser: &Browser) -> Result<(Person, DirectoryTx)> {
        me.has_second_factor().ok_or_else(|| Error::conflict("You have no authenticator."))?;
        self.spend_code(&self.check_own_password(me, &shown.current_password, browser).await?, &shown.code).await
    }

    async fn save_recovery_codes(&self, mut tx: DirectoryTx, person: &Person) -> Result<Vec<String>> {
        let new_code = |_| rand::random::<[u16; 4]>().map(|group| format!("{group:04x}")).join("-");
        let codes: Vec<String> = (0..RECOVERY_CODES).map(new_code).collect();
        tx.remove_tokens_of(&person.id, &[TokenKind::RecoveryCode]).await?;
        for code in &codes {
            let token = Token {
                token_hash: recovery_hash(person, code),
                kind: TokenKind::RecoveryCode,
                person_id: Some(person.id.clone()),
                device: String::new(),
                created_at: self.real_now(),
                expires_at: Timestamp::MAX - jiff::SignedDuration::from_secs(1),
            };
            tx.add_token(&token).await?;
        }
        Ok(tx.commit().await.map(|()| codes)?)
    }
}

pub(super) async fn forget_second_factor(tx: &mut DirectoryTx, person: Person) -> Result<()> {
    tx.remove_tokens_of(&person.id, &[TokenKind::RecoveryCode, TokenKind::HalfSession]).await?;
    Ok(tx.save_person(&Person { authenticator: None, code_step: None, ..person }).await?)
}
