//! Parses ISO 8601 times into instants.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

/// An instant, held as the time in UTC. Unlike a [`Timestamp`] it reaches the end of 9999-12-31, which billing systems
/// use for "never".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UtcTime(DateTime);

impl UtcTime {
    /// Reads ISO 8601. No offset means UTC, and a date alone means the start of that day.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_or(text, Time::MIN)
    }

    /// Like [`parse`](Self::parse), but a date alone lasts to the end of that day.
    pub fn parse_deadline(text: &str) -> Option<Self> {
        Self::parse_or(text, Time::MAX)
    }

    /// Bytes for a stored hash, so they must be the same on every machine and in every version.
    pub(crate) fn to_bytes(self) -> [u8; 16] {
        self.0.duration_since(DateTime::ZERO).as_nanos().to_le_bytes()
    }

    fn parse_or(text: &str, time_of_day: Time) -> Option<Self> {
        let parse_any_form =
            || parse_with_jiff(text.trim(), time_of_day).or_else(|| parse_rare_form(text.trim(), time_of_day));
        parse_utc_seconds(text).or_else(parse_any_form).map(Self)
    }
}

/// A quick path for the usual spelling, `2026-07-31T17:00:00Z`.
fn parse_utc_seconds(text: &str) -> Option<DateTime> {
    let &[c1, c2, y1, y2, b'-', m1, m2, b'-', d1, d2, b'T', h1, h2, b':', n1, n2, b':', s1, s2, b'Z'] = text.as_bytes()
    else {
        return None;
    };
    if ![c1, c2, y1, y2, m1, m2, d1, d2, h1, h2, n1, n2, s1, s2].iter().all(u8::is_ascii_digit) {
        return None;
    }
    let pair = |tens: u8, ones: u8| ((tens & 15) * 10 + (ones & 15)).cast_signed();
    let year = i16::from(pair(c1, c2)) * 100 + i16::from(pair(y1, y2));
    DateTime::new(year, pair(m1, m2), pair(d1, d2), pair(h1, h2), pair(n1, n2), pair(s1, s2), 0).ok()
}

fn parse_with_jiff(text: &str, time_of_day: Time) -> Option<DateTime> {
    let pieces = Pieces::parse(text).ok()?;
    let offset = match pieces.to_numeric_offset() {
        Some(offset) => offset.seconds(),
        // A named zone with no offset is not UTC, and working it out would need the zone database.
        None if pieces.time_zone_annotation().is_some() => return None,
        None => 0,
    };
    let local = pieces.date().to_datetime(pieces.time().unwrap_or(time_of_day));
    Some(local.saturating_sub(SignedDuration::from_secs(offset.into())))
}

/// The forms of ISO 8601 that jiff does not read: week and ordinal dates, `24:00`, and more than nine places. Also a
/// date with an offset, and the ` UTC` or ` +1000` that databases put after a time.
fn parse_rare_form(text: &str, time_of_day: Time) -> Option<DateTime> {
    if let Some((date, zone)) =
        text.split_at_checked("2026-07-31".len()).filter(|(_, zone)| zone.starts_with(['Z', '+', '-']))
    {
        return parse_with_jiff(&format!("{date}T{time_of_day}{zone}"), time_of_day);
    }
    let (date, time) = text.split_once(['T', 't', ' ']).unwrap_or((text, ""));
    let date = match date.as_bytes() {
        [_, _, _, _, b'-', b'W', _, _, b'-', _] => Date::strptime("%G-W%V-%u", date).ok()?,
        [_, _, _, _, b'-', b'0'..=b'3', _, b'0'..=b'9'] => Date::strptime("%Y-%j", date).ok()?,
        _ => date.parse().ok()?,
    };
    if time.is_empty() {
        return parse_with_jiff(&date.to_string(), time_of_day);
    }
    let (clock, zone) =
        time.split_at(time.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(time.len()));
    let zone = if zone == " UTC" { "Z" } else { zone.trim_start() };
    let (date, clock) = match clock.strip_prefix("24") {
        Some(rest) if !rest.contains(|c: char| ('1'..='9').contains(&c)) => (date.tomorrow().ok()?, "00:00"),
        _ => (date, clock.get(.."00:00:00.000000000".len()).unwrap_or(clock)),
    };
    parse_with_jiff(&format!("{date}T{clock}{zone}"), time_of_day)
}

impl From<Timestamp> for UtcTime {
    fn from(timestamp: Timestamp) -> Self {
        Self(Offset::UTC.to_datetime(timestamp))
    }
}
