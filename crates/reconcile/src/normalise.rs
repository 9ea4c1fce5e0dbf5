//! Gives each asset, status and hash one spelling, so that they can be compared.

/// A string that needs no allocation up to 24 bytes, which most ids are within. It derefs to `str`.
pub type Text = compact_str::CompactString;

/// What totals are filed under when neither the invoice nor the receipt states an asset.
pub const UNSPECIFIED_ASSET: &str = "UNSPECIFIED";

const SETTLED: [&str; 7] = ["settled", "confirmed", "success", "succeeded", "completed", "paid", "transferred"];
const DELIVERED: [&str; 5] = ["delivered", "completed", "success", "succeeded", "ok"];

/// `str::trim`, but quick when there is nothing to trim.
#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim(),
    }
}

#[inline]
pub fn non_blank(text: &str) -> Option<&str> {
    Some(text).filter(|text| !trim(text).is_empty())
}

/// In upper case.
pub fn asset(text: &str) -> Option<Text> {
    let text = non_blank(trim(text))?;
    let is_upper = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_lowercase());
    Some(if is_upper { text.into() } else { text.to_uppercase().into() })
}

pub fn is_settled(status: &str) -> bool {
    non_blank(status).is_none() || is_among(status, &SETTLED)
}

pub fn is_delivered(status: &str) -> bool {
    is_among(status, &DELIVERED)
}

fn is_among(status: &str, words: &[&str]) -> bool {
    let status = trim(status);
    words.iter().any(|word| word.eq_ignore_ascii_case(status))
}

/// Hex loses its `0x` and its capitals. In any other alphabet, case tells hashes apart.
pub fn hash(text: &str) -> Option<Text> {
    let text = non_blank(trim(text))?;
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    // `fold` has no early exit, so it compiles to vector instructions.
    if digits.is_empty() || !digits.bytes().fold(true, |is_hex, byte| is_hex & byte.is_ascii_hexdigit()) {
        return Some(text.into());
    }
    let mut hash = Text::new(digits);
    hash.make_ascii_lowercase();
    Some(hash)
}
