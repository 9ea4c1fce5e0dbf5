//! Argon2id, off the async threads.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use settlemate_domain::user::{LONGEST_PASSWORD, SHORTEST_PASSWORD};
use settlemate_domain::{Error, ErrorCode};

use crate::{Engine, Result};

/// Each hash takes 19 MB and a core, so a flood of sign-ins waits its turn.
pub(crate) const CONCURRENT_HASHES: usize = 1;

fn failed() -> Error {
    Error::new(ErrorCode::InternalError, "The password could not be checked.")
}

impl Engine {
    async fn hashing<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _turn = self.inner.password_hashers.acquire().await.map_err(|_| failed())?;
        Ok(tokio::task::spawn_blocking(work).await.map_err(|_| failed())?)
    }

    /// Hashes the password in `field`, or says why it will not do.
    pub(super) async fn hash_new_password(&self, field: &str, password: &str) -> Result<String> {
        if !(SHORTEST_PASSWORD..=LONGEST_PASSWORD).contains(&password.chars().count()) {
            let problem = format!("must be {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters");
            return Err(Error::invalid_field(field, problem).into());
        }
        let password = password.to_owned();
        let hash = self.hashing(move || Argon2::default().hash_password(password.as_bytes())).await?;
        Ok(hash.map_err(|_| failed())?.to_string())
    }

    /// Takes as long without a hash as with one, so that timing does not tell which addresses have accounts.
    pub(super) async fn is_password(&self, password: &str, hash: Option<String>) -> Result<bool> {
        let password = password.to_owned();
        self.hashing(move || match hash.as_deref().map(PasswordHash::new) {
            Some(Ok(hash)) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
            _ => {
                drop(std::hint::black_box(Argon2::default().hash_password(password.as_bytes())));
                false
            }
        })
        .await
    }
}
