//! QIF: a letter and a value on each line, and `^` after each transaction.

use super::parts::Part;
use super::transactions::{Listing, Written};
use crate::text::{clean, key};
use crate::{ImportError, Problem};

pub fn is_qif(text: &str) -> bool {
    let start = text.trim_start().chars().take(8).collect::<String>().to_lowercase();
    ["!type:", "!account", "!option:"].iter().any(|word| start.starts_with(word))
}

pub fn read(text: &str) -> Result<Listing, ImportError> {
    let (mut listing, mut open, mut is_transactions) = (Listing::new("QIF"), None::<Written>, false);
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    for (number, line) in (1..).zip(text.split(line_end)) {
        let mut characters = line.trim().chars();
        let (code, value) = (characters.next(), clean(characters.as_str()));
        let (part, value) = match code {
            Some('!') => {
                // The other sections list accounts, categories or investments.
                is_transactions =
                    matches!(key(&value).as_str(), "typebank" | "typecash" | "typeccard" | "typeotha" | "typeothl");
                continue;
            }
            _ if !is_transactions => continue,
            Some('^') => {
                open.take().map_or(Ok(()), |written| listing.add(written))?;
                continue;
            }
            Some('D') => (Part::Date, date(&value).into()),
            Some('T') => (Part::Amount, value),
            Some('P' | 'M') => (Part::Description, value),
            _ => continue,
        };
        let written = open.get_or_insert_with(|| Written::on(number));
        if part != Part::Description && !written.get(part).is_empty() {
            return Err(Problem::in_row(number, "no ^ ends the transaction above. Export the file again.").into());
        }
        written.add(part, &value);
    }
    match open {
        Some(written) => {
            Err(Problem::in_row(written.line, "no ^ ends this transaction, so the file may be cut short.").into())
        }
        None => Ok(listing),
    }
}

/// Quicken writes a year from 2000 after an apostrophe, as in `5/ 1' 9`.
fn date(text: &str) -> String {
    match text.split_once('\'') {
        Some((day_and_month, year)) => format!("{day_and_month}/{:0>2}", year.trim()),
        None => text.to_owned(),
    }
}
