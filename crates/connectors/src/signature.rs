//! Checks a webhook's `t=<seconds>,<version>=<hex>` header: an HMAC-SHA256 of `t`, a dot and the raw body.

use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use secrecy::{ExposeSecret, SecretString};
use sha2::Sha256;

pub struct Scheme {
    pub version: &'static str,
    /// How far `t` may be from now, either way.
    pub tolerance_seconds: u64,
}

impl Scheme {
    /// In constant time. Any one tag of this version may match.
    pub fn verify(&self, secret: &SecretString, header: &str, body: &[u8], now: Timestamp) -> bool {
        let values = |name: &'static str| {
            header.split(',').filter_map(move |part| part.trim().strip_prefix(name)?.strip_prefix('='))
        };
        let Some(signed_at) = values("t").next() else { return false };
        let is_recent =
            signed_at.parse().is_ok_and(|second: i64| second.abs_diff(now.as_second()) <= self.tolerance_seconds);
        let key = secret.expose_secret();
        // Anyone can sign with an empty key.
        if !is_recent || key.is_empty() {
            return false;
        }
        let Ok(mac) = Hmac::<Sha256>::new_from_slice(key.as_bytes()) else { return false };
        let mac = mac.chain_update(signed_at).chain_update(".").chain_update(body);
        values(self.version).filter_map(|tag| hex::decode(tag).ok()).any(|tag| mac.clone().verify_slice(&tag).is_ok())
    }
}
