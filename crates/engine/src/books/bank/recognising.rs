//! Which of a statement's rows have been seen before, and which credit a reversal takes back.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::RangeInclusive;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::calendar::days_between;
use settlemate_store::BankRow;

use super::text::{is_digits, is_distinctive, payer, words};

/// How far a transaction's date may move once it has gone through.
const MOVES_BY_DAYS: i64 = 5;
/// The most known rows that one row is compared with. Among thousands of equal rows, it is compared only with those at
/// about its own position.
const MOST_COMPARED: usize = 200;
pub(super) const REVERSED_WITHIN_DAYS: i16 = 60;

/// A row, with the words of its text.
struct TokenisedRow<'a> {
    row: &'a BankRow,
    words: Vec<String>,
}

impl<'a> TokenisedRow<'a> {
    fn all(rows: impl IntoIterator<Item = &'a BankRow>) -> Vec<Self> {
        rows.into_iter().map(|row| Self { row, words: words(&row.description) }).collect()
    }

    /// An id for the transaction. All rows for one credit, however they are worded, share their line's id.
    fn transaction(&self) -> &'a str {
        self.row.line_id.as_deref().filter(|_| self.row.amount_cents.is_positive()).unwrap_or(&self.row.id)
    }

    fn shares_account(&self, other: &Self) -> bool {
        self.row.account.as_ref().zip(other.row.account.as_ref()).is_none_or(|(ours, theirs)| ours == theirs)
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter(|word| is_distinctive(word))
    }

    fn invoice_numbers(&self) -> impl Iterator<Item = &String> {
        self.words
            .array_windows()
            .filter(|[word, number]| word.starts_with("inv") && is_digits(number))
            .map(|[_, it]| it)
    }

    /// Whether the text has this word, or a longer one that starts with it, since banks cut words short.
    fn has(&self, word: &String) -> bool {
        self.words.iter().any(|it| it == word || (!is_digits(word) && it.starts_with(word.as_str())))
    }

    /// Whether every number and meaningful word in this text is in the other too.
    fn is_within(&self, other: &Self) -> bool {
        self.words.iter().filter(|word| is_digits(word) || is_distinctive(word)).all(|word| other.has(word))
    }

    /// How many words two texts have in common, unless they are from different payers or for different invoices.
    fn likeness(&self, other: &Self) -> Option<usize> {
        let has_numbers = |it: &Self| it.invoice_numbers().next().is_some();
        if has_numbers(self) && has_numbers(other) && !self.invoice_numbers().any(|it| other.words.contains(it)) {
            return None;
        }
        let shared =
            self.words.iter().filter(|word| (is_digits(word) || is_distinctive(word)) && other.words.contains(word));
        let is_named_in = |one: &Self, another: &Self| one.names().all(|word| another.has(word));
        let has_one_payer = || payer(&self.row.description).is_some_and(|it| Some(it) == payer(&other.row.description));
        (is_named_in(self, other) || is_named_in(other, self) || has_one_payer()).then(|| shared.count())
    }
}

struct Pairing<'a> {
    rows: Vec<TokenisedRow<'a>>,
    known: Vec<TokenisedRow<'a>>,
    /// For each of the statement's rows, the known row for the same transaction.
    found: Vec<Option<&'a BankRow>>,
    /// The known transactions that are already paired. Each pairs once, so two equal rows are two transactions.
    claimed: HashSet<&'a str>,
}

