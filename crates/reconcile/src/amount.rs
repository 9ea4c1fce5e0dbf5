//! Exact decimal amounts in any asset. They are parsed and printed by hand, for speed.

use core::fmt::NumBuffer;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Text, normalise};

const PLACES: u32 = 18;
const ONE: u64 = 10u64.pow(PLACES);
const CENT: u64 = ONE / 100;
const WHOLE_DIGITS: u32 = 20;
/// What a sum in a saved report may have.
const WHOLE_DIGITS_OF_A_SUM: u32 = 38;

/// An amount that is not negative, to 18 places.
///
/// The parts are kept apart because four of the largest amounts would overflow one 128-bit count of wei.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(8))]
pub struct Amount {
    whole: u128,
    fraction: u64,
}

/// Why text is not an [`Amount`]. The message follows the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AmountError {
    #[error("is not a number. Write it like 1234.50, with no comma or currency sign")]
    NotANumber,
    #[error("is negative")]
    Negative,
    #[error("has more than {PLACES} decimal places")]
    TooFine,
    #[error("has more than {WHOLE_DIGITS} whole digits. Write amounts in whole units, such as ETH rather than wei")]
    TooLarge,
}

impl Amount {
    pub const ZERO: Self = Self { whole: 0, fraction: 0 };

    /// `None` if `cents` is negative.
    pub fn from_cents(cents: i64) -> Option<Self> {
        let cents = u64::try_from(cents).ok()?;
        Some(Self { whole: u128::from(cents / 100), fraction: cents % 100 * CENT })
    }

    /// `None` if it holds part of a cent, or is too large.
    pub fn to_cents(self) -> Option<i64> {
        let cents = self.whole.checked_mul(100)?.checked_add(u128::from(self.fraction / CENT))?;
        i64::try_from(cents).ok().filter(|_| self.fraction.is_multiple_of(CENT))
    }

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// How far this is above `other`, or zero.
    pub fn above(self, other: Self) -> Self {
        if self <= other {
            return Self::ZERO;
        }
        let borrow = self.fraction < other.fraction;
        Self {
            whole: self.whole - other.whole - u128::from(borrow),
            fraction: self.fraction + u64::from(borrow) * ONE - other.fraction,
        }
    }

    pub(crate) fn to_whole(self) -> Option<u128> {
        (self.fraction == 0).then_some(self.whole)
    }

    /// Passes the amount's text to `write` in pieces, with no exponent and no trailing zeros.
    pub(crate) fn write_plain(self, mut write: impl FnMut(&str)) {
        // Nearly every amount fits in 64 bits, which are much quicker to divide.
        match u64::try_from(self.whole) {
            Ok(whole) => write(whole.format_into(&mut NumBuffer::new())),
            Err(_) => write(self.whole.format_into(&mut NumBuffer::new())),
        }
        if self.fraction > 0 {
            let mut digits = NumBuffer::new();
            // The leading 1 keeps the zeros that follow the point.
            let places = (ONE + self.fraction).format_into(&mut digits);
            let end = places.bytes().rposition(|digit| digit != b'0').unwrap_or_default();
            write(".");
            write(places.get(1..=end).unwrap_or_default());
        }
    }

    /// Bytes for a stored hash, so they must be the same on every machine and in every version.
    pub(crate) fn to_bytes(self) -> [u8; 24] {
        let mut bytes = [0; 24];
        let (whole, fraction) = bytes.split_at_mut(16);
        whole.copy_from_slice(&{ self.whole }.to_le_bytes());
        fraction.copy_from_slice(&self.fraction.to_le_bytes());
        bytes
    }

    /// As people write money: `49.90`, `49.00` and `0.015`.
    pub(crate) fn as_money(self) -> String {
        let plain = self.to_string();
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        format!("{whole}.{fraction:0<2}")
    }

    fn plain(self) -> Text {
        let mut text = Text::default();
        self.write_plain(|piece| text.push_str(piece));
        text
    }

    fn parse(text: &str, whole_digits: u32) -> Result<Self, AmountError> {
        let (is_negative, unsigned) = split_sign(normalise::trim(text).as_bytes());
        let (whole, rest) = split_digits(unsigned);
        let (places, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), split_digits);
        if let (1..=19, Some(missing), [], false) =
            (whole.len(), (PLACES as usize).checked_sub(places.len()), rest, is_negative)
        {
            // The usual amount, whose parts each fit in 64 bits.
            let number =
                |digits: &[u8]| digits.iter().fold(0, |number: u64, digit| number * 10 + u64::from(digit - b'0'));
            return Ok(Self { whole: number(whole).into(), fraction: number(places) * 10u64.pow(missing as u32) });
        }
        let exponent = match rest {
            _ if whole.is_empty() && places.is_empty() => return Err(AmountError::NotANumber),
            [] => 0,
            [b'e' | b'E', exponent @ ..] => parse_exponent(exponent)?,
            _ => return Err(AmountError::NotANumber),
        };
        if is_negative && whole.iter().chain(places).any(|&digit| digit != b'0') {
            return Err(AmountError::Negative);
        }
        let mut amount = Self::ZERO;
        let mut power = exponent.saturating_add_unsigned(whole.len() as u64);
        for digit in whole.iter().chain(places).map(|digit| digit - b'0') {
            power -= 1;
            match power {
                _ if digit == 0 => {}
                _ if power >= i64::from(whole_digits) => return Err(AmountError::TooLarge),
                0.. => amount.whole += u128::from(digit) * power_of_ten(power).ok_or(AmountError::TooLarge)?,
                _ => {
                    let unit = power_of_ten(power + i64::from(PLACES)).ok_or(AmountError::TooFine)?;
                    amount.fraction += u64::from(digit) * unit as u64;
                }
            }
        }
        Ok(amount)
    }
}

fn power_of_ten(power: i64) -> Option<u128> {
    10u128.checked_pow(power.try_into().ok()?)
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// An exponent too long to hold is cut to one that is still out of range for every digit but zero.
fn parse_exponent(text: &[u8]) -> Result<i64, AmountError> {
    let (is_negative, unsigned) = split_sign(text);
    let (digits @ [_, ..], []) = split_digits(unsigned) else { return Err(AmountError::NotANumber) };
    let size = digits.iter().fold(0, |size: i64, digit| (size * 10 + i64::from(digit - b'0')).min(1 << 48));
    Ok(if is_negative { -size } else { size })
}

impl FromStr for Amount {
    type Err = AmountError;

    fn from_str(text: &str) -> Result<Self, AmountError> {
        Self::parse(text, WHOLE_DIGITS)
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let fraction = self.fraction + other.fraction;
        let carry = fraction >= ONE;
        Self { whole: self.whole + other.whole + u128::from(carry), fraction: fraction - u64::from(carry) * ONE }
    }
}

impl AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.plain())
    }
}

impl fmt::Debug for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.plain())
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&Text::deserialize(deserializer)?, WHOLE_DIGITS_OF_A_SUM)
            .map_err(|bad| de::Error::custom(format_args!("an amount {bad}")))
    }
}
