//! A file of any format, as sheets of text.

use std::borrow::Cow;

use crate::assemble::Assembler;
use crate::columns::Columns;
use crate::header::Header;
use crate::notes::Notes;
use crate::survey::Survey;
use crate::text::{self, quoted, shown};
use crate::{Choices, Export, ImportError, MAX_FILE_BYTES, Options, Outline, statement, workbook};

pub struct File<'bytes> {
    sheets: Vec<Sheet<'bytes>>,
}

pub(crate) struct Sheet<'bytes> {
    /// Only a workbook's sheets have names.
    pub name: Option<String>,
    pub text: Cow<'bytes, str>,
}

impl<'bytes> File<'bytes> {
    pub fn open(bytes: &'bytes [u8]) -> Result<Self, ImportError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ImportError::TooLarge);
        }
        let sheets = match bytes.starts_with(b"PK\x03\x04") {
            true => workbook::sheets(bytes)?,
            false => vec![Sheet { name: None, text: text::decode(bytes)? }],
        };
        Ok(Self { sheets })
    }

    /// Reads the whole of it, or none.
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
            notes.about_file("What was chosen for an earlier file with these columns is used again.".to_owned());
        }
        let columns = Columns::bind(&header, &choices, &mut notes)?;
        let survey = Survey::take(sheet, &columns, &choices, &mut notes)?;
        let mut assembler = Assembler::new(&columns, &survey, notes);
        let mut rows = header.rows_below(&sheet.text);
        while let Some(row) = rows.next_row()? {
            assembler.add(&row);
        }
        assembler.finish()
    }

    /// What the owner needs in order to choose a sheet and its columns.
    pub fn outline(&self, options: &Options) -> Outline {
        let sheet = self.sheet(options).ok();
        let header = sheet.and_then(|sheet| Header::find(&sheet.text, options).ok());
        let signature = header.as_ref().map(Header::signature).unwrap_or_default();
        Outline {
            sheets: self.sheets.iter().filter_map(|sheet| sheet.name.as_deref().map(shown)).collect(),
            sheet: sheet.and_then(|sheet| sheet.name.as_deref().map(shown)),
            columns: header.as_ref().map(Header::offered_names).unwrap_or_default(),
            matched: header.as_ref().map(Columns::matched_by_name).unwrap_or_default(),
            choices: header.as_ref().map_or_else(Choices::default, |_| options.choices_for(&signature)),
            signature,
        }
    }

    fn sheet(&self, options: &Options) -> Result<&Sheet<'bytes>, ImportError> {
        let Some(wanted) = options.sheet.as_deref().filter(|_| self.sheets.iter().any(|sheet| sheet.name.is_some()))
        else {
            return self.only_sheet(|sheet| {
                let Ok(header) = Header::find(&sheet.text, options) else { return false };
                Columns::bind(&header, &options.choices_for(&header.signature()), &mut Notes::default()).is_ok()
            });
        };
        let is_wanted = |sheet: &&Sheet<'_>| {
            sheet.name.as_deref().is_some_and(|name| shown(name).eq_ignore_ascii_case(wanted.trim()))
        };
        self.sheets
            .iter()
            .find(is_wanted)
            .ok_or_else(|| self.which_sheet(format!("There is no sheet {}.", quoted(wanted))))
    }

    /// The one sheet that there is, or the one that `fits`.
    pub(crate) fn only_sheet(&self, fits: impl Fn(&Sheet<'_>) -> bool) -> Result<&Sheet<'bytes>, ImportError> {
        let mut fitting = self.sheets.iter().filter(|sheet| self.sheets.len() == 1 || fits(sheet));
        match (fitting.next(), fitting.next()) {
            (Some(sheet), None) => Ok(sheet),
            _ if self.sheets.is_empty() => Err(ImportError::Empty),
            _ => Err(self.which_sheet("It is not clear which sheet to read.".to_owned())),
        }
    }

    fn which_sheet(&self, reason: String) -> ImportError {
        ImportError::Sheet { reason, sheets: self.sheets.iter().filter_map(|sheet| sheet.name.clone()).collect() }
    }
}
