//! Prepares text from a file for matching, or for showing to the owner.

use settlemate_domain::sensitive::mask_bank_details;
use settlemate_tables::clean;

const MAX_EXCERPT_CHARS: usize = 60;

/// A column name or a keyword with its case, spacing and punctuation gone.
pub fn key(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// True of empty text too.
pub fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_longer_than(text: &str, characters: usize) -> bool {
    text.len() > characters && text.chars().count() > characters
}

/// Masks before cutting, because the word that gives a bank number away may come after it.
pub fn masked_and_cut(text: &str, characters: usize) -> String {
    cut(mask_bank_details(text), characters)
}

pub fn cut(text: String, characters: usize) -> String {
    if is_longer_than(&text, characters) { text.chars().take(characters - 1).chain(['…']).collect() } else { text }
}

/// Text from the file as a message shows it: cleaned, masked and cut short.
pub fn excerpt(text: &str) -> String {
    masked_and_cut(&clean(text), MAX_EXCERPT_CHARS)
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}
