//! Clients for the outside services.

pub mod elevenlabs;
pub mod http;
pub mod mail;
pub mod pinch;
mod signature;
pub mod sms;

/// Whether a phone number is in E.164 form, such as `+61491570156`.
fn is_international(number: &str) -> bool {
    let digits = number.strip_prefix('+').unwrap_or_default();
    (8..=15).contains(&digits.len()) && !digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit())
}
