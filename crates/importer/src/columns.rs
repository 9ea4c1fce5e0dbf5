//! Decides which column holds each field, from the owner's mapping and then the layout's names.

use std::borrow::Cow;

use settlemate_domain::{Cents, contact};
use settlemate_tables::Row;
use strum::EnumCount;

use crate::header::{Header, column_key};
use crate::layout::{
    self, CONTACT_LIST, Extra, ITEM_DESCRIPTIONS, LINE_AMOUNTS, LINE_ITEMS, LINES_TO_ADD, Layout, PAID_COLUMNS,
    RowHolds, SPREADSHEET, TELLING_WORDS,
};
use crate::notes::Notes;
use crate::terms::{MAX_TERMS_DAYS, Terms};
use crate::text::{clean, quoted, shown};
use crate::vocabulary::Status;
use crate::{Choices, Field, ImportError, Problem, amount, vocabulary};

pub struct Columns<'header> {
    pub layout: &'static Layout,
    pub header: &'header Header,
    /// Indexed by field. Only contact details have more than one column.
    positions: [Vec<usize>; Field::COUNT],
    extras: Vec<(Extra, usize)>,
    /// A report's bands of age, which add up to each row's amount due.
    pub bands: Vec<usize>,
    /// The status column answers "paid?" with yes or no.
    status_is_paid_flag: bool,
    /// For invoices that have neither a due date nor terms of their own.
    pub usual_terms: Option<Terms>,
    /// The amount is one line's, and an invoice's total is the sum of its lines.
    pub adds_lines: bool,
    choices: Choices,
}

impl<'header> Columns<'header> {
    fn unbound(header: &'header Header) -> Self {
        let layout = layout::recognise(header).unwrap_or(&SPREADSHEET);
        let find = |&(extra, names): &(Extra, &[&str])| {
            header.keys.iter().position(|key| names.contains(&key.as_str())).map(|index| (extra, index))
        };
        let is_report = layout.row_holds == RowHolds::OpenItem;
        Self {
            layout,
            header,
            positions: Default::default(),
            extras: layout.extras.iter().filter_map(find).collect(),
            bands: positions(&header.keys, |key| is_report && vocabulary::is_age_band(key)),
            status_is_paid_flag: false,
            usual_terms: None,
            adds_lines: false,
            choices: Choices::default(),
        }
    }

    pub fn bind(header: &'header Header, choices: &Choices, notes: &mut Notes) -> Result<Self, ImportError> {
        let is_mapped = |field| choices.maps(field);
        if let Some(reason) = layout::lookalike(header, is_mapped) {
            return Err(ImportError::WrongKind(reason));
        }
        let mut columns = Self { choices: choices.clone(), ..Self::unbound(header) };
        columns.usual_terms = choices.terms_days.map(|days| Terms::Days(days.clamp(0, MAX_TERMS_DAYS)));
        columns.apply_mapping(choices).map_err(|reason| header.refusal(reason))?;
        let matched = columns.match_names(is_mapped).map_err(|reason| header.refusal(reason))?;
        if columns.layout.signatures.is_empty() {
            if columns.has_only_contact_details() {
                columns.layout = &CONTACT_LIST;
            }
            columns.allow_for_line_items(is_mapped);
            if !matched.is_empty() {
                notes.about_file(format!("Columns matched by name: {}.", matched.join(", ")));
            }
        }
        columns.check_sales()?;
        columns.check(is_mapped).map_err(|reason| header.refusal(reason))?;
        columns.status_is_paid_flag = PAID_COLUMNS.contains(&column_key(columns.name(Field::Status)).as_str());
        columns.note_omissions(notes);
        Ok(columns)
    }

    /// The columns whose names alone say what they hold.
    pub fn matched_by_name(header: &'header Header) -> Vec<(Field, String)> {
        let matched = Field::ALL.iter().filter_map(|&field| {
            let mut columns = Self::unbound(header);
            columns.match_names(|other| other != field).ok()?;
            let names: Vec<String> =
                columns.all_positions(field).iter().map(|&at| shown(columns.name_at(at))).collect();
            columns.has(field).then(|| (field, names.join(", ")))
        });
        matched.collect()
    }

