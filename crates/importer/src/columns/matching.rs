//! Decides which column holds each field, from the owner's choices and then the layout's names, and refuses a file
//! whose columns cannot say what is owed.

use enum_map::EnumMap;
use itertools::Itertools;
use settlemate_tables::clean;

use super::header::{Header, column_key};
use super::layout::{
    self, BALANCE_WORDS, CONTACT_LIST, ITEM_DESCRIPTIONS, LINE_AMOUNTS, LINE_ITEMS, LINES_TO_ADD, MyobField,
    PAID_COLUMNS, PAYABLES_TITLES, RowKind, SPREADSHEET, XERO_TEMPLATE,
};
use super::mapping::Columns;
use crate::cells::keywords;
use crate::notes::Notes;
use crate::text::{excerpt, key, quoted};
use crate::{Choices, Field, ImportError};

pub fn match_columns<'a>(
    header: &'a Header,
    choices: &'a Choices,
    notes: &mut Notes,
) -> Result<Columns<'a>, ImportError> {
    if let Some(reason) = lookalike(header, choices) {
        return Err(ImportError::WrongKind(reason.to_owned()));
    }
    let layout = header.layout().unwrap_or(&SPREADSHEET);
    let myob = layout.myob_columns.iter().map(|&(field, names)| (field, header.positions_of(names).into_iter().min()));
    let mut columns = Columns {
        layout,
        header,
        choices,
        positions: EnumMap::default(),
        myob: myob.collect(),
        age_bands: header.keys.iter().positions(|key| keywords::is_age_band(key)).collect(),
        status_is_paid_flag: false,
        adds_lines: false,
    };
    let ask_owner =
        |reason: String| ImportError::Columns { reason, line: header.line, columns: header.offered_names() };
    columns.apply_choices().map_err(ask_owner)?;
    let matched = columns.match_names().map_err(ask_owner)?;
    if layout.signatures.is_empty() {
        if columns.has_only_contact_details() {
            columns.layout = &CONTACT_LIST;
        }
        columns.detect_line_items();
        if !matched.is_empty() {
            notes.about_file(format!("Columns matched by name: {}.", matched.join(", ")));
        }
    }
    columns.check_myob_sales()?;
    columns.check().map_err(ask_owner)?;
    columns.status_is_paid_flag = PAID_COLUMNS.contains(&column_key(columns.name(Field::Status)).as_str());
    columns.note_omissions(notes);
    Ok(columns)
}

/// The columns whose names alone say what they hold.
pub fn matched_by_name(header: &Header) -> Vec<(Field, String)> {
    let matched = header.layout().unwrap_or(&SPREADSHEET).columns.iter().filter_map(|&(field, names)| {
        let found = header.positions_of(names);
        let names = found.iter().map(|&index| excerpt(header.name(index))).join(", ");
        (!found.is_empty() && !is_ambiguous(field, &found)).then_some((field, names))
    });
    matched.sorted_by_key(|&(field, _)| field as usize).collect()
}

fn is_ambiguous(field: Field, found: &[usize]) -> bool {
    found.len() > 1 && !Field::CONTACT_DETAILS.contains(&field)
}

/// Why a file that is easily mistaken for an export of invoices is not one.
fn lookalike(header: &Header, choices: &Choices) -> Option<&'static str> {
    let has_title = |part: &&str| header.titles.iter().any(|title| key(title).contains(part));
    let age_bands = header.keys.iter().filter(|key| keywords::is_age_band(key)).count();
    let is_numbered = choices.maps(Field::Number) || header.keys.iter().any(|key| layout::holds(key, Field::Number));
    if PAYABLES_TITLES.iter().any(has_title) || header.has_all(&["colastname", "purchaseno"]) {
        Some("This lists what you owe your suppliers. Export receivables, which customers owe you.")
    } else if age_bands >= 3 && !is_numbered {
        Some(
            "This is a summary, with a row for each customer and none for their invoices. Export the Aged Receivables \
             Detail report instead. QuickBooks calls it A/R Ageing Detail.",
        )
    } else if !choices.maps(Field::AmountDue) && header.layout().is_none() && header.has_all(XERO_TEMPLATE) {
        Some(
            "This is Xero's template for importing invoices into Xero, which does not say what is still owing. In \
             Xero, open the list of sales invoices and choose Export. That file has an InvoiceAmountDue column.",
        )
    } else {
        None
    }
}

