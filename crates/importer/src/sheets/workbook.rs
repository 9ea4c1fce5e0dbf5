//! Turns each sheet of an XLSX workbook into CSV with a line for each row, so that one reader serves both.

use std::collections::HashMap;
use std::fmt::Write;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

use crate::ImportError;
use crate::cells::keywords::UNCALCULATED;
use crate::limits::{MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS};

const MAX_UNPACKED_BYTES: u64 = 512 << 20;
const MAX_SHEETS: usize = 100;
/// Stands for a formula's 0, until the rest of the sheet shows whether anything was calculated. XML cannot hold it.
const FORMULA_ZERO: char = '\0';
/// A spreadsheet keeps 15 digits of a number.
const FIRST_INEXACT: f64 = 1e15;
const MAX_PARTS: usize = 10_000;
/// Together these allow 262,144 tags, which is enough for the 65,490 styles that Excel allows.
const MAX_STRUCTURE_BYTES: usize = 256 << 20;
const RECORD_BYTES: usize = 1024;

type Workbook<'bytes> = Xlsx<Cursor<&'bytes [u8]>>;

impl From<XlsxError> for ImportError {
    fn from(_: XlsxError) -> Self {
        damaged()
    }
}

fn damaged() -> ImportError {
    ImportError::WrongKind(
        "This file is not an XLSX workbook, or is damaged. Export it again, or save it as XLSX or CSV UTF-8.".into(),
    )
}

fn too_large() -> ImportError {
    ImportError::WrongKind(format!(
        "This workbook is too large. It may have {MAX_SHEETS} sheets of {MAX_COLUMNS} columns, hold {} MiB of text, \
         and unpack to {} MiB. Save the one sheet that is needed as CSV.",
        MAX_FILE_BYTES >> 20,
        MAX_UNPACKED_BYTES >> 20
    ))
}

/// The name and CSV of each sheet that is not hidden or empty.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, String)>, ImportError> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let visible = workbook.sheets_metadata().iter();
    let visible = visible.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    if names.len() > MAX_SHEETS {
        return Err(too_large());
    }
    let (mut sheets, mut bytes_left) = (Vec::new(), MAX_FILE_BYTES);
    for name in names {
        let text = csv_of(&mut workbook, &name, bytes_left)?;
        bytes_left = bytes_left.saturating_sub(text.len());
        sheets.extend((!text.is_empty()).then_some((name, text)));
    }
    Ok(sheets)
}

/// Refuses a zip bomb. The sizes that an archive states may be untrue, so each part is also unpacked and measured.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), ImportError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    if archive.len() > MAX_PARTS || archive.decompressed_size() > Some(MAX_UNPACKED_BYTES.into()) {
        return Err(too_large());
    }
    let mut bytes_left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| damaged())?;
        let name = part.name().map_err(|_| damaged())?.to_lowercase();
        let is_structure = [".rels", "styles.xml", "theme1.xml", "workbook.xml"].iter().any(|end| name.ends_with(end));
        let most = if is_structure || name.ends_with("sharedstrings.xml") {
            bytes_left.min(MAX_FILE_BYTES as u64)
        } else {
            bytes_left
        };
        let mut part = part.take(most + 1);
        if is_structure {
            check_structure(&mut part)?;
        }
        io::copy(&mut part, &mut io::sink()).map_err(|_| damaged())?;
        let size = most + 1 - part.limit();
        if size > most {
            return Err(too_large());
        }
        bytes_left -= size;
    }
    Ok(())
}

/// Limits the memory that styles and names take. Each tag becomes a record, which may hold a copy of the longest tag.
fn check_structure(part: impl Read) -> Result<(), ImportError> {
    let mut largest = RECORD_BYTES;
    for (index, tag) in BufReader::new(part).split(b'<').enumerate() {
        largest = largest.max(tag.map_err(|_| damaged())?.len());
        if index.saturating_mul(largest) > MAX_STRUCTURE_BYTES {
            let message = "This workbook has too many styles or names. Save the one sheet that is needed as CSV.";
            return Err(ImportError::WrongKind(message.into()));
        }
    }
    Ok(())
}

/// The cells whose format is like `00000`, and how many digits each shows.
fn padded_cells(workbook: &mut Workbook<'_>, name: &str) -> Result<HashMap<(u32, u32), usize>, ImportError> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let digits = |style: &calamine::Style| {
        let code = &style.number_format.as_ref()?.format_code;
        ((2..=32).contains(&code.len()) && code.bytes().all(|byte| byte == b'0')).then_some(code.len())
    };
    let styles: Vec<Option<usize>> = cells.styles().iter().map(digits).collect();
    let mut padded = HashMap::new();
    if styles.iter().any(Option::is_some) {
        while let Some((row, column, style)) = cells.next_style_id()? {
            padded.extend(styles.get(style).copied().flatten().map(|digits| ((row, column), digits)));
            if padded.len() as u64 > 4 * MAX_ROWS {
                return Err(too_large());
            }
        }
    }
    Ok(padded)
}

