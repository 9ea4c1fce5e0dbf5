//! Australian dollars, as whole cents.

use std::borrow::Cow;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// An amount of money. It serialises as an integer and displays as `$1,234.50`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cents(pub i64);

impl Cents {
    pub const ZERO: Self = Self(0);
    /// The largest invoice or payment: $20 million, which fits Pinch's 32-bit amounts.
    pub const MAX: Self = Self(2_000_000_000);
    /// The largest limit or total: the largest whole number that JavaScript keeps exactly.
    pub const MAX_TOTAL: Self = Self((1 << 53) - 1);

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// This amount, or zero if it is negative.
    pub fn or_zero(self) -> Self {
        self.max(Self::ZERO)
    }

    /// Takes up to `most` out of this amount, and returns what it took, which is never negative.
    pub fn take(&mut self, most: Self) -> Self {
        let taken = most.min(*self).or_zero();
        *self -= taken;
        taken
    }

    /// Reads dollars as an Australian types them: `1234.5`, `$1,234.50`, `.50`. No sign, and no part of a cent.
    pub fn from_dollars(text: &str) -> Option<Self> {
        let text = text.trim();
        let text = text.strip_prefix('$').unwrap_or(text).trim_start();
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let mut groups = whole.split(',');
        let leading = groups.next()?;
        let well_grouped = !whole.contains(',')
            || ((1..=3).contains(&leading.len()) && !leading.starts_with('0') && groups.all(|group| group.len() == 3));
        let whole = whole.replace(',', "");
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        let only_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if !(well_grouped && has_digits && only_digits && fraction.len() <= 2) {
            return None;
        }
        format!("{whole}{fraction:0<2}").parse().ok().map(Self)
    }

    /// Formats as `1234.50`, for a form field or a spreadsheet cell.
    pub fn plain(self) -> String {
        self.to_string().replace(['$', ','], "")
    }
}

impl JsonSchema for Cents {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Cents".into()
    }

    /// An amount that comes in is above zero. One that goes out may be anything.
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        if generator.contract().is_serialize() {
            return json_schema!({ "type": "integer", "format": "int64", "description": "Australian cents." });
        }
        json_schema!({
            "type": "integer", "format": "cents", "minimum": 1, "maximum": Self::MAX, "examples": [15050],
            "description": "Australian cents: 15050 is $150.50.",
        })
    }
}

impl fmt::Display for Cents {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let cents = self.0.unsigned_abs();
        formatter.pad(&format!("{sign}${}.{:02}", grouped(cents / 100), cents % 100))
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

impl Add for Cents {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cents {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Cents {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl AddAssign for Cents {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Cents {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Cents {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn displays_dollars() {
        for (cents, text) in [(0, "$0.00"), (5, "$0.05"), (123_450, "$1,234.50"), (-100_000_000, "-$1,000,000.00")] {
            assert_eq!(Cents(cents).to_string(), text);
        }
    }

    #[test]
    fn reads_dollars_as_people_type_them() {
        for (text, cents) in [("570", 57_000), (" $1,234.5 ", 123_450), ("$.05", 5), ("12.", 1_200)] {
            assert_eq!(Cents::from_dollars(text), Some(Cents(cents)), "{text}");
        }
    }

    #[test]
    fn refuses_what_might_be_another_amount() {
        for text in ["", "$", ".", "1,50", "0,500", "1.234", "-5", "+5", "1e3", "12 50", "99999999999999999999"] {
            assert_eq!(Cents::from_dollars(text), None, "{text}");
        }
    }
}
