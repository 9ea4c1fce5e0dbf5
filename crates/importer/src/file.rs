//! The entry point for accounting exports.

use crate::columns::header::Header;
use crate::columns::matching::{match_columns, matched_by_name};
use crate::notes::Notes;
use crate::sheets::{self, Sheet};
use crate::text::{excerpt, quoted};
use crate::{Choices, Export, ImportError, Options, Outline, invoices, statement};

/// Opens an accounting export and reads all of it, or none.
pub fn read(bytes: &[u8], options: &Options) -> Result<Export, ImportError> {
    File::open(bytes)?.read(options)
}

/// An accounting export that has been decoded, and can be read with different options.
pub struct File<'bytes> {
    sheets: Vec<Sheet<'bytes>>,
}

impl<'bytes> File<'bytes> {
    pub fn open(bytes: &'bytes [u8]) -> Result<Self, ImportError> {
        let advice = "Export the invoices, or the Aged Receivables Detail report, as CSV or XLSX.";
        Ok(Self { sheets: sheets::open(bytes, advice)? })
    }

    /// Reads all of it, or none.
    pub fn read(&self, options: &Options) -> Result<Export, ImportError> {
        let sheet = self.sheet(options)?;
        if statement::is_statement(&sheet.text) {
            let advice = "This is a bank statement. Here, import the invoices from your accounting system.";
            return Err(ImportError::WrongKind(advice.to_owned()));
        }
        let header = Header::find(&sheet.text, options)?;
        let (choices, mut notes) = (options.choices_for(&header.signature()), Notes::default());
        if let (Some(name), 2..) = (&sheet.name, self.sheets.len()) {
            notes.about_file(format!("Only the sheet {} was read.", quoted(name)));
        }
        if choices != options.choices {
            notes.about_file("What was chosen for an earlier file with these columns is used again.");
        }
        let columns = match_columns(&header, &choices, &mut notes)?;
        invoices::read(sheet, &columns, notes)
    }

    /// What the owner needs in order to choose a sheet and its columns.
    pub fn outline(&self, options: &Options) -> Outline {
        let sheet = self.sheet(options).ok();
        let header = sheet.and_then(|sheet| Header::find(&sheet.text, options).ok());
        let signature = header.as_ref().map(Header::signature).unwrap_or_default();
        Outline {
            sheets: self.sheets.iter().filter_map(|sheet| sheet.name.as_deref().map(excerpt)).collect(),
            sheet: sheet.and_then(|sheet| sheet.name.as_deref().map(excerpt)),
            columns: header.as_ref().map(Header::offered_names).unwrap_or_default(),
            matched: header.as_ref().map(matched_by_name).unwrap_or_default(),
            choices: header.as_ref().map_or_else(Choices::default, |_| options.choices_for(&signature)),
            unknown_statuses: Vec::new(),
            signature,
        }
    }

    fn sheet(&self, options: &Options) -> Result<&Sheet<'bytes>, ImportError> {
        sheets::pick(&self.sheets, options.sheet.as_deref(), |sheet| {
            let Ok(header) = Header::find(&sheet.text, options) else { return false };
            match_columns(&header, &options.choices_for(&header.signature()), &mut Notes::default()).is_ok()
        })
    }
}
