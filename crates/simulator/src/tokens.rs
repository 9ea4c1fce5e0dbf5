//! Access tokens. They age in real time, so moving the clock expires none, and a restart forgets them.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rand::distr::{Alphanumeric, SampleString};

pub const TOKEN_LIFE: Duration = Duration::from_hours(1);

#[derive(Default)]
pub struct Tokens {
    issued_at: HashMap<String, Instant>,
    pub issued: u64,
}

impl Tokens {
    pub fn issue(&mut self) -> String {
        self.issued_at.retain(|_, at| at.elapsed() < TOKEN_LIFE);
        let token = Alphanumeric.sample_string(&mut rand::rng(), 40);
        self.issued_at.insert(token.clone(), Instant::now());
        self.issued += 1;
        token
    }

    pub fn accepts(&self, token: &str) -> bool {
        self.issued_at.get(token).is_some_and(|at| at.elapsed() < TOKEN_LIFE)
    }

    pub fn revoke_all(&mut self) {
        self.issued_at.clear();
    }
}
