//! From bytes to text, and the tidying that every cell gets.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use settlemate_domain::sensitive::mask_bank_details;
use unicode_normalization::UnicodeNormalization;

use crate::ImportError;

const MAX_SHOWN_CHARS: usize = 60;
const SAVE_AS_CSV: &str = "Open it in a spreadsheet, save it as XLSX or CSV UTF-8, and import that.";

/// How other kinds of file start, what they are, and what to do.
const OTHER_FORMATS: [(&[u8], &str, &str); 3] = [
    (b"\xD0\xCF\x11\xE0", "an older Excel workbook, or one with a password", SAVE_AS_CSV),
    (b"%PDF-", "a PDF", "Export the invoices from your accounting system as CSV."),
    (b"\x1F\x8B", "compressed", "Unpack it, and import the CSV inside."),
];

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ImportError> {
    if let Some((_, kind, advice)) = OTHER_FORMATS.iter().find(|(start, ..)| bytes.starts_with(start)) {
        return Err(ImportError::WrongKind(format!("This file is {kind}. {advice}")));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // ASCII tells the detector nothing, and it is slow.
    let pieces = if bytes.is_ascii() { &[][..] } else { bytes }.split_inclusive(|&byte| byte == b',' || byte == b'\n');
    for piece in pieces.filter(|piece| !piece.is_ascii()) {
        detector.feed(piece, false);
    }
    detector.feed(&[], true);
    let (text, _, is_damaged) = detector.guess(Some(b"au"), Utf8Detection::Allow).decode(bytes);
    if is_damaged || text.contains('\0') {
        return Err(ImportError::WrongKind(format!("This file is not plain text, or is damaged. {SAVE_AS_CSV}")));
    }
    Ok(text)
}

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

fn unwrap_text(cell: &str) -> &str {
    let in_quotes = cell.strip_prefix('=').unwrap_or(cell).strip_circumfix('"', '"');
    let after_apostrophe = || {
        let is_guarded = |first: char| first.is_ascii_digit() || matches!(first, '+' | '-');
        cell.strip_prefix('\'').filter(|rest| rest.starts_with(is_guarded))
    };
    in_quotes.filter(|inner| !inner.contains('"')).or_else(after_apostrophe).unwrap_or(cell)
}

/// Zero-width and direction marks would make two customers of one name.
fn is_invisible(character: char) -> bool {
    (character.is_control() && !character.is_whitespace())
        || matches!(character, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}')
        || matches!(character, '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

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
