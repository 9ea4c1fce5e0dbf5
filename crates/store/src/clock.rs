//! The time, both real and as the business has it.

use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use parking_lot::RwLock;

/// The source of real time. A simulated business adds its own offset, which the database keeps so that every
/// process agrees on it.
#[derive(Clone)]
pub struct Clock {
    source: Arc<dyn Fn() -> Timestamp + Send + Sync>,
    /// The offset and the zone that this process last read.
    latest: Arc<RwLock<(i64, TimeZone)>>,
}

impl Clock {
    pub fn new(source: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        Self { source: Arc::new(source), latest: Arc::new(RwLock::new((0, TimeZone::UTC))) }
    }

    pub fn system() -> Self {
        Self::new(Timestamp::now)
    }

    /// A clock for another business, with the same real time.
    pub fn another(&self) -> Self {
        Self { source: self.source.clone(), latest: Arc::new(RwLock::new((0, TimeZone::UTC))) }
    }

    /// Real time, to the millisecond that the database keeps.
    pub fn real(&self) -> Timestamp {
        let now = (self.source)();
        Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
    }

    /// The business's time. A decision takes it from its own transaction instead.
    pub fn now(&self) -> Timestamp {
        self.with_offset(self.latest.read().0)
    }

    /// The date of [`Self::now`] in the business's zone.
    pub fn today(&self) -> Date {
        let now = self.now();
        self.latest.read().1.to_datetime(now).date()
    }

    pub(crate) fn with_offset(&self, offset_ms: i64) -> Timestamp {
        let real = self.real();
        real.checked_add(SignedDuration::from_millis(offset_ms)).unwrap_or(real)
    }

    pub(crate) fn remember(&self, offset_ms: i64, zone: &TimeZone) {
        *self.latest.write() = (offset_ms, zone.clone());
    }
}
