//! Phone numbers, as ElevenLabs and Twilio take them.

/// Whether a number is in E.164 form, such as `+61491570156`.
pub fn is_international(number: &str) -> bool {
    let digits = number.strip_prefix('+').unwrap_or_default();
    (8..=15).contains(&digits.len()) && !digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit())
}
