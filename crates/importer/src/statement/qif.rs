//! Reads QIF, which has a letter and a value on each line, and `^` after each transaction.

use settlemate_tables::clean;

use super::transactions::{RawStatement, RawTransaction};
use crate::text::key;
use crate::{ImportError, Part, Problem};

pub fn is_qif(text: &str) -> bool {
    let start = text.trim_start().chars().take(8).collect::<String>().to_lowercase();
    ["!type:", "!account", "!option:"].iter().any(|word| start.starts_with(word))
}

pub fn read(text: &str) -> Result<RawStatement, ImportError> {
    let (mut statement, mut open, mut is_transactions) = (RawStatement::new("QIF"), None::<RawTransaction>, false);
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
                open.take().map_or(Ok(()), |transaction| statement.add(transaction))?;
                continue;
            }
            Some('D') => (Part::Date, date(&value).into()),
            Some('T') => (Part::Amount, value),
            Some('P' | 'M') => (Part::Description, value),
            _ => continue,
        };
        let transaction = open.get_or_insert_with(|| RawTransaction::on(number));
        if part != Part::Description && !transaction.get(part).is_empty() {
            return Err(Problem::in_row(number, "no ^ ends the transaction above. Export the file again.").into());
        }
        transaction.add(part, &value);
    }
    match open {
        Some(transaction) => {
            Err(Problem::in_row(transaction.line, "no ^ ends this transaction, so the file may be cut short.").into())
        }
        None => Ok(statement),
    }
}

/// Quicken writes a year from 2000 after an apostrophe, as in `5/ 1' 9`.
fn date(text: &str) -> String {
    match text.split_once('\'') {
        Some((day_and_month, year)) => format!("{day_and_month}/{:0>2}", year.trim()),
        None => text.to_owned(),
    }
}
