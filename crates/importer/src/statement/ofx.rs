//! Reads OFX. Version 1 leaves its values' tags open and version 2 is XML, so only opening tags are relied on.

use html_escape::decode_html_entities;
use settlemate_tables::clean;

use super::transactions::{RawStatement, RawTransaction};
use crate::text::excerpt;
use crate::{ImportError, Part, Problem};

/// Both versions' headers fit in this.
const HEADER_BYTES: usize = 1024;

pub fn is_ofx(text: &str) -> bool {
    let top = text.split_at(text.floor_char_boundary(HEADER_BYTES)).0.trim_start().to_uppercase();
    top.starts_with("OFXHEADER") || (top.starts_with('<') && top.contains("<OFX>"))
}

pub fn read(text: &str) -> Result<RawStatement, ImportError> {
    let (mut statement, mut open) = (RawStatement::new("OFX"), None::<RawTransaction>);
    let (mut account, mut next_line, mut has_end) = (String::new(), 1, false);
    let text = text.replace("<![CDATA[", "").replace("]]>", "");
    for element in text.split('<') {
        let line = next_line;
        next_line += element.matches('\n').count() as u64;
        let Some((tag, value)) = element.split_once('>') else { continue };
        let (tag, value) = (tag.trim().to_uppercase(), decode_html_entities(value));
        let value = clean(&value);
        match (tag.as_str(), &mut open) {
            ("STMTTRN" | "/STMTTRN" | "/BANKTRANLIST", open) => {
                open.take().map_or(Ok(()), |transaction| statement.add(transaction))?;
                if tag == "STMTTRN" {
                    open.insert(RawTransaction::on(line)).add(Part::Account, &account);
                }
            }
            ("/OFX", _) => has_end = true,
            ("CURDEF", _) if !value.is_empty() && !value.eq_ignore_ascii_case("AUD") => {
                let message = format!("this account is in {}, not Australian dollars.", excerpt(&value));
                return Err(Problem::in_row(line, message).into());
            }
            // Within a transaction, it is the other party's.
            ("ACCTID", None) => account = value.into_owned(),
            ("DTPOSTED", Some(transaction)) => transaction.add(Part::Date, value.get(..8).unwrap_or(&value)),
            ("TRNAMT", Some(transaction)) => transaction.add(Part::Amount, &in_cents(&value)),
            ("TRNTYPE", Some(transaction)) => transaction.add(Part::Direction, &value),
            ("FITID", Some(transaction)) => transaction.add(Part::Id, &value),
            ("NAME" | "MEMO", Some(transaction)) => transaction.add(Part::Description, &value),
            _ => {}
        }
    }
    if !has_end || open.is_some() {
        return Err(ImportError::WrongKind("This OFX file is cut short. Export it again.".to_owned()));
    }
    Ok(statement)
}

/// OFX never groups thousands, so `1.500` is a dollar and a half.
fn in_cents(amount: &str) -> String {
    match amount.rsplit_once(['.', ',']) {
        Some((whole, fraction)) => format!("{whole}.{:0<2}", fraction.trim_end_matches('0')),
        None => amount.to_owned(),
    }
}
