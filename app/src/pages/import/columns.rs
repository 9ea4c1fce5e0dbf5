//! The form that says which column holds what.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::PATH;
use crate::Values;
use crate::components::Card;
use crate::forms::names::{AUTOMATIC, DATE_ORDER, NO_COLUMN, SHEET, STATUSES, STEP, Step, TERMS};
use crate::forms::{Choice, Command, Entry, Field, Form, Select};

#[cfg(feature = "ssr")]
const _: () = assert!(STATUSES.len() == settlemate_engine::books::import::MAX_UNKNOWN_STATUSES);

const MAIN_FIELDS: [(&str, &str); 6] = [
    ("customer", "Customer"),
    ("number", "Invoice number"),
    ("due-date", "Due date"),
    ("issue-date", "Invoice date"),
    ("amount", "Invoice total"),
    ("amount-due", "Amount due"),
];
const OTHER_FIELDS: [(&str, &str); 9] = [
    ("amount-paid", "Amount paid"),
    ("status", "Status"),
    ("type", "Type"),
    ("currency", "Currency"),
    ("description", "Description"),
    ("email", "E-mail"),
    ("phone", "Phone"),
    ("state", "State"),
    ("postcode", "Postcode"),
];

#[derive(Clone, Serialize, Deserialize)]
pub struct Columns {
    sheets: Vec<String>,
    names: Vec<String>,
    /// For each field, the columns that match it by name. They are read unless another is chosen.
    matched: Values,
    /// What the form starts with.
    chosen: Values,
    /// Each unfamiliar status, and its meaning if it has been given one.
    statuses: Values,
}

#[cfg(feature = "ssr")]
impl From<&settlemate_engine::books::import::Outline> for Columns {
    fn from(outline: &settlemate_engine::books::import::Outline) -> Self {
        let place = |name: &String| match outline.columns.iter().position(|column| column.eq_ignore_ascii_case(name)) {
            Some(index) => index.to_string(),
            None => if name.is_empty() { NO_COLUMN } else { AUTOMATIC }.to_owned(),
        };
        let choices = &outline.choices;
        let chosen = Values(choices.columns.iter().map(|(field, name)| (field.to_string(), place(name))).collect())
            .with(SHEET, outline.sheet.as_deref().unwrap_or_default())
            .with(DATE_ORDER, &choices.date_order.map(|order| order.to_string()).unwrap_or_default())
            .with(TERMS, &choices.terms_days.map(|days| days.to_string()).unwrap_or_default());
        let matched = Values(outline.matched.iter().map(|(field, names)| (field.to_string(), names.clone())).collect());
        let meanings =
            choices.statuses.iter().map(|(_, meaning)| meaning.to_string()).chain(std::iter::repeat(String::new()));
        let statuses = Values(outline.statuses().cloned().zip(meanings).collect());
        Self { sheets: outline.sheets.clone(), names: outline.columns.clone(), matched, chosen, statuses }
    }
}

pub fn form(id: String, columns: Columns) -> AnyView {
    let about = "Your choices are remembered for every file with these columns. A column that is not read is not kept.";
    view! {
        <Card title="Columns" about=about>
            <Form command=Command::Import button="Preview" cancel=PATH>
                <input type="hidden" name=STEP value=Step::Columns.as_str() />
                <input type="hidden" name="importId" value=id />
                {sheets(&columns)}
                {statuses(&columns)}
                {(!columns.names.is_empty()).then(|| fields(&columns))}
            </Form>
        </Card>
    }
    .into_any()
}

fn sheets(Columns { sheets, chosen, .. }: &Columns) -> Option<AnyView> {
    let (choices, value) = (sheets.iter().map(|name| Choice::new(name, name)).collect(), chosen.get(SHEET).to_owned());
    (sheets.len() > 1).then(|| view! { <Select name=SHEET label="Sheet" choices=choices value=value /> }.into_any())
}

fn statuses(Columns { statuses, .. }: &Columns) -> Option<AnyView> {
    let select = |(name, (status, meaning)): (&'static str, &(String, String))| {
        let label = if status.is_empty() { "A blank status means".to_owned() } else { format!("“{status}” means") };
        let choices = Choice::list(&[
            ("", "Not chosen"),
            ("owed", "It is owed"),
            ("paid", "It is paid or written off"),
            ("void", "It is void"),
            ("draft", "It is not a debt yet"),
        ]);
        view! { <Select name=name label=label choices=choices value=meaning.clone() /> }.into_any()
    };
    let selects = STATUSES.into_iter().zip(&statuses.0).map(select).collect_view();
    (!statuses.0.is_empty())
        .then(|| view! { <div class="grid gap-5 sm:grid-cols-2 lg:grid-cols-3">{selects}</div> }.into_any())
}

fn fields(Columns { names, matched, chosen, .. }: &Columns) -> AnyView {
    let select = |(field, label): (&'static str, &'static str)| {
        let mut choices = match matched.get(field) {
            "" => vec![Choice::new(AUTOMATIC, "Not chosen"), Choice::new(NO_COLUMN, "No column")],
            name => vec![Choice::new(AUTOMATIC, format!("{name} (by its name)")), Choice::new(NO_COLUMN, "No column")],
        };
        choices.extend(names.iter().enumerate().map(|(index, name)| Choice::new(index.to_string(), name)));
        view! { <Select name=field label=label choices=choices value=chosen.get(field).to_owned() /> }.into_any()
    };
    let (main, others) = (MAIN_FIELDS.map(select).collect_view(), OTHER_FIELDS.map(select).collect_view());
    let orders = Choice::list(&[
        ("", "Day first, unless the file proves otherwise"),
        ("day-first", "Day first: 05/03 is 5 March"),
        ("month-first", "Month first: 05/03 is 3 May"),
    ]);
    let (order, terms) = (chosen.get(DATE_ORDER).to_owned(), chosen.get(TERMS).to_owned());
    view! {
        <div class="grid gap-5 sm:grid-cols-2 lg:grid-cols-3">{main}</div>
        <div class="grid gap-5 sm:grid-cols-2">
            <Select name=DATE_ORDER label="Order of dates" choices=orders value=order />
            <Field name=TERMS label="Days to pay" entry=Entry::Digits value=terms optional=true hint="Only for invoices that have no due date." />
        </div>
        <h3 class="font-semibold">"If the file has them"</h3>
        <div class="grid gap-5 sm:grid-cols-2 lg:grid-cols-3">{others}</div>
    }
    .into_any()
}
