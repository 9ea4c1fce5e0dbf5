//! Turns a file's bytes into sheets of CSV text, and picks the one to read.

mod myob_quotes;
mod workbook;

use std::borrow::Cow;

use itertools::Itertools;
use settlemate_tables::{BinaryFormat, detect_encoding};

use crate::ImportError;
use crate::limits::MAX_FILE_BYTES;
use crate::text::{excerpt, quoted};

const SAVE_AS_CSV: &str = "Open it in a spreadsheet, save it as XLSX or CSV UTF-8, and import that.";

pub struct Sheet<'bytes> {
    /// Only a workbook's sheets have names.
    pub name: Option<String>,
    pub text: Cow<'bytes, str>,
}

/// A workbook's sheets, or a text file as one sheet. `pdf_advice` says what to export in place of a PDF.
pub fn open<'bytes>(bytes: &'bytes [u8], pdf_advice: &str) -> Result<Vec<Sheet<'bytes>>, ImportError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ImportError::TooLarge);
    }
    let (kind, advice) = match BinaryFormat::of(bytes) {
        Some(BinaryFormat::Zip) => {
            let sheets = workbook::sheets(bytes)?.into_iter();
            return Ok(sheets.map(|(name, csv)| Sheet { name: Some(name), text: csv.into() }).collect());
        }
        Some(BinaryFormat::OlderWorkbook) => ("an older Excel workbook, or one with a password", SAVE_AS_CSV),
        Some(BinaryFormat::Pdf) => ("a PDF", pdf_advice),
        Some(BinaryFormat::Gzip) => ("compressed", "Unpack it, and import the CSV inside."),
        None => match detect_encoding(bytes, true).decode(bytes) {
            (text, _, false) if !text.contains('\0') => {
                return Ok(vec![Sheet { name: None, text: myob_quotes::escaped(text) }]);
            }
            _ => ("not plain text, or is damaged", SAVE_AS_CSV),
        },
    };
    Err(ImportError::WrongKind(format!("This file is {kind}. {advice}")))
}

/// The workbook's sheet called `wanted`. Otherwise the only sheet, or the only one that `fits`.
pub fn pick<'a, 'bytes>(
    sheets: &'a [Sheet<'bytes>],
    wanted: Option<&str>,
    fits: impl Fn(&Sheet<'_>) -> bool,
) -> Result<&'a Sheet<'bytes>, ImportError> {
    let names: Vec<String> = sheets.iter().filter_map(|sheet| sheet.name.clone()).collect();
    let (found, reason) = match wanted {
        _ if sheets.is_empty() => return Err(ImportError::Empty),
        Some(wanted) if !names.is_empty() => {
            let index = names.iter().position(|name| excerpt(name).eq_ignore_ascii_case(wanted.trim()));
            (index.and_then(|index| sheets.get(index)), format!("There is no sheet {}.", quoted(wanted)))
        }
        _ => {
            let fitting = sheets.iter().filter(|sheet| sheets.len() == 1 || fits(sheet));
            (fitting.exactly_one().ok(), "It is not clear which sheet to read.".to_owned())
        }
    };
    found.ok_or(ImportError::Sheet { reason, sheets: names })
}