impl Columns<'_> {
    /// Switches to a layout of line items if there is a column of a line's amount.
    fn detect_line_items(&mut self) {
        let first_of = |names: &[&str]| Vec::from_iter(self.header.positions_of(names).first().copied());
        if first_of(&LINE_AMOUNTS).is_empty() {
            return;
        }
        let [with_tax, ..] = LINE_AMOUNTS;
        if !self.is_decided(Field::Amount) && !self.has(Field::AmountDue) {
            self.positions[Field::Amount] = first_of(&[with_tax]);
        }
        if !self.is_decided(Field::Description) {
            self.positions[Field::Description] = first_of(&ITEM_DESCRIPTIONS);
        }
        self.adds_lines = LINE_AMOUNTS.contains(&column_key(self.name(Field::Amount)).as_str());
        self.layout = if self.adds_lines { &LINES_TO_ADD } else { &LINE_ITEMS };
    }

    /// Whether the field has a column, or the owner has said that it has none.
    fn is_decided(&self, field: Field) -> bool {
        self.has(field) || self.choices.maps(field)
    }

    fn has_only_contact_details(&self) -> bool {
        let is_detail = |field: &Field| *field == Field::Customer || Field::CONTACT_DETAILS.contains(field);
        (self.has(Field::Phone) || self.has(Field::Email))
            && Field::ALL.iter().filter(|&&field| self.has(field)).all(is_detail)
            && self.unused().all(|(name, _)| name.is_empty())
    }

    /// MYOB exports only the columns that are chosen, and no mapping can make up for these.
    fn check_myob_sales(&self) -> Result<(), ImportError> {
        let has = |field: MyobField| self.myob[field].is_some();
        let needed = [
            ("Date", self.has(Field::IssueDate)),
            ("Total", has(MyobField::TotalWithTax) || self.has(Field::Amount)),
            ("Inclusive", has(MyobField::TotalWithTax) || has(MyobField::Inclusive)),
            ("Tax Amount", has(MyobField::TotalWithTax) || has(MyobField::Tax)),
            ("Sale Status", has(MyobField::SaleStatus)),
            ("Amount Paid", self.has(Field::AmountPaid)),
        ];
        let missing = needed.into_iter().filter(|(_, is_there)| !is_there).map(|(name, _)| name).join(", ");
        if self.layout.row_kind != RowKind::SaleLine || missing.is_empty() {
            return Ok(());
        }
        Err(ImportError::WrongKind(format!(
            "This MYOB sales export does not say what is still owing, because it lacks these columns: {missing}. Export \
             it again with every field, or export the Aged Receivables [Detail] report."
        )))
    }

    fn apply_choices(&mut self) -> Result<(), String> {
        for (field, name) in &self.choices.columns {
            if self.choices.columns.iter().any(|(other, other_name)| other == field && other_name != name) {
                return Err(format!("The {} is mapped to two columns. Choose one.", field.in_words()));
            }
            let (name, key) = (clean(name), column_key(name));
            if name.is_empty() {
                continue;
            }
            let mut found: Vec<usize> = self.header.names.iter().positions(|candidate| *candidate == name).collect();
            if found.is_empty() && !key.is_empty() {
                found = self.header.positions_of(&[&key]);
            }
            match found.len() {
                0 => {
                    return Err(format!("There is no column {} to read the {} from.", quoted(&name), field.in_words()));
                }
                1 => self.positions[*field] = found,
                _ => return Err(format!("More than one column is called {}. Rename all but one.", quoted(&name))),
            }
        }
        Ok(())
    }

    /// Matches the fields that the owner has not chosen. Returns what it matched, for the owner to check.
    fn match_names(&mut self) -> Result<Vec<String>, String> {
        let mut matched = Vec::new();
        for &(field, names) in self.layout.columns.iter().filter(|(field, _)| !self.choices.maps(*field)) {
            let mut found = self.header.positions_of(names);
            // An amount due that is mapped as the amount is still net of payments, which must not come off twice.
            let is_net = |index| field == Field::AmountDue && self.position(Field::Amount) == Some(index);
            found.retain(|&index| !self.is_used(index) || is_net(index));
            let candidates = found.iter().map(|&index| quoted(self.header.name(index))).join(" or ");
            if is_ambiguous(field, &found) {
                return Err(format!("The {} could be in {candidates}. Choose one.", field.in_words()));
            }
            if !found.is_empty() {
                matched.push(format!("{} from {candidates}", field.in_words()));
                self.positions[field] = found;
            }
        }
        Ok(matched)
    }

    /// Requires the columns that say who owes what, and when. The error asks the owner to choose them.
    fn check(&self) -> Result<(), String> {
        let has_enough = |field| match field {
            _ if self.has(field) => true,
            Field::Customer => self.is_report() && !self.has(Field::Type),
            _ if matches!(self.layout.row_kind, RowKind::Contact | RowKind::SaleLine) => true,
            Field::DueDate => {
                self.has(Field::IssueDate) && (self.choices.terms_days.is_some() || self.layout.is_printed)
            }
            _ => field == Field::Amount && self.has(Field::AmountDue),
        };
        let needed = [Field::Customer, Field::Number, Field::DueDate, Field::Amount];
        let mut missing = needed.into_iter().filter(|&field| !has_enough(field)).map(|field| match field {
            Field::Amount => "the invoice total or the amount due".to_owned(),
            Field::DueDate if self.has(Field::IssueDate) => "the due date (or give the days to pay)".to_owned(),
            _ => format!("the {}", field.in_words()),
        });
        let missing = missing.join(", ");
        if !missing.is_empty() {
            return Err(format!("Choose the column that holds each of these: {missing}."));
        }
        if self.is_report() && !self.has(Field::AmountDue) {
            return Err("Choose the column that holds the amount due.".to_owned());
        }

        let knows_payments =
            self.is_decided(Field::AmountDue) || self.is_decided(Field::AmountPaid) || self.choices.maps(Field::Status);
        if !knows_payments && let Some((name, _)) = self.unused().find(|(_, key)| PAID_COLUMNS.contains(key)) {
            let name = quoted(name);
            return Err(format!(
                "Say what {name} holds. Choose it as the amount paid if it has dollars, or as the status if it has yes \
                 and no. To ignore it, choose no column for the amount paid."
            ));
        }

        let mut amount_names = Field::AMOUNTS.into_iter().map(|field| self.name(field));
        match amount_names.find(|name| keywords::names_foreign_currency(name)) {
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
            notes.about_file(caution);
        }
        // The other layouts' spare columns are known to change nothing.
        let may_matter = |key: &str| self.is_list() && BALANCE_WORDS.iter().any(|word| key.contains(word));
        for (name, _) in self.unused().filter(|(_, key)| may_matter(key)) {
            notes.about_file(format!(
                "The column {} was not read. If it changes what is owed, map it, or remove the rows that owe nothing.",
                quoted(name)
            ));
        }
        for &line in &self.header.wide_lines_above {
            notes.about_line("rows above the column names", line, || "not read: it is above the column names.".into());
        }
    }

    fn is_used(&self, index: usize) -> bool {
        self.positions.values().any(|positions| positions.contains(&index))
    }

    /// The name and key of each column that is not read.
    fn unused(&self) -> impl Iterator<Item = (&str, &str)> {
        let columns = self.header.names.iter().zip(&self.header.keys).enumerate();
        columns.filter(|&(index, _)| !self.is_used(index)).map(|(_, (name, key))| (name.as_str(), key.as_str()))
    }
}
