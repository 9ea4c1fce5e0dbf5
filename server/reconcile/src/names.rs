//! One spelling for each asset, network, status and hash.

/// A string that needs no allocation up to 24 bytes, which most ids are within. It derefs to `str`.
pub type Text = compact_str::CompactString;

/// What totals are filed under when neither the invoice nor the receipt states an asset.
pub const UNSPECIFIED_ASSET: &str = "UNSPECIFIED";

const SETTLED: [&str; 7] = ["settled", "confirmed", "success", "succeeded", "completed", "paid", "transferred"];
const DELIVERED: [&str; 5] = ["delivered", "completed", "success", "succeeded", "ok"];

/// `None` for text that says nothing.
pub fn stated(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.trim().is_empty())
}

pub fn asset(text: &str) -> Option<Text> {
    stated(text).map(|text| Text::from_str_to_uppercase(text.trim()))
}

pub fn network(text: &str) -> Option<Text> {
    let name = Text::from_str_to_lowercase(stated(text)?.trim());
    Some(match name.strip_prefix("eip155:") {
        Some("1") => "ethereum".into(),
        Some("10") => "optimism".into(),
        Some("137") => "polygon".into(),
        Some("8453") => "base".into(),
        Some("42161") => "arbitrum".into(),
        Some("84532") => "base-sepolia".into(),
        _ => name,
    })
}

pub fn is_settled(status: &str) -> bool {
    stated(status).is_none() || is_among(status, &SETTLED)
}

pub fn is_delivered(status: &str) -> bool {
    is_among(status, &DELIVERED)
}

fn is_among(status: &str, words: &[&str]) -> bool {
    let status = status.trim();
    words.iter().any(|word| word.eq_ignore_ascii_case(status))
}

/// Hex loses its `0x` and its capitals. In any other alphabet, case tells hashes apart.
pub fn hash(text: &str) -> Option<Text> {
    let text = stated(text)?.trim();
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    // `fold` has no early exit, so it compiles to vector instructions.
    if digits.is_empty() || !digits.bytes().fold(true, |is_hex, byte| is_hex & byte.is_ascii_hexdigit()) {
        return Some(text.into());
    }
    let mut hash = Text::new(digits);
    hash.make_ascii_lowercase();
    Some(hash)
}