    /// Whether customers are named by headings.
    pub fn is_grouped(&self) -> bool {
        self.layout.row_holds == RowHolds::OpenItem && !self.has(Field::Customer)
    }

    /// A column of a line's amount shows that a number may be on several rows.
    fn allow_for_line_items(&mut self, is_mapped: impl Fn(Field) -> bool) {
        let keys = &self.header.keys;
        let find = |names: &[&str]| names.iter().find_map(|name| keys.iter().position(|key| key == name));
        if find(&LINE_AMOUNTS).is_none() {
            return;
        }
        let [with_tax, ..] = LINE_AMOUNTS;
        if !self.has(Field::Amount) && !self.has(Field::AmountDue) && !is_mapped(Field::Amount) {
            self.set(Field::Amount, Vec::from_iter(find(&[with_tax])));
        }
        if !self.has(Field::Description) && !is_mapped(Field::Description) {
            self.set(Field::Description, Vec::from_iter(find(&ITEM_DESCRIPTIONS)));
        }
        self.adds_lines = LINE_AMOUNTS.contains(&column_key(self.name(Field::Amount)).as_str());
        self.layout = if self.adds_lines { &LINES_TO_ADD } else { &LINE_ITEMS };
    }

    /// What a row's status means, unless only the owner can say. With nothing due it makes no difference.
    pub fn status(&self, row: &Row<'_, '_>) -> Option<Status> {
        let cell = self.cell(row, Field::Status);
        let known = if self.status_is_paid_flag { vocabulary::paid_flag(&cell) } else { vocabulary::status(&cell) };
        known.or_else(|| self.choices.meaning(&cell).map(Status::from)).or_else(|| {
            let due = self.cell(row, Field::AmountDue);
            (amount::read(&due, amount::proven_mark(&due)) == Ok(Cents::ZERO)).then_some(Status::Closed)
        })
    }

    /// Whether a customer's name may end in a job's.
    pub fn has_jobs(&self) -> bool {
        self.layout.has_jobs
            || matches!(column_key(self.name(Field::Customer)).as_str(), "customerfullname" | "customerjob")
    }

    fn has_only_contact_details(&self) -> bool {
        let is_detail = |field: &Field| *field == Field::Customer || Field::CONTACT_DETAILS.contains(field);
        (self.has(Field::Phone) || self.has(Field::Email))
            && Field::ALL.iter().filter(|&&field| self.has(field)).all(is_detail)
            && self.unused().all(|(name, _)| name.is_empty())
    }

    /// MYOB exports only the columns that are chosen, and no mapping can make up for these.
    fn check_sales(&self) -> Result<(), ImportError> {
        let has = |extra| self.extra(extra).is_some();
        let needed = [
            ("Date", self.has(Field::IssueDate)),
            ("Total", has(Extra::TotalWithTax) || self.has(Field::Amount)),
            ("Inclusive", has(Extra::TotalWithTax) || has(Extra::Inclusive)),
            ("Tax Amount", has(Extra::TotalWithTax) || has(Extra::Tax)),
            ("Sale Status", has(Extra::SaleStatus)),
            ("Amount Paid", self.has(Field::AmountPaid)),
        ];
        let missing: Vec<&str> = needed.into_iter().filter(|(_, is_there)| !is_there).map(|(name, _)| name).collect();
        if self.layout.row_holds != RowHolds::LineOfSale || missing.is_empty() {
            return Ok(());
        }
        Err(ImportError::WrongKind(format!(
            "This MYOB sales export does not say what is still owing, because it lacks these columns: {}. Export it \
             again with every field, or export the Aged Receivables [Detail] report.",
            missing.join(", ")
        )))
    }

    fn apply_mapping(&mut self, choices: &Choices) -> Result<(), String> {
        for (field, name) in &choices.columns {
            if choices.columns.iter().any(|(other, other_name)| other == field && other_name != name) {
                return Err(format!("The {} is mapped to two columns. Choose one.", field.in_words()));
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
                0 => {
                    return Err(format!("There is no column {} to read the {} from.", quoted(&name), field.in_words()));
                }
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
                return Err(format!("The {} could be in {candidates}. Choose one.", field.in_words()));
            }
            if !found.is_empty() {
                matched.push(format!("{} from {candidates}", field.in_words()));
                self.set(field, found);
            }
        }
        Ok(matched)
    }

