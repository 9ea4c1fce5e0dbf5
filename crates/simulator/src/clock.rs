//! A clock that runs at real speed from wherever it was put, and only forwards.

use std::time::Instant;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub struct Clock {
    set_to: Timestamp,
    set_at: Instant,
}

/// A saved clock. It has the real time too, so that the clock runs on while the simulator is stopped.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Reading {
    simulated: Timestamp,
    real: Timestamp,
}

impl Default for Clock {
    fn default() -> Self {
        Self::starting_at(Timestamp::now())
    }
}

impl Clock {
    pub fn starting_at(instant: Timestamp) -> Self {
        Self { set_to: instant, set_at: Instant::now() }
    }

    pub fn resuming(saved: Reading) -> Self {
        let stopped_for = Timestamp::now().duration_since(saved.real).max(jiff::SignedDuration::ZERO);
        Self::starting_at(saved.simulated.checked_add(stopped_for).unwrap_or(Timestamp::MAX))
    }

    pub fn now(&self) -> Timestamp {
        self.set_to.checked_add(self.set_at.elapsed()).unwrap_or(Timestamp::MAX)
    }

    pub fn advance_to(&mut self, instant: Timestamp) {
        if instant > self.now() {
            *self = Self::starting_at(instant);
        }
    }

    pub fn reading(&self) -> Reading {
        Reading { simulated: self.now(), real: Timestamp::now() }
    }
}
