//! Hashing and checking passwords with Argon2id, off the async threads.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use settlemate_domain::user::{LONGEST_PASSWORD, SHORTEST_PASSWORD};
use settlemate_domain::{Error, ErrorCode};

use super::Registry;
use crate::Result;

fn failed() -> Error {
    Error::new(ErrorCode::InternalError, "The password could not be checked.")
}

impl Registry {
    /// Hashes a new password, or refuses one that is too short or too long.
    pub(super) async fn hash_new_password(&self, password: &str) -> Result<String> {
        if !(SHORTEST_PASSWORD..=LONGEST_PASSWORD).contains(&password.chars().count()) {
            let problem = format!("must be {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters");
            return Err(Error::invalid_field("password", problem).into());
        }
        let password = password.to_owned();
        let hash = self.hashing.turn().await.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        Ok(hash.map_err(|_| failed())?.to_string())
    }

    /// Whether the password matches. It takes as long with no hash, so that timing does not reveal who has an account.
    pub(super) async fn is_password(&self, password: &str, hash: Option<String>) -> Result<bool> {
        let (password, turn) = (password.to_owned(), self.hashing.turn().await);
        turn.run(move || match hash.as_deref().map(PasswordHash::new) {
            Some(Ok(hash)) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
            _ => {
                drop(std::hint::black_box(Argon2::default().hash_password(password.as_bytes())));
                false
            }
        })
        .await
    }
}
