//! Takes bank and card numbers out of a transaction's description. Invoice numbers look much the same and must stay,
//! so a number is masked for its shape or for the word before it, never for the rest of the sentence.

use settlemate_domain::sensitive::{mask, mask_digit_runs};

const ACCOUNT_WORDS: [&str; 7] = ["bsb", "acc", "acct", "account", "a/c", "ac", "card"];
const INVOICE_WORDS: [&str; 7] = ["inv", "invoice", "invoices", "ref", "reference", "job", "order"];
/// They come between a word and its number.
const FILLERS: [&str; 5] = ["", "no", "number", "num", "ending"];
/// A BSB and an account number run together, or a card's number.
const SHORTEST_JOINED: usize = 12;
const SHORTEST_TRANSFER_ACCOUNT: usize = 6;
/// Nine digits and more are a whole account number, so what follows is something else.
const WHOLE_ACCOUNT: usize = 9;

pub fn masked(description: &str) -> String {
    let words: Vec<&str> = description.split(' ').collect();
    let mut output = Vec::with_capacity(words.len());
    let (mut rest, mut before) = (words.as_slice(), String::new());
    while let [word, ..] = rest {
        let (sensitive, after) = rest.split_at(sensitive_words(&before, rest));
        if sensitive.is_empty() {
            output.push(masked_alone(word));
            rest = rest.get(1..).unwrap_or_default();
            let bare = word.trim_matches(|character: char| !character.is_alphanumeric()).to_lowercase();
            if !FILLERS.contains(&bare.as_str()) {
                before = bare;
            }
        } else {
            output.push(mask_digit_runs(&sensitive.join(" ")));
            rest = after;
            before.clear();
        }
    }
    output.join(" ")
}

/// How many of these words, from the first, make up a bank or card number.
fn sensitive_words(before: &str, words: &[&str]) -> usize {
    let lengths: Vec<usize> = words.iter().take(5).map_while(|word| digits_of_number(word)).collect();
    let (Some(&first), Some(word)) = (lengths.first(), words.first()) else { return 0 };
    if INVOICE_WORDS.contains(&before) {
        0
    } else if let Some(count) = card_groups(words, &lengths) {
        count
    } else if first == 6 && (word.contains('-') || before == "bsb") {
        1 + account_groups(lengths.get(1..).unwrap_or_default())
    } else if before == "bsb" && lengths.starts_with(&[3, 3]) {
        2 + account_groups(lengths.get(2..).unwrap_or_default())
    } else if ACCOUNT_WORDS.contains(&before) {
        account_groups(&lengths).max(1)
    } else {
        usize::from(matches!(before, "from" | "to") && first >= SHORTEST_TRANSFER_ACCOUNT)
    }
}

/// How many groups of digits, of these lengths, make up an account number.
fn account_groups(lengths: &[usize]) -> usize {
    let mut digits = 0;
    let fits = |&&length: &&usize| {
        let is_first = digits == 0;
        digits += length;
        is_first || digits <= WHOLE_ACCOUNT
    };
    lengths.iter().take_while(fits).count()
}

/// How many words make up a card number. Its first digit and Luhn check digit tell it from a list of invoice numbers.
fn card_groups(words: &[&str], lengths: &[usize]) -> Option<usize> {
    let groups = [&[4, 4, 4, 4][..], &[4, 6, 5]].into_iter().find(|groups| lengths.starts_with(groups))?.len();
    let digits: Vec<u32> =
        words.iter().take(groups).flat_map(|word| word.chars()).filter_map(|c| c.to_digit(10)).collect();
    let weigh = |(place, &digit): (usize, &u32)| if place % 2 == 0 { digit } else { digit * 2 % 10 + digit / 5 };
    let passes_luhn = digits.iter().rev().enumerate().map(weigh).sum::<u32>() % 10 == 0;
    (passes_luhn && matches!(digits.first(), Some(2..=6))).then_some(groups)
}

/// How many digits a word has, if it is nothing but a number.
fn digits_of_number(word: &str) -> Option<usize> {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    (digits > 0 && word.bytes().all(|byte| byte.is_ascii_digit() || b"-,;:#()".contains(&byte))).then_some(digits)
}

/// Masks a word that is sensitive by itself: `xx1234`, `acct:12345678`, or a very long number.
fn masked_alone(word: &str) -> String {
    let (label, number) = word.split_at(word.find(|character: char| character.is_ascii_digit()).unwrap_or(word.len()));
    let bare = label.trim_matches(|character: char| !character.is_alphabetic()).to_lowercase();
    let is_cut_card = label.to_lowercase().ends_with("xx") || label.ends_with("**");
    let digits = number.bytes().filter(u8::is_ascii_digit).count();
    let has_long_run = number.split(|c: char| !c.is_ascii_digit() && !matches!(c, '-' | 'x' | 'X' | '*')).any(|run| {
        run.len() >= SHORTEST_JOINED && digits >= 10 && (digits >= SHORTEST_JOINED || run.contains(['x', 'X', '*']))
    });
    let is_joined_to_bsb =
        number.split_once('/').is_some_and(|(bsb, _)| digits_of_number(bsb) == Some(6)) && digits >= SHORTEST_JOINED;
    if INVOICE_WORDS.contains(&bare.as_str()) {
        word.to_owned()
    } else if is_cut_card || has_long_run || is_joined_to_bsb || (ACCOUNT_WORDS.contains(&bare.as_str()) && digits > 3)
    {
        format!("{label}{}", mask(number))
    } else {
        word.to_owned()
    }
}
