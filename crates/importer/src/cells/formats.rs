//! Detects a file's date order and decimal mark, which one cell often cannot show.

use jiff::civil::Date;

use super::amount::{self, DecimalMark};
use super::date::RawDate;
use crate::notes::Notes;
use crate::text::quoted;
use crate::{DateOrder, ImportError};

pub struct Formats {
    pub date_order: DateOrder,
    /// Why that order: completes "dates are read day-first, because …".
    pub date_order_reason: String,
    pub decimal_mark: Option<DecimalMark>,
}

impl Formats {
    /// Reads a date in the file's order. The error is a message for the owner.
    pub fn date(&self, cell: &str) -> Result<Date, String> {
        let Self { date_order, date_order_reason, .. } = self;
        let written = RawDate::read(cell).map_err(|error| error.to_string())?;
        written.in_order(*date_order).map_err(|error| match written.proven_order() {
            Some(order) => format!(
                "this is {order}, but dates are read {date_order}, because {date_order_reason}. \
                 Write every date one way."
            ),
            None => error.to_string(),
        })
    }
}

/// Is shown every date and amount in a file, and counts those that can be read only one way.
#[derive(Default)]
pub struct FormatDetector {
    day_first: Examples,
    month_first: Examples,
    points: Examples,
    commas: Examples,
    order_matters: bool,
    /// Unambiguous dates, such as a workbook's date cells, whose day could be a month. `unswappable` counts the rest.
    swappable: Examples,
    unswappable: usize,
}

/// The cells that prove one way of writing something.
#[derive(Default)]
struct Examples {
    count: usize,
    first: Option<String>,
}

impl Examples {
    fn add(&mut self, line: u64, cell: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| format!("line {line} has {}", quoted(cell)));
    }
}

impl FormatDetector {
    pub fn date(&mut self, line: u64, cell: &str) {
        let Ok(written) = RawDate::read(cell) else { return };
        match written {
            RawDate::Certain { day: 13.., .. } => self.unswappable += 1,
            RawDate::Certain { day, month, .. } if day != month => self.swappable.add(line, cell),
            _ => {}
        }
        self.order_matters |= written.depends_on_order() && written.proven_order().is_none();
        match written.proven_order() {
            Some(DateOrder::DayFirst) => self.day_first.add(line, cell),
            Some(DateOrder::MonthFirst) => self.month_first.add(line, cell),
            None => {}
        }
    }

    pub fn amount(&mut self, line: u64, cell: &str) {
        match amount::proven_mark(cell) {
            Some(DecimalMark::Point) => self.points.add(line, cell),
            Some(DecimalMark::Comma) => self.commas.add(line, cell),
            None => {}
        }
    }

    /// Refuses a workbook whose days and months may be swapped. A spreadsheet that expects the other order turns what
    /// it can into date cells, the wrong way round, and leaves the rest as text.
    pub fn check_workbook(&self) -> Result<(), ImportError> {
        let text = self.day_first.first.as_ref().or(self.month_first.first.as_ref());
        match (&self.swappable.first, text) {
            (Some(cell), Some(text)) if self.unswappable == 0 && !self.order_matters => {
                Err(ImportError::WrongKind(format!(
                    "A spreadsheet may have swapped days and months: {cell} as a date, but {text} as text. Export the \
                 file again, and import it unopened."
                )))
            }
            _ => Ok(()),
        }
    }

    /// Decides the formats. Where a file proves both ways the majority wins, and the other rows are refused later.
    pub fn finish(self, asked: Option<DateOrder>, notes: &mut Notes) -> Formats {
        let Self { day_first, month_first, points, commas, order_matters, .. } = self;
        let (date_order, date_order_reason) = match (asked, month_first.first, day_first.first) {
            (Some(order), ..) => (order, "that order was asked for".to_owned()),
            (None, Some(proof), _) if month_first.count > day_first.count => {
                notes.about_file(format!("Dates are read month-first, because {proof}."));
                (DateOrder::MonthFirst, proof)
            }
            (None, _, Some(proof)) => (DateOrder::DayFirst, proof),
            (None, _, None) => {
                if order_matters {
                    notes.about_file("Dates are read day-first, though none proves it: 05/03 is 5 March.");
                }
                (DateOrder::DayFirst, "that is usual in Australia".to_owned())
            }
        };
        let decimal_mark = match commas.first {
            Some(proof) if commas.count > points.count => {
                notes.about_file(format!("Amounts are read with a decimal comma, because {proof}."));
                Some(DecimalMark::Comma)
            }
            _ => points.first.map(|_| DecimalMark::Point),
        };
        Formats { date_order, date_order_reason, decimal_mark }
    }
}
