//! Encrypts the secrets of connections, under a key that is never in the database.

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, XNonce};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const NONCE_BYTES: usize = 24;

#[derive(Clone)]
pub struct Vault(XChaCha20Poly1305);

/// A secret as the database has it: a random nonce and the ciphertext, in hex.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Encrypted(String);

impl From<String> for Encrypted {
    fn from(hex: String) -> Self {
        Self(hex)
    }
}

impl From<Encrypted> for String {
    fn from(Encrypted(hex): Encrypted) -> Self {
        hex
    }
}

impl Vault {
    /// `key` is random text, so a plain hash is enough to size it.
    pub fn new(key: &SecretString) -> Self {
        Self(XChaCha20Poly1305::new(&Sha256::digest(key.expose_secret())))
    }

    pub(crate) fn encrypt(&self, secret: &str) -> Option<Encrypted> {
        let nonce: [u8; NONCE_BYTES] = rand::random();
        let ciphertext = self.0.encrypt(&XNonce::from(nonce), secret.as_bytes()).ok()?;
        Some(Encrypted(hex::encode([nonce.as_slice(), &ciphertext].concat())))
    }

    /// `None` if it was encrypted under another key.
    pub(crate) fn decrypt(&self, Encrypted(text): &Encrypted) -> Option<SecretString> {
        let bytes = hex::decode(text).ok()?;
        let (nonce, ciphertext) = bytes.split_first_chunk::<NONCE_BYTES>()?;
        String::from_utf8(self.0.decrypt(&XNonce::from(*nonce), ciphertext).ok()?).ok().map(Into::into)
    }
}
