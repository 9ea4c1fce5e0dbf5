//! The kinds of text that an input can hold. A plain `String` is an id or a key, which is kept exactly.

use std::borrow::Cow;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

macro_rules! kinds_of_text {
    ($($(#[$meta:meta])* $name:ident $(<$most:ident>)? { $($keywords:tt)+ })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Default, Serialize, Deserialize)]
        pub struct $name $(<const $most: usize>)? (pub String);

        impl $(<const $most: usize>)? JsonSchema for $name $(<$most>)? {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", $("maxLength": $most,)? $($keywords)+ })
            }
        }

        impl $(<const $most: usize>)? Deref for $name $(<$most>)? {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl $(<const $most: usize>)? From<$name $(<$most>)?> for String {
            fn from(text: $name $(<$most>)?) -> Self {
                text.0
            }
        }
    )+};
}

kinds_of_text! {
    /// One line of at most `MOST` characters. Bank details in it are masked.
    Text<MOST> { "format": "line" }
    /// One line in a customer's or an agent's own words. Every long number in it is masked, whatever it is called.
    Note<MOST> { "format": "note" }
    /// Several lines. The audit log gets none of it.
    Prose<MOST> { "format": "prose" }
    /// The name on a bank account. Pinch gets it whole; the audit log gets its digits masked.
    AccountName { "format": "account-name", "maxLength": 100, "description": "The name on the account." }
    /// An answer to the identity check, or anything else that is checked like an id but never audited.
    Answer { "format": "answer" }
    /// Kept exactly as typed, and never audited.
    Password { "format": "password" }
    Cursor { "format": "cursor", "description": "The nextCursor of the page before." }
    Slug {
        "format": "slug", "pattern": "^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$", "examples": ["collector"],
        "description": "Up to 64 letters, digits, dots, hyphens or underscores."
    }
    Email { "format": "email", "description": "An e-mail address.", "examples": ["accounts@example.com"] }
    Phone { "format": "phone", "description": "An Australian phone number.", "examples": ["0491 570 156"] }
    BusinessPhone {
        "format": "business-phone", "examples": ["1300 975 707"],
        "description": "An Australian phone number, which may be a 13, 1300 or 1800 number."
    }
    /// A phone number that the audit log gets masked.
    NumberToDial { "format": "number-to-dial", "description": "An Australian phone number.", "examples": ["0491 570 156"] }
    /// The schema of a `State`, which may also be given by its full name.
    StateName { "format": "state", "enum": <crate::contact::State as strum::VariantNames>::VARIANTS }
    Postcode { "format": "postcode", "pattern": "^[0-9]{4}$", "examples": ["2000"] }
    Abn { "format": "abn", "description": "Eleven digits.", "examples": ["51 824 753 556"] }
    DebitUserId { "format": "debit-user-id", "description": "Six digits.", "examples": ["000000"] }
    /// The schema of a `BankNumber` that is a BSB.
    Bsb { "format": "bsb", "pattern": "^[0-9]{3}-?[0-9]{3}$", "description": "Six digits, like 062-000.", "examples": ["062-000"] }
    /// The schema of a `BankNumber` that is an account's.
    AccountNumber {
        "format": "account-number", "pattern": "^[0-9]{3,9}$", "examples": ["12345678"],
        "description": "Three to nine digits, with any leading zeros."
    }
}

/// The schema of a word from a list that has no type of its own.
pub fn one_of(words: &[&str]) -> Schema {
    json_schema!({ "type": "string", "enum": words })
}
