//! Decides which column holds each field, from the owner's mapping and then the layout's names.

use std::borrow::Cow;

use strum::EnumCount;

use crate::header::{Header, column_key};
use crate::layout::{EXPORTS, LOOKALIKES, Layout, PAID_COLUMNS, SPREADSHEET, TELLING_WORDS};
use crate::notes::Notes;
use crate::table::Row;
use crate::text::{clean, quoted, shown};
use crate::{Field, ImportError, Options, Problem, vocabulary};

pub struct Columns<'header> {
    pub layout: &'static Layout,
    pub header: &'header Header,
    /// Indexed by field. Only contact details have more than one column.
    positions: [Vec<usize>; Field::COUNT],
    /// The status column answers "paid?" with yes or no.
    pub status_is_paid_flag: bool,
}

impl<'header> Columns<'header> {
    pub fn bind(header: &'header Header, options: &Options, notes: &mut Notes) -> Result<Self, ImportError> {
        let is_mapped = |field| options.columns.iter().any(|&(mapped, _)| mapped == field);
        let export = EXPORTS.iter().find(|layout| header.has_all(layout.signature));
        let lookalike = LOOKALIKES.iter().find(|lookalike| header.has_all(lookalike.signature));
        if let (None, Some(lookalike), false) = (export, lookalike, is_mapped(Field::AmountDue)) {
            return Err(ImportError::WrongKind(format!("This is {}. {}", lookalike.name, lookalike.advice)));
        }

        let layout = export.unwrap_or(&SPREADSHEET);
        let mut columns = Self { layout, header, positions: Default::default(), status_is_paid_flag: false };
        columns.apply_mapping(options).map_err(|reason| header.refusal(reason))?;
        let matched = columns.match_names(is_mapped).map_err(|reason| header.refusal(reason))?;
        columns.check(is_mapped).map_err(|reason| header.refusal(reason))?;
        columns.status_is_paid_flag = PAID_COLUMNS.contains(&column_key(columns.name(Field::Status)).as_str());

        if export.is_none() && !matched.is_empty() {
            notes.about_file(format!("Columns matched by name: {}.", matched.join(", ")));
        }
        columns.note_omissions(notes);
        Ok(columns)
    }

    fn apply_mapping(&mut self, options: &Options) -> Result<(), String> {
        for (field, name) in &options.columns {
            if options.columns.iter().any(|(other, other_name)| other == field && other_name != name) {
                return Err(format!("The field {field} is mapped to two columns. Give --map {field}=Column once."));
            }
            let (name, key) = (clean(name), column_key(name));
            if name.is_empty() {
                continue;
            }
            let mut found = positions(&self.header.names, |candidate| *candidate == name);
            if found.is_empty() && !key.is_empty() {
                found = positions(&self.header.keys, |candidate| *candidate == key);
            }
            match found.len() {
                0 => return Err(format!("There is no column {} to read {field} from.", quoted(&name))),
                1 => self.set(*field, found),
                _ => return Err(format!("More than one column is called {}. Rename all but one.", quoted(&name))),
            }
        }
        Ok(())
    }

    /// Returns what it matched, for the owner to check.
    fn match_names(&mut self, is_mapped: impl Fn(Field) -> bool) -> Result<Vec<String>, String> {
        let mut matched = Vec::new();
        for &(field, names) in self.layout.columns.iter().filter(|(field, _)| !is_mapped(*field)) {
            let mut found: Vec<usize> =
                names.iter().flat_map(|name| positions(&self.header.keys, |key| key == name)).collect();
            // An amount due that is mapped as the amount is still net of payments, which must not come off twice.
            let is_net = |index| field == Field::AmountDue && self.position(Field::Amount) == Some(index);
            found.retain(|&index| !self.is_used(index) || is_net(index));
            let candidates = found.iter().map(|&index| quoted(self.name_at(index))).collect::<Vec<_>>().join(" or ");
            if found.len() > 1 && !Field::CONTACT_DETAILS.contains(&field) {
                return Err(format!("The {field} could be in {candidates}. Choose with --map {field}=Column."));
            }
            if !found.is_empty() {
                matched.push(format!("{field} from {candidates}"));
                self.set(field, found);
            }
        }
        Ok(matched)
    }

