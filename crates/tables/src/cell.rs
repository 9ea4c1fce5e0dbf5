//! Normalises the text of a cell.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// A cell without control characters, odd spacing, or the wrapping that makes a spreadsheet keep it as text.
/// Accents are composed, so that a name is the same from a Mac as from Windows.
pub fn clean(cell: &str) -> Cow<'_, str> {
    if cell.is_empty() {
        return Cow::Borrowed(cell);
    }
    let (cell, mut before) = (unwrap_text(cell.trim()), '\0');
    let is_plain = |character: char| {
        let follows_a_space = std::mem::replace(&mut before, character) == ' ';
        matches!(character, '!'..='~' | 'À'..='ž' | '’') || (character == ' ' && !follows_a_space)
    };
    // Nearly every cell is plain Latin text already, and needs no copy.
    if cell.chars().all(is_plain) {
        return Cow::Borrowed(cell.trim());
    }
    let visible: String = cell.chars().filter(|&character| !is_invisible(character)).nfc().collect();
    Cow::Owned(visible.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Strips the `="…"` or leading `'` that stops a spreadsheet from reading a cell as a number.
fn unwrap_text(cell: &str) -> &str {
    let in_quotes = cell.strip_prefix('=').unwrap_or(cell).strip_circumfix('"', '"');
    let after_apostrophe = || {
        let is_numeric = |first: char| first.is_ascii_digit() || matches!(first, '+' | '-');
        cell.strip_prefix('\'').filter(|rest| rest.starts_with(is_numeric))
    };
    in_quotes.filter(|inner| !inner.contains('"')).or_else(after_apostrophe).unwrap_or(cell)
}

/// Zero-width and direction marks would make two customers of one name.
fn is_invisible(character: char) -> bool {
    (character.is_control() && !character.is_whitespace())
        || matches!(character, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}')
        || matches!(character, '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
