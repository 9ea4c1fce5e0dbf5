//! Times, as instants.

use jiff::civil::{self, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::{SignedDuration, Timestamp};

const EPOCH: DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);

/// An instant. Unlike a [`Timestamp`] it reaches the end of 9999-12-31, which billing systems use for "never".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
pub struct Moment {
    seconds: i64,
    nanoseconds: i32,
}

impl Moment {
    /// Reads ISO 8601. No offset means UTC, and a date alone means the start of that day.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_or(text, Time::MIN)
    }

    /// Like [`parse`](Self::parse), but a date alone lasts to the end of that day.
    pub fn parse_deadline(text: &str) -> Option<Self> {
        Self::parse_or(text, Time::MAX)
    }

    fn parse_or(text: &str, time_of_day: Time) -> Option<Self> {
        let pieces = Pieces::parse(text.trim()).ok()?;
        let offset = match pieces.to_numeric_offset() {
            Some(offset) => offset.seconds(),
            // A named zone with no offset is not UTC, and working it out would need the zone database.
            None if pieces.time_zone_annotation().is_some() => return None,
            None => 0,
        };
        let local = pieces.date().to_datetime(pieces.time().unwrap_or(time_of_day));
        Some(Self::after_epoch(local.duration_since(EPOCH) - SignedDuration::from_secs(offset.into())))
    }

    fn after_epoch(duration: SignedDuration) -> Self {
        Self { seconds: duration.as_secs(), nanoseconds: duration.subsec_nanos() }
    }
}

impl From<Timestamp> for Moment {
    fn from(timestamp: Timestamp) -> Self {
        Self::after_epoch(timestamp.as_duration())
    }
}
