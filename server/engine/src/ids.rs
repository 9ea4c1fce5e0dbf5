//! Ids and secrets.

use std::sync::atomic::{AtomicU64, Ordering};

use sha2::{Digest, Sha256};

static LATEST_TICK: AtomicU64 = AtomicU64::new(0);

/// An id that sorts after every earlier one from this process, which keeps indexes compact and lists in order.
pub(crate) fn new_id(prefix: &str) -> String {
    let now = jiff::Timestamp::now().as_microsecond().unsigned_abs();
    LATEST_TICK.fetch_max(now, Ordering::Relaxed);
    let tick = LATEST_TICK.fetch_add(1, Ordering::Relaxed);
    format!("{prefix}_{tick:013x}{:08x}", rand::random::<u32>())
}

pub(crate) fn new_invoice_number() -> String {
    format!("SM-{:08X}", rand::random::<u32>())
}

pub(crate) const SECRET_DIGITS: usize = 48;

/// 192 random bits, as text.
pub fn new_secret(prefix: &str) -> String {
    format!("{prefix}{}", hex::encode(rand::random::<[u8; SECRET_DIGITS / 2]>()))
}

/// A plain hash is enough for a random secret: there is nothing to guess.
pub(crate) fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}
