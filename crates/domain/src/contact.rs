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

fn without_punctuation(number: &str) -> String {
    number.replace([' ', '-', '(', ')', '.'], "")
}

fn after_country_code(number: &str) -> Option<&str> {
    number.strip_prefix("+61").or_else(|| number.strip_prefix("61"))
}

/// An Australian phone number in its ten-digit national form, which is how Pinch wants it.
pub fn phone(text: &str) -> Option<String> {
    let compact = without_punctuation(text);
    let number = match after_country_code(&compact) {
        Some(rest) => rest.strip_prefix('0').unwrap_or(rest),
        None => compact.strip_prefix('0')?,
    };
    let is_valid = number.len() == 9
        && number.bytes().all(|byte| byte.is_ascii_digit())
        && number.starts_with(['2', '3', '4', '7', '8']);
    is_valid.then(|| format!("0{number}"))
}

/// A number that a business can be rung on: any that [`phone`] reads, or a 13, 1300 or 1800 number.
pub fn business_phone(text: &str) -> Option<String> {
    let compact = without_punctuation(text);
    let number = after_country_code(&compact).unwrap_or(&compact);
    let is_long = number.starts_with("1300") || number.starts_with("1800");
    let has_right_length = if is_long { number.len() == 10 } else { number.starts_with("13") && number.len() == 6 };
    let is_valid = has_right_length && number.bytes().all(|byte| byte.is_ascii_digit());
    is_valid.then(|| number.to_owned()).or_else(|| phone(text))
}

/// Whether a number from [`phone`] or [`business_phone`] can be sent a text message.
pub fn is_mobile(number: &str) -> bool {
    number.starts_with("04")
}

/// A number from [`phone`] or [`business_phone`] in the E.164 form that a dialler wants.
pub fn international(number: &str) -> String {
    format!("+61{}", number.strip_prefix('0').unwrap_or(number))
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
    fn only_a_business_has_a_13_1300_or_1800_number() {
        for (text, dialled) in
            [("1300 975 707", "+611300975707"), ("+61 1800-160-401", "+611800160401"), ("13 20 00", "+61132000")]
        {
            assert_eq!(business_phone(text).as_deref().map(international).as_deref(), Some(dialled), "{text}");
            assert_eq!(phone(text), None, "{text}");
        }
        assert_eq!(business_phone("(02) 5550 1234").as_deref().map(international).as_deref(), Some("+61255501234"));
        for text in ["1300 97", "1300 975 7070", "1900 654 321", "18 00 00", "13 20 0x", "13 20 000"] {
            assert_eq!(business_phone(text), None, "{text}");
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