impl Pairing<'_> {
    /// Pairs rows with known ones that have the same key. `fit` ranks the pairs that could be, with the best lowest.
    fn pair<Key: Hash + Eq, Rank: Ord>(
        &mut self,
        key: impl Fn(&TokenisedRow<'_>) -> Option<Key>,
        is_candidate: impl Fn(&BankRow) -> bool,
        fit: impl Fn(&TokenisedRow<'_>, &TokenisedRow<'_>) -> Option<Rank>,
    ) {
        // For each key: the known rows, and how many of the statement's rows have had that key so far.
        let mut by_key: HashMap<Key, (Vec<&TokenisedRow<'_>>, usize)> = HashMap::new();
        for known in self.known.iter().filter(|it| is_candidate(it.row) && !self.claimed.contains(it.transaction())) {
            key(known).into_iter().for_each(|key| by_key.entry(key).or_default().0.push(known));
        }
        let mut pairs: Vec<(Rank, usize, &TokenisedRow<'_>)> = Vec::new();
        for (index, (row, _)) in self.rows.iter().zip(&self.found).enumerate().filter(|(_, (_, found))| found.is_none())
        {
            let Some((alike, turn)) = key(row).and_then(|key| by_key.get_mut(&key)) else { continue };
            let passed = turn.saturating_sub(MOST_COMPARED / 2).min(alike.len().saturating_sub(MOST_COMPARED));
            *turn += 1;
            let alike = alike.iter().skip(passed).take(MOST_COMPARED).filter(|it| it.shares_account(row));
            pairs.extend(alike.filter_map(|&known| Some((fit(row, known)?, index, known))));
        }
        pairs.sort_by(|first, next| first.0.cmp(&next.0));
        for (_, index, known) in pairs {
            if let Some(found @ None) = self.found.get_mut(index)
                && self.claimed.insert(known.transaction())
            {
                *found = Some(known.row);
            }
        }
    }
}

/// For each row of a statement that covers `days`, the known row for the same transaction.
pub(super) fn recognise<'a>(
    rows: &'a [BankRow],
    known: &'a [BankRow],
    days: &RangeInclusive<Date>,
) -> Vec<Option<&'a BankRow>> {
    let mut pairing = Pairing {
        rows: TokenisedRow::all(rows),
        known: TokenisedRow::all(known),
        found: vec![None; rows.len()],
        claimed: HashSet::new(),
    };
    let apart = |row: &TokenisedRow<'_>, known: &TokenisedRow<'_>| days_between(known.row.date, row.row.date);
    // A statement may have only part of its first and last days.
    let is_inside = |known: &BankRow| *days.start() < known.date && known.date < *days.end();

    let by_id = |it: &TokenisedRow<'_>| Some((it.row.bank_id.clone()?, it.row.amount_cents));
    pairing.pair(by_id, |_| true, |row, known| Some(apart(row, known).abs()).filter(|days| *days <= 2 * MOVES_BY_DAYS));

    // Some banks give new ids with every export, which shows as ids that have gone.
    let accounts: HashSet<&Option<String>> = rows.iter().map(|row| &row.account).collect();
    let has_gone = |it: &TokenisedRow<'_>| {
        let is_expected =
            it.row.bank_id.is_some() && !it.row.is_pending && is_inside(it.row) && accounts.contains(&it.row.account);
        is_expected && !pairing.claimed.contains(it.transaction())
    };
    let trusts_ids = !pairing.known.iter().any(has_gone);
    let ids_allow = |row: &TokenisedRow<'_>, known: &TokenisedRow<'_>| {
        let differ =
            row.row.bank_id.as_ref().zip(known.row.bank_id.as_ref()).is_some_and(|(ours, theirs)| ours != theirs);
        !(trusts_ids && differ) || row.row.is_pending || known.row.is_pending
    };

    let by_text = |it: &TokenisedRow<'_>| Some((it.row.date, it.row.amount_cents, it.words.clone()));
    // A credit that is known under several wordings is paired last, since this statement may have it under another.
    let mut tellings: HashMap<&str, usize> = HashMap::new();
    pairing.known.iter().for_each(|known| *tellings.entry(known.transaction()).or_default() += 1);
    pairing.pair(
        by_text,
        |_| true,
        |row, known| ids_allow(row, known).then(|| tellings.get(known.transaction()).copied()),
    );

    // What is left of the known rows on these days is missing from the statement, unless it is there in other words.
    let has_pending = rows.iter().any(|row| row.is_pending);
    let may_have_changed =
        |it: &BankRow| it.is_pending || days.contains(&it.date) || (has_pending && it.date > *days.end());
    pairing.pair(
        |it| Some(it.row.amount_cents),
        may_have_changed,
        |row, known| {
            let days = Some(apart(row, known)).filter(|days| days.abs() <= MOVES_BY_DAYS && ids_allow(row, known))?;
            let went_through = (known.row.is_pending && days >= 0) || (row.row.is_pending && days <= 0);
            let is_reworded = || (days == 0 || is_inside(known.row)) && (row.is_within(known) || known.is_within(row));
            (went_through || is_reworded()).then(|| Some((Reverse(row.likeness(known)?), days.abs()))).flatten()
        },
    );
    pairing.found
}

/// Each debit among `rows` that has no credit yet, and the line that it takes back if that is clear.
pub(super) fn reversals(rows: &[BankRow]) -> Vec<(&BankRow, Option<&str>)> {
    let debits = || rows.iter().filter(|row| !row.amount_cents.is_positive());
    let mut taken: HashSet<&str> = debits().filter_map(|debit| debit.line_id.as_deref()).collect();
    let amounts: HashSet<Cents> = debits().map(|debit| -debit.amount_cents).collect();
    let credits = TokenisedRow::all(rows.iter().filter(|row| amounts.contains(&row.amount_cents)));
    let pair = |debit: TokenisedRow<'_>| {
        let could_be = |it: &&TokenisedRow<'_>| {
            let is_recent = (0..=REVERSED_WITHIN_DAYS.into()).contains(&days_between(it.row.date, debit.row.date));
            it.row.amount_cents == -debit.row.amount_cents
                && is_recent
                && it.shares_account(&debit)
                && !taken.contains(it.transaction())
        };
        let fitting = Vec::from_iter(credits.iter().filter(could_be).filter_map(|it| Some((debit.likeness(it)?, it))));
        let &(likeness, best) = fitting.iter().max_by_key(|(likeness, it)| (*likeness, it.row.date))?;
        // With no word in common, the credit must be the only one that fits.
        let is_clear = likeness > 0 || fitting.iter().all(|(_, it)| it.transaction() == best.transaction());
        (is_clear && taken.insert(best.transaction())).then(|| best.transaction())
    };
    let unpaired = || debits().filter(|debit| debit.line_id.is_none());
    unpaired().zip(TokenisedRow::all(unpaired()).into_iter().map(pair)).collect()
}
