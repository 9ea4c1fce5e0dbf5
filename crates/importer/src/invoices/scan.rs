//! A first pass over the rows, for what only the file as a whole can say.

use std::collections::HashMap;

use settlemate_domain::Cents;
use settlemate_tables::Row;

use super::jobs::JobEmails;
use super::role::{RowRole, apparent_role, is_grand_total};
use crate::cells::amount;
use crate::cells::formats::{FormatDetector, Formats};
use crate::cells::keywords::{self, Currency, Kind};
use crate::columns::layout::{MyobField, RowKind};
use crate::columns::mapping::Columns;
use crate::limits::MAX_UNKNOWN_STATUSES;
use crate::notes::Notes;
use crate::sheets::Sheet;
use crate::{Field, ImportError, Problem};

pub struct Scan {
    pub formats: Formats,
    pub has_foreign_currency: bool,
    pub has_subtotals: bool,
    /// A row with more cells has a stray separator. It exceeds the header's width only if every row's does.
    pub max_width: usize,
    /// Only for a file whose customers may have jobs.
    pub job_emails: Option<JobEmails>,
    /// By number in upper case, and only for a file that has the amounts of lines but no totals.
    line_totals: Option<HashMap<String, LineTotal>>,
    last_item_line: Option<u64>,
}

struct LineTotal {
    sum: Cents,
    /// Exports that were joined end to end may each have the invoice. Only the first counts.
    export: usize,
}

impl Scan {
    pub fn run(sheet: &Sheet<'_>, columns: &Columns<'_>, notes: &mut Notes) -> Result<Self, ImportError> {
        let (mut detector, mut statuses) = (FormatDetector::default(), Vec::<Problem>::new());
        let (mut has_foreign_currency, mut has_subtotals, mut has_grand_total) = (false, false, false);
        let (mut narrowest, mut last_item_line) = (usize::MAX, None);
        let mut job_emails = columns.has_jobs().then(JobEmails::default);
        let mut rows = columns.header.rows_below(&sheet.text);
        while let Some(row) = rows.next_row()? {
            let cell = |field: Field| columns.cell(&row, field);
            match apparent_role(&row, columns) {
                RowRole::Totals if is_grand_total(&row, columns) => has_grand_total = true,
                RowRole::Totals => has_subtotals = true,
                RowRole::Item => {
                    if let Some(job_emails) = &mut job_emails {
                        job_emails.add(&cell(Field::Customer), columns.email(&row));
                    }
                    collect_unknown_status(&row, columns, &mut statuses);
                    narrowest = narrowest.min(row.width());
                    last_item_line = Some(row.line);
                    has_foreign_currency |= keywords::currency(&cell(Field::Currency)) == Some(Currency::Foreign);
                    detector.date(row.line, &cell(Field::DueDate));
                    detector.date(row.line, &cell(Field::IssueDate));
                    for field in Field::AMOUNTS {
                        detector.amount(row.line, &cell(field));
                    }
                    detector.amount(row.line, &columns.myob_cell(&row, MyobField::TotalWithTax));
                }
                RowRole::Filler | RowRole::Heading | RowRole::Footer => {}
            }
        }
        // A report that has only its total says that everyone has paid.
        if last_item_line.is_none() && !(columns.is_report() && has_grand_total) {
            return Err(match columns.layout.row_kind {
                RowKind::Contact => ImportError::WrongKind("This list of contacts has no one in it.".into()),
                _ => ImportError::Empty,
            });
        }
        if sheet.name.is_some() {
            detector.check_workbook()?;
        }
        if (1..=MAX_UNKNOWN_STATUSES.saturating_sub(columns.choices.statuses.len())).contains(&statuses.len()) {
            return Err(ImportError::Statuses(statuses));
        }
        let formats = detector.finish(columns.choices.date_order, notes);
        let line_totals = columns.adds_lines.then(|| add_up_lines(&sheet.text, columns, &formats)).transpose()?;
        let max_width = narrowest.max(columns.header.names.len());
        Ok(Self { formats, has_foreign_currency, has_subtotals, max_width, job_emails, line_totals, last_item_line })
    }

    pub fn role(&self, row: &Row<'_, '_>, columns: &Columns<'_>) -> RowRole {
        match apparent_role(row, columns) {
            RowRole::Footer if Some(row.line) < self.last_item_line => RowRole::Item,
            role => role,
        }
    }

    /// The sum of an invoice's lines, in a file that has no totals.
    pub fn line_total(&self, number: &str) -> Option<Cents> {
        Some(self.line_totals.as_ref()?.get(&number.to_uppercase())?.sum)
    }
}

/// An amount that cannot be read is left out here, and refused later with its row.
fn add_up_lines(
    text: &str,
    columns: &Columns<'_>,
    formats: &Formats,
) -> Result<HashMap<String, LineTotal>, ImportError> {
    let (mut totals, mut export) = (HashMap::new(), 0);
    let mut rows = columns.header.rows_below(text);
    while let Some(row) = rows.next_row()? {
        export += usize::from(columns.header.is_repeated_by(&row));
        let number = columns.cell(&row, Field::Number).to_uppercase();
        let line = amount::read(&columns.cell(&row, Field::Amount), formats.decimal_mark);
        if let (false, Ok(line)) = (number.is_empty(), line) {
            let total = totals.entry(number).or_insert(LineTotal { sum: Cents::ZERO, export });
            if total.export == export {
                total.sum += line;
            }
        }
    }
    Ok(totals)
}

/// Adds a row's status to those to ask about. A row that has the wrong width is refused for that instead.
fn collect_unknown_status(row: &Row<'_, '_>, columns: &Columns<'_>, asked: &mut Vec<Problem>) {
    let is_sale = || keywords::kind(&columns.cell(row, Field::Type)) != Some(Kind::Bill);
    let has_room = asked.len() <= MAX_UNKNOWN_STATUSES && row.width() == columns.header.names.len();
    if columns.has(Field::Status) && has_room && columns.status(row).is_none() && is_sale() {
        let question = "not a known status. Say whether it means owed, paid, void or draft.";
        let problem = columns.problem_at(row, columns.position(Field::Status), question);
        let word = |problem: &Problem| problem.cell.as_ref().map(|(_, word)| word.to_lowercase());
        if asked.iter().all(|earlier| word(earlier) != word(&problem)) {
            asked.push(problem);
        }
    }
}