    fn check(&self, is_mapped: impl Fn(Field) -> bool) -> Result<(), String> {
        let has_enough = |field| self.has(field) || (field == Field::Amount && self.has(Field::AmountDue));
        let needed = [Field::Customer, Field::Number, Field::DueDate, Field::Amount];
        let flags: Vec<String> = needed
            .into_iter()
            .filter(|&field| !has_enough(field))
            .map(|field| format!("--map {field}=Column"))
            .collect();
        if !flags.is_empty() {
            let instead = if has_enough(Field::Amount) { "" } else { " (or amount-due in place of amount)" };
            return Err(format!("Say which column holds what: {}{instead}.", flags.join(" ")));
        }

        let knows_payments =
            [Field::AmountDue, Field::AmountPaid].into_iter().any(|field| self.has(field) || is_mapped(field));
        let paid_column = self.unused().find(|(_, key)| PAID_COLUMNS.contains(key));
        if let (Some((name, _)), false) = (paid_column, knows_payments || is_mapped(Field::Status)) {
            let name = quoted(name);
            return Err(format!(
                "Say what {name} holds: --map amount-paid={name} for dollars, --map status={name} for yes and no, \
                 or --map amount-paid= to ignore it."
            ));
        }

        let mut amount_names = Field::AMOUNTS.into_iter().map(|field| self.name(field));
        match amount_names.find(|name| vocabulary::names_foreign_currency(name)) {
            Some(name) => Err(format!("{} is not in Australian dollars. Map a column that is.", quoted(name))),
            None => Ok(()),
        }
    }

    fn note_omissions(&self, notes: &mut Notes) {
        for field in self.layout.expected.iter().filter(|&&field| !self.has(field)) {
            notes.about_file(format!(
                "No {field} column was read, though a {} has one. Every row is taken as an approved sale in \
                 Australian dollars unless another column says otherwise.",
                self.layout.name
            ));
        }
        for (name, _) in self.unused().filter(|(_, key)| TELLING_WORDS.iter().any(|word| key.contains(word))) {
            notes.about_file(format!(
                "The column {} was not read. If it changes what is owed, map it, or remove the rows that owe nothing.",
                quoted(name)
            ));
        }
        for &line in &self.header.wide_lines_above {
            notes.about_line("rows above the column names", line, || "not read: it is above the column names.".into());
        }
    }

    fn set(&mut self, field: Field, found: Vec<usize>) {
        if let Some(slot) = self.positions.get_mut(field as usize) {
            *slot = found;
        }
    }

    fn is_used(&self, index: usize) -> bool {
        self.positions.iter().any(|positions| positions.contains(&index))
    }

    /// The name and key of each column that is not read.
    fn unused(&self) -> impl Iterator<Item = (&str, &str)> {
        let columns = self.header.names.iter().zip(&self.header.keys).enumerate();
        columns.filter(|&(index, _)| !self.is_used(index)).map(|(_, (name, key))| (name.as_str(), key.as_str()))
    }

    fn name_at(&self, index: usize) -> &str {
        self.header.names.get(index).map_or("", String::as_str)
    }

    pub fn all_positions(&self, field: Field) -> &[usize] {
        self.positions.get(field as usize).map_or(&[], Vec::as_slice)
    }

    pub fn position(&self, field: Field) -> Option<usize> {
        self.all_positions(field).first().copied()
    }

    pub fn has(&self, field: Field) -> bool {
        self.position(field).is_some()
    }

    pub fn name(&self, field: Field) -> &str {
        self.position(field).map_or("", |index| self.name_at(index))
    }

    /// Empty where the file has no such column.
    pub fn cell<'rows>(&self, row: &Row<'_, 'rows>, field: Field) -> Cow<'rows, str> {
        self.position(field).map(|index| row.cell(index)).unwrap_or_default()
    }

    pub fn problem(&self, row: &Row<'_, '_>, field: Field, message: impl Into<String>) -> Problem {
        let cell = self.has(field).then(|| (shown(self.name(field)), shown(&self.cell(row, field))));
        Problem { line: row.line, cell, message: message.into() }
    }
}

fn positions(names: &[String], is_wanted: impl Fn(&String) -> bool) -> Vec<usize> {
    names.iter().enumerate().filter(|(_, name)| is_wanted(name)).map(|(index, _)| index).collect()
}
