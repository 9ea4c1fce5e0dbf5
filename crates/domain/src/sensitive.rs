//! Keeps bank numbers out of everything that is stored, logged or returned.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

const VISIBLE_DIGITS: usize = 3;
const MAX_NAME_CHARS: usize = 64;
/// Fewer digits than this would be shown whole anyway.
const SHORTEST_MASKED_RUN: usize = 4;
const SHORTEST_SPOKEN_RUN: usize = 5;
/// The fewest digits in a card's number, or a BSB with its account. Phone numbers and ABNs are shorter.
const SHORTEST_CARD_RUN: usize = 12;

/// A BSB or an account number. It is masked when it is printed or serialised.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct BankNumber(String);

impl BankNumber {
    pub fn new(digits: impl Into<String>) -> Self {
        Self(digits.into())
    }

    /// The whole number, for the request to Pinch and nothing else.
    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn masked(&self) -> String {
        mask(&self.0)
    }
}

impl Serialize for BankNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.masked())
    }
}

impl fmt::Debug for BankNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.masked())
    }
}

/// `12345678` becomes `•••••678`.
pub fn mask(number: &str) -> String {
    let hidden = number.chars().count().saturating_sub(VISIBLE_DIGITS).max(1);
    number.chars().enumerate().map(|(index, character)| if index < hidden { '•' } else { character }).collect()
}

/// Masks every run of digits that is long enough to be a bank number. One space or hyphen does not end a run.
pub fn mask_digit_runs(text: &str) -> String {
    mask_runs_of(text, SHORTEST_MASKED_RUN)
}

/// The start of a name that a caller has made up, safe to repeat.
pub fn masked_name(name: &str) -> String {
    mask_digit_runs(&crate::words::one_line(&name.chars().take(MAX_NAME_CHARS).collect::<String>()))
}

/// Takes long numbers out of what was said on a call, whether they were written down as digits or as words. Years
/// and amounts are short enough to stay.
pub fn mask_spoken_numbers(text: &str) -> String {
    const DIGIT_WORDS: [&str; 13] =
        ["zero", "oh", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "double", "triple"];
    let digits_in = |word: &str| -> usize {
        let parts = word.split(|character: char| !character.is_alphanumeric()).filter(|part| !part.is_empty());
        let digits = |part: &str| match part.bytes().all(|byte| byte.is_ascii_digit()) {
            true => Some(part.len()),
            false => DIGIT_WORDS.iter().any(|digit| digit.eq_ignore_ascii_case(part)).then_some(1),
        };
        if word.starts_with('$') { 0 } else { parts.map(digits).sum::<Option<usize>>().unwrap_or_default() }
    };
    let words: Vec<&str> = text.split_whitespace().collect();
    let runs = words.chunk_by(|before, after| digits_in(before) > 0 && digits_in(after) > 0);
    let is_long = |run: &[&str]| run.iter().map(|word| digits_in(word)).sum::<usize>() >= SHORTEST_SPOKEN_RUN;
    let kept: Vec<String> = runs.map(|run| if is_long(run) { "[number]".to_owned() } else { run.join(" ") }).collect();
    mask_runs_of(&kept.join(" "), SHORTEST_SPOKEN_RUN)
}

fn mask_runs_of(text: &str, shortest: usize) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let digits: Vec<usize> = (0..characters.len()).filter(|&at| is_at(&characters, at, |it| it.is_numeric())).collect();
    let continues = |&before: &usize, &after: &usize| {
        after == before + 1 || (after == before + 2 && is_at(&characters, before + 1, |c| matches!(c, ' ' | '-')))
    };
    let hidden: Vec<usize> = digits
        .chunk_by(continues)
        .filter(|run| run.len() >= shortest)
        .flat_map(|run| run.iter().take(run.len() - VISIBLE_DIGITS).copied())
        .collect();
    for at in hidden {
        if let Some(character) = characters.get_mut(at) {
            *character = '•';
        }
    }
    characters.into_iter().collect()
}

/// Masks the numbers in free text that speaks of a bank account, and in other text only those as long as a
/// card's, because invoice and job numbers look just like an account's.
pub fn mask_bank_details(text: &str) -> String {
    let lower = text.to_lowercase();
    let mut words = lower.split(|character: char| !character.is_alphabetic() && character != '/');
    let names_an_account = words.any(|word| matches!(word, "bsb" | "acc" | "acct" | "account" | "a/c" | "card"));
    let has_a_bsb = text.split(|character: char| !character.is_ascii_alphanumeric() && character != '-').any(is_bsb);
    if names_an_account || has_a_bsb { mask_digit_runs(text) } else { mask_runs_of(text, SHORTEST_CARD_RUN) }
}

fn is_bsb(word: &str) -> bool {
    let three_digits = |part: &str| part.len() == 3 && part.bytes().all(|byte| byte.is_ascii_digit());
    word.split_once('-').is_some_and(|(bank, branch)| three_digits(bank) && three_digits(branch))
}

fn is_at(characters: &[char], at: usize, test: impl Fn(&char) -> bool) -> bool {
    characters.get(at).is_some_and(test)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bank_number_prints_its_last_three_digits() {
        assert_eq!(format!("{:?}", BankNumber::new("12345678")), "•••••678");
    }

    #[test]
    fn runs_are_masked_across_spaces_and_hyphens() {
        assert_eq!(mask_digit_runs("BSB 062-000, no. 1234 5678, unit 12"), "BSB •••-000, no. •••• •678, unit 12");
    }

    #[test]
    fn long_numbers_are_taken_out_of_speech() {
        let said = "BSB 062, 000 account one two, double three 4 and ref A1234567. $12,000.50 by 5 March 2027";
        assert_eq!(
            mask_spoken_numbers(said),
            "BSB [number] account [number] and ref A••••567. $12,000.50 by 5 March 2027"
        );
    }

    #[test]
    fn free_text_is_masked_only_where_it_speaks_of_an_account() {
        assert_eq!(mask_bank_details("Invoice 0000611365"), "Invoice 0000611365");
        assert_eq!(mask_bank_details("from acct 12345678"), "from acct •••••678");
        assert_eq!(mask_bank_details("use 062-000 / 12345678"), "use •••-000 / •••••678");
    }
}
