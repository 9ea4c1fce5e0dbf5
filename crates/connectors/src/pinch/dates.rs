//! Pinch writes a day in three ways, and one of them looks like the day before.

use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::{Offset, TimeZone};
use serde::de::{Error as _, IntoDeserializer};
use serde::{Deserialize, Deserializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PinchDate {
    /// A true instant, or a local midnight written in UTC.
    Instant(Timestamp),
    /// A bare date, or a zoneless time that is local to the merchant.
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
        text.parse().map(Self::Instant).or_else(|_| text.parse().map(Self::Local))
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
    super::reply::text(deserializer)?.map(|text| utc(text.into_deserializer())).transpose()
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
            ("2027-05-04T13:59:59.9999999Z", "2027-05-04"),
            ("2027-05-04T23:00:00", "2027-05-04"),
            ("2027-05-04", "2027-05-04"),
        ] {
            assert_eq!(text.parse::<PinchDate>().unwrap().day(&sydney).to_string(), day, "{text}");
        }
        assert!("04/05/2027".parse::<PinchDate>().is_err());
    }
}
