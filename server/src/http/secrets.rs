//! Reading a request's bearer key, and comparing secrets in constant time.

use axum::http::{HeaderMap, header};
use secrecy::{ExposeSecret, SecretString};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

pub(super) fn is_secret(secret: Option<&SecretString>, shown: Option<&str>) -> bool {
    // Hashing first keeps the secret's length out of the time that the comparison takes.
    secret
        .zip(shown)
        .is_some_and(|(secret, shown)| Sha256::digest(secret.expose_secret()).ct_eq(&Sha256::digest(shown)).into())
}

pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, key) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}
