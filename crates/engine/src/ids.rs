//! Ids and secrets.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::Value;
use sha2::{Digest, Sha256};

static LATEST_TICK: AtomicU64 = AtomicU64::new(0);

/// An id that sorts after every earlier one from this process, which keeps indexes compact and lists in order.
pub(crate) fn new_id<Id: From<String>>(prefix: &str) -> Id {
    let now = jiff::Timestamp::now().as_microsecond().unsigned_abs();
    LATEST_TICK.fetch_max(now, Ordering::Relaxed);
    let tick = LATEST_TICK.fetch_add(1, Ordering::Relaxed);
    format!("{prefix}_{tick:013x}{:08x}", rand::random::<u32>()).into()
}

pub(crate) fn new_invoice_number() -> String {
    format!("SM-{:08X}", rand::random::<u32>())
}

pub(crate) const SECRET_DIGITS: usize = 48;

/// 192 random bits, as text.
pub fn new_secret(prefix: &str) -> String {
    format!("{prefix}{}", hex::encode(rand::random::<[u8; SECRET_DIGITS / 2]>()))
}

/// The SHA-256 of `text`, in hex. A plain hash is enough for a random secret: there is nothing to guess.
pub(crate) fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// Makes stable ids for rows that have none. Equal rows are numbered in order, so a list gives the same ids each time
/// that it is read.
#[derive(Default)]
pub(crate) struct Fingerprints(HashMap<String, u32>);

impl Fingerprints {
    pub(crate) fn of(&mut self, row: &Value) -> String {
        let identity = row.to_string();
        let turn = self.0.entry(identity.clone()).and_modify(|turn| *turn += 1).or_default();
        digest(&format!("{identity}{turn}"))
    }
}
