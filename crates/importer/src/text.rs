//! Text from a file, as a keyword or for a message.

use settlemate_domain::sensitive::mask_bank_details;
pub use settlemate_tables::clean;

const MAX_SHOWN_CHARS: usize = 60;

/// A column name or a keyword with its case, spacing and punctuation gone.
pub fn key(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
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

/// Text from the file, made fit for a message.
pub fn shown(text: &str) -> String {
    masked_and_cut(&clean(text), MAX_SHOWN_CHARS)
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shown(text))
}