fn csv_of(workbook: &mut Workbook<'_>, name: &str, bytes_left: usize) -> Result<String, ImportError> {
    let padded = padded_cells(workbook, name)?;
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let (mut grid, mut is_calculated) = (Grid::default(), false);
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        match (&cell.value, cell.formula.is_some()) {
            (DataRef::Empty, false) => {}
            (DataRef::Empty, true) => grid.at(cell.pos)?.push_str(UNCALCULATED),
            (DataRef::Float(0.0) | DataRef::Int(0), true) => grid.at(cell.pos)?.push(FORMULA_ZERO),
            (value, is_formula) => {
                is_calculated |= is_formula;
                write_value(grid.at(cell.pos)?, value, padded.get(&cell.pos).copied().unwrap_or_default());
            }
        }
        if grid.size() > bytes_left {
            return Err(too_large());
        }
    }
    // A program that writes formulas without working them out leaves 0 in every one, which would read as paid.
    Ok(grid.finish(if is_calculated { "0" } else { UNCALCULATED }))
}

fn write_value(csv: &mut String, value: &DataRef<'_>, digits: usize) {
    let _ = match value {
        DataRef::Int(number) => write!(csv, "{number:0digits$}"),
        DataRef::Float(number) if number.abs() >= FIRST_INEXACT => write!(csv, "{number:.5E}"),
        DataRef::Float(number) if number.fract() == 0.0 => write!(csv, "{number:0digits$}"),
        // Sums leave noise in a float's last places.
        DataRef::Float(number) => csv.write_str(format!("{number:.6}").trim_end_matches('0').trim_end_matches('.')),
        DataRef::Bool(flag) => write!(csv, "{flag}"),
        DataRef::DateTime(date) if date.is_datetime() && (0.0..100_000.0).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            write!(csv, "{year:04}-{month:02}-{day:02}")
        }
        DataRef::DateTime(_) => csv.write_str("#VALUE!"),
        DataRef::Error(error) => write!(csv, "{error}"),
        DataRef::SharedString(text) => write_text(csv, text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => write_text(csv, text),
        DataRef::Empty => Ok(()),
    };
}

fn write_text(csv: &mut String, text: &str) -> std::fmt::Result {
    if text.contains([',', '"', '\r', '\n', FORMULA_ZERO]) {
        write!(csv, "\"{}\"", text.replace('"', "\"\"").replace(['\r', '\n', FORMULA_ZERO], " "))
    } else {
        csv.write_str(text)
    }
}

/// Builds CSV from a sheet's cells, padding every row to the same width.
#[derive(Default)]
struct Grid {
    /// Each row's text, and its last column.
    rows: Vec<(String, u32)>,
    last: Option<(u32, u32)>,
    last_column: u32,
    earlier_bytes: usize,
}

impl Grid {
    /// Where to write a cell. They must come in order.
    fn at(&mut self, (row, column): (u32, u32)) -> Result<&mut String, ImportError> {
        if u64::from(row) >= MAX_ROWS {
            return Err(ImportError::TooManyRows);
        } else if column >= MAX_COLUMNS {
            return Err(too_large());
        } else if self.last.replace((row, column)) >= Some((row, column)) {
            return Err(damaged());
        }
        if self.rows.len() <= row as usize {
            self.earlier_bytes += self.rows.last().map_or(0, |(text, _)| text.len());
            self.rows.resize(row as usize + 1, (String::new(), 0));
        }
        self.last_column = self.last_column.max(column);
        let (text, reached) = self.rows.last_mut().ok_or_else(damaged)?;
        text.extend((std::mem::replace(reached, column)..column).map(|_| ','));
        Ok(text)
    }

    /// An upper bound on the size of the finished CSV.
    fn size(&self) -> usize {
        let latest = self.rows.last().map_or(0, |(text, _)| text.len());
        self.earlier_bytes + latest + self.rows.len() * self.last_column as usize
    }

    fn finish(self, zero: &str) -> String {
        let mut csv = String::with_capacity(self.size());
        for (text, reached) in self.rows {
            csv.push_str(&text.replace(FORMULA_ZERO, zero));
            csv.extend((reached..self.last_column).map(|_| ','));
            csv.push('\n');
        }
        csv
    }
}
