//! A customer's contact details, read as people type them.

use email_address::{EmailAddress, Options};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

/// An Australian state or territory.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
    JsonSchema,
)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum State {
    Act,
    Nsw,
    Nt,
    Qld,
    Sa,
    Tas,
    Vic,
    Wa,
}

impl State {
    pub fn full_name(self) -> &'static str {
        match self {
            Self::Act => "Australian Capital Territory",
            Self::Nsw => "New South Wales",
            Self::Nt => "Northern Territory",
            Self::Qld => "Queensland",
            Self::Sa => "South Australia",
            Self::Tas => "Tasmania",
            Self::Vic => "Victoria",
            Self::Wa => "Western Australia",
        }
    }

    /// Reads an abbreviation or a full name, in any case.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().replace('.', "");
        let by_name =
            || <Self as VariantArray>::VARIANTS.iter().find(|state| state.full_name().eq_ignore_ascii_case(&text));
        text.parse().ok().or_else(|| by_name().copied())
    }
}

/// The trimmed e-mail address, if it is valid.
pub fn email(text: &str) -> Option<String> {
    let options = Options::default().with_required_tld().without_display_text().without_domain_literal();
    EmailAddress::parse_with_options(text.trim(), options).ok().map(String::from)
}

/// An Australian phone number in its ten-digit national form, which is how Pinch wants it.
pub fn phone(text: &str) -> Option<String> {
    let compact = text.replace([' ', '-', '(', ')', '.'], "");
    let international = compact.strip_prefix("+61").or_else(|| compact.strip_prefix("61"));
    let number = match international {
        Some(rest) => rest.strip_prefix('0').unwrap_or(rest),
        None => compact.strip_prefix('0')?,
    };
    let is_valid = number.len() == 9
        && number.bytes().all(|byte| byte.is_ascii_digit())
        && number.starts_with(['2', '3', '4', '7', '8']);
    is_valid.then(|| format!("0{number}"))
}

/// A number from [`phone`] in the E.164 form that a dialler wants.
pub fn international(number: &str) -> String {
    number.replacen('0', "+61", 1)
}

/// Reads a four-digit postcode. A spreadsheet drops the Northern Territory's leading zero, so `800` is `0800`.
pub fn postcode(text: &str) -> Option<String> {
    let text = text.trim();
    let is_valid = text.bytes().all(|byte| byte.is_ascii_digit())
        && (text.len() == 4 || (text.len() == 3 && text.starts_with(['8', '9'])));
    is_valid.then(|| format!("{text:0>4}"))
}

/// A name with its case and spacing evened out, for matching and sorting.
pub fn name_key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<&str>>().join(" ").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phone_numbers_are_read_as_people_type_them() {
        for text in ["0400000001", "0400 000 001", "+61 400 000 001", "+61 (0)400-000-001", "61400000001"] {
            assert_eq!(phone(text).as_deref(), Some("0400000001"), "{text}");
        }
        for text in ["", "400000001", "0000000000", "+1 202 555 0100", "04000000012"] {
            assert_eq!(phone(text), None, "{text}");
        }
    }

    #[test]
    fn states_postcodes_and_emails_are_checked() {
        assert_eq!((State::read("n.s.w."), State::read("victoria")), (Some(State::Nsw), Some(State::Vic)));
        assert_eq!((postcode("800").as_deref(), postcode("200"), postcode("2ooo")), (Some("0800"), None, None));
        assert_eq!(
            (email(" a@example.com").as_deref(), email("a@b"), email("a b")),
            (Some("a@example.com"), None, None)
        );
    }
}