    fn check(&self, is_mapped: impl Fn(Field) -> bool) -> Result<(), String> {
        let holds = self.layout.row_holds;
        let has_enough = |field| match field {
            _ if self.has(field) => true,
            Field::Customer => holds == RowHolds::OpenItem && !self.has(Field::Type),
            _ if matches!(holds, RowHolds::Contact | RowHolds::LineOfSale) => true,
            Field::DueDate => self.has(Field::IssueDate) && (self.usual_terms.is_some() || self.layout.is_printed),
            _ => field == Field::Amount && self.has(Field::AmountDue),
        };
        let needed = [Field::Customer, Field::Number, Field::DueDate, Field::Amount];
        let missing = needed.into_iter().filter(|&field| !has_enough(field)).map(|field| match field {
            Field::Amount => "the invoice total or the amount due".to_owned(),
            Field::DueDate if self.has(Field::IssueDate) => "the due date (or give the days to pay)".to_owned(),
            _ => format!("the {}", field.in_words()),
        });
        let missing: Vec<String> = missing.collect();
        if !missing.is_empty() {
            return Err(format!("Choose the column that holds each of these: {}.", missing.join(", ")));
        }
        if holds == RowHolds::OpenItem && !self.has(Field::AmountDue) {
            return Err("Choose the column that holds the amount due.".to_owned());
        }

        let knows_payments =
            [Field::AmountDue, Field::AmountPaid].into_iter().any(|field| self.has(field) || is_mapped(field));
        let paid_column = self.unused().find(|(_, key)| PAID_COLUMNS.contains(key));
        if let (Some((name, _)), false) = (paid_column, knows_payments || is_mapped(Field::Status)) {
            let name = quoted(name);
            return Err(format!(
                "Say what {name} holds. Choose it as the amount paid if it has dollars, or as the status if it has yes \
                 and no. To ignore it, choose no column for the amount paid."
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
        if let Some(caution) = self.layout.caution {
            notes.about_file(caution.to_owned());
        }
        // The other layouts' spare columns are known to change nothing.
        let may_tell = matches!(self.layout.row_holds, RowHolds::Invoice | RowHolds::LineItem);
        for (name, _) in
            self.unused().filter(|(_, key)| may_tell && TELLING_WORDS.iter().any(|word| key.contains(word)))
        {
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

    /// A contact detail may have several columns.
    pub fn filled_cells<'rows>(&self, row: &Row<'_, 'rows>, field: Field) -> impl Iterator<Item = Cow<'rows, str>> {
        self.all_positions(field).iter().map(|&at| row.cell(at)).filter(|cell| !cell.is_empty())
    }

    /// The row's first usable address.
    pub fn email(&self, row: &Row<'_, '_>) -> Option<String> {
        self.filled_cells(row, Field::Email).find_map(|cell| contact::email(&cell))
    }

    pub fn extra(&self, wanted: Extra) -> Option<usize> {
        self.extras.iter().find(|(extra, _)| *extra == wanted).map(|&(_, index)| index)
    }

    pub fn extra_cell<'rows>(&self, row: &Row<'_, 'rows>, extra: Extra) -> Cow<'rows, str> {
        self.extra(extra).map(|index| row.cell(index)).unwrap_or_default()
    }

    pub fn problem(&self, row: &Row<'_, '_>, field: Field, message: impl Into<String>) -> Problem {
        self.problem_at(row, self.position(field), message)
    }

    pub fn problem_at(&self, row: &Row<'_, '_>, position: Option<usize>, message: impl Into<String>) -> Problem {
        let cell = position.map(|index| (shown(self.name_at(index)), shown(&row.cell(index))));
        Problem { line: row.line, cell, message: message.into() }
    }
}

fn positions(names: &[String], is_wanted: impl Fn(&String) -> bool) -> Vec<usize> {
    names.iter().enumerate().filter(|(_, name)| is_wanted(name)).map(|(index, _)| index).collect()
}
