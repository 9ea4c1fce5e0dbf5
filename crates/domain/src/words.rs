//! Enums that are spelled the same way on the wire, in the database and in logs, and help with writing sentences.

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

/// Declares an enum whose variants are written in `snake_case` wherever they are text.
#[macro_export]
macro_rules! words {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        $visibility enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $crate::json::schemars::JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut $crate::json::schemars::SchemaGenerator) -> $crate::json::schemars::Schema {
                $crate::json::schemars::json_schema!({ "type": "string", "enum": Self::WORDS })
            }
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub const WORDS: &'static [&'static str] = <Self as strum::VariantNames>::VARIANTS;

            pub fn as_str(self) -> &'static str {
                self.into()
            }
        }
    };
}

/// A count with its noun: `1 invoice`, `2 invoices`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count: u64 = count.try_into().unwrap_or_default();
    let digits = crate::money::grouped(count);
    if count == 1 { format!("1 {noun}") } else { format!("{digits} {noun}s") }
}

/// Puts text on one line: invisible characters go, and each run of whitespace or control characters becomes a space.
pub fn one_line(text: &str) -> String {
    let text = text.replace(is_invisible, "");
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ")
}

/// Whether a character does not show, like a zero-width space or a tag character. These can hide digits from a mask or
/// words from a person.
pub fn is_invisible(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}
