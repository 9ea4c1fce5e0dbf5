//! Pinch writes a day in three ways, and one of them looks like the day before.

use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, time};
use jiff::tz::{Offset, TimeZone};
use serde::de::{Error as _, IntoDeserializer};
use serde::{Deserialize, Deserializer};

/// A date from Pinch. `day` gives the day that it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PinchDate {
    Instant(Timestamp),
    /// A bare date, a zoneless time that is local to the merchant, or their midnight written in UTC.
    Local(Date),
}

impl PinchDate {
    /// The day in the merchant's zone.
    pub fn day(&self, zone: &TimeZone) -> Date {
        match *self {
            Self::Instant(instant) => zone.to_datetime(instant).date(),
            Self::Local(date) => date,
        }
    }
}

impl FromStr for PinchDate {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Ok(instant) = text.parse::<Timestamp>() else { return text.parse().map(Self::Local) };
        // The merchant's zone at Pinch need not be the business's here, but every midnight from Auckland to Perth is
        // a quarter hour in this part of the day before.
        let (utc, midnights) = (Offset::UTC.to_datetime(instant), time(11, 0, 0, 0)..=time(16, 0, 0, 0));
        let is_midnight = midnights.contains(&utc.time()) && instant.as_nanosecond() % (15 * 60 * 1_000_000_000) == 0;
        Ok(if is_midnight { Self::Local(utc.date().tomorrow()?) } else { Self::Instant(instant) })
    }
}

impl<'de> Deserialize<'de> for PinchDate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// An event's date is in UTC, though it does not say so.
pub(super) fn utc<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
    let text = String::deserialize(deserializer)?;
    text.parse().or_else(|_| Offset::UTC.to_timestamp(text.parse::<DateTime>()?)).map_err(D::Error::custom)
}

pub(super) fn optional_utc<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Timestamp>, D::Error> {
    super::de::text(deserializer)?.map(|text| utc(text.into_deserializer())).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_the_merchants_day() {
        let sydney = TimeZone::posix("AEST-10AEDT,M10.1.0,M4.1.0/3").unwrap();
        for (text, day) in [
            ("2027-05-04T14:00:00Z", "2027-05-05"),
            ("2027-03-04T13:00:00.0000000Z", "2027-03-05"),
            ("2027-05-04T16:00:00Z", "2027-05-05"),
            ("2027-05-04T12:00:00Z", "2027-05-05"),
            ("2027-05-04T13:59:59.9999999Z", "2027-05-04"),
            ("2027-05-04T23:00:00", "2027-05-04"),
            ("2027-05-04", "2027-05-04"),
        ] {
            assert_eq!(text.parse::<PinchDate>().unwrap().day(&sydney).to_string(), day, "{text}");
        }
        assert!("04/05/2027".parse::<PinchDate>().is_err());
    }
}
