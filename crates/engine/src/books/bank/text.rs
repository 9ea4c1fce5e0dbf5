//! Finding invoice numbers and names in what a bank prints beside a credit.

use deunicode::deunicode;

/// Words that many names have, and that a bank drops or cuts short.
const FILLER: [&str; 14] =
    ["and", "co", "dr", "inc", "limited", "ltd", "miss", "mr", "mrs", "ms", "pl", "pty", "the", "trust"];
/// How many letters of a payer's name survive on a statement. A bank keeps 16 characters, spaces included.
const LETTERS_KEPT: usize = 13;

/// Runs of letters and runs of digits, in lower case and without accents, which banks drop.
pub(super) fn words(text: &str) -> Vec<String> {
    let characters: Vec<char> = deunicode(text).to_lowercase().chars().filter(|&it| it != '\'').collect();
    let class = |character: &char| (character.is_alphabetic(), character.is_numeric());
    let runs = characters.chunk_by(|first, second| class(first) == class(second));
    runs.filter(|run| run.iter().all(|character| character.is_alphanumeric())).map(String::from_iter).collect()
}

const DEPOSIT: [&str; 6] = ["cash", "cheque", "cheques", "chq", "dep", "deposit"];

pub(super) fn mentions_deposit(text: &str) -> bool {
    words(text).iter().any(|word| DEPOSIT.contains(&word.as_str()))
}

pub(super) fn mentions_cash(text: &str) -> bool {
    words(text).iter().any(|word| DEPOSIT.contains(&word.as_str()) && !word.starts_with("dep"))
}

/// Whether the text says that cash or a cheque was banked, and names no one.
pub(super) fn is_bare_deposit(text: &str) -> bool {
    const BANKING: [&str; 10] = ["at", "atm", "branch", "counter", "credit", "no", "number", "quick", "ref", "teller"];
    let mut words = words(text);
    words.retain(|word| !is_digits(word) && !BANKING.contains(&word.as_str()));
    let says_cheque = words.iter().any(|word| word.starts_with("ch") && DEPOSIT.contains(&word.as_str()));
    let is_banked = words.iter().any(|word| word.starts_with("dep") && DEPOSIT.contains(&word.as_str()));
    // A branch's name often follows a cheque's deposit.
    (says_cheque && is_banked) || (!words.is_empty() && words.iter().all(|word| DEPOSIT.contains(&word.as_str())))
}

/// What a bank prints about how money moved, which says nothing of whose it is.
#[rustfmt::skip]
const BANK_WORDS: [&str; 44] = [
    "app", "bank", "bpay", "branch", "by", "cash", "cheque", "chq", "commbank", "cr", "credit", "date", "debit", "dep",
    "deposit", "direct", "eft", "fast", "for", "from", "funds", "instant", "inter", "internet", "inv", "invoice",
    "invoices", "inward", "mobile", "netbank", "npp", "of", "online", "osko", "pay", "payid", "payment", "pending",
    "pymt", "received", "ref", "tfr", "transfer", "value",
];
#[rustfmt::skip]
const REVERSAL_WORDS: [&str; 16] = [
    "chargeback", "correction", "dishonor", "dishonored", "dishonour", "dishonoured", "recall", "recalled", "rejected",
    "return", "returned", "reversal", "reverse", "reversed", "rvsl", "unpaid",
];
/// How many words of a payer's name identify them. What follows may be different each time.
const PAYER_WORDS: usize = 2;

/// Whether a debit says that it takes a credit back.
pub(super) fn is_reversal(text: &str) -> bool {
    let words = words(text);
    words.iter().any(|word| REVERSAL_WORDS.contains(&word.as_str())) && !words.iter().any(|word| word == "fee")
}

/// Whether a word could be part of a payer's name or message.
pub(super) fn is_distinctive(word: &str) -> bool {
    !is_digits(word) && ![&BANK_WORDS[..], &REVERSAL_WORDS, &FILLER].iter().any(|list| list.contains(&word))
}

/// The start of the name that a credit is from.
pub(super) fn payer(text: &str) -> Option<String> {
    let is_name = |part: &Vec<String>| part.iter().any(|word| is_distinctive(word));
    let parts = text.split_whitespace().map(name_words).filter(|part| !part.is_empty());
    let name = parts.skip_while(|part| !is_name(part)).take_while(is_name).take(PAYER_WORDS).map(|part| part.concat());
    Some(Vec::from_iter(name).join(" ")).filter(|name| name.len() >= 3 && !is_bare_deposit(text))
}

pub(super) fn is_digits(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// An invoice number in normal form: the same for `INV-0042`, `inv 42` and `INV0042`.
pub(super) fn number_key(words: &[String]) -> String {
    words.iter().map(|word| word.trim_start_matches('0')).collect::<Vec<&str>>().join("-")
}

pub(super) fn name_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.retain(|word| !FILLER.contains(&word.as_str()));
    words
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Named {
    #[default]
    No,
    /// An initial and a surname, or a name of one word.
    Partly,
    /// The owner has confirmed that this payer has paid for them before.
    Remembered,
    /// The whole name, which has this many words.
    Fully(usize),
}

/// What a bank keeps of a long name that starts at the first of these words.
pub(super) fn kept_part(words: &[String]) -> String {
    words.iter().flat_map(|word| word.chars()).take(LETTERS_KEPT).collect()
}

/// How well `text` names someone. Both are [`name_words`].
pub(super) fn names(text: &[String], name: &[String]) -> Named {
    let (Some(first), Some(last)) = (name.first(), name.last()) else { return Named::No };
    if name.iter().all(|word| text.contains(word)) {
        return if name.len() > 1 { Named::Fully(name.len()) } else { Named::Partly };
    }
    let kept = kept_part(name);
    let starts = text.iter().enumerate().filter(|(_, word)| *word == first).filter_map(|(at, _)| text.get(at..));
    if kept.len() < name.concat().len() && starts.into_iter().any(|rest| rest.concat().starts_with(&kept)) {
        return Named::Fully(1);
    }
    let is_initial = |word: &String| word.chars().count() == 1 && first.starts_with(word.as_str());
    let is_short_form = |pair: &[String]| pair.contains(last) && pair.iter().any(is_initial);
    if text.windows(2).any(is_short_form) { Named::Partly } else { Named::No }
}
