//! From what a person typed to the engine's arguments.

use serde_json::Value;
use settlemate_domain::fields::Arguments;
use settlemate_domain::refusal::Issue;
use settlemate_domain::user::Role;
use settlemate_domain::{Cents, Error};
use settlemate_engine::{Actor, Engine, Result};

use crate::Values;
use crate::forms::shown;
use crate::server::Caller;

/// Typed in dollars. The engine knows each by the same name with [`CENTS`] after it.
const DOLLAR_FIELDS: &[&str] = &[
    "amount",
    "totalAmount",
    "atStake",
    "total",
    "maxDebit",
    "maxPerTransaction",
    "maxDaily",
    "maxMonthly",
    "minimum",
    "leastInstalment",
];
pub const CENTS: &str = "Cents";

/// A file that came with a form.
pub struct File {
    pub field: String,
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub(crate) fn take(files: &mut Vec<Self>, field: &str) -> Option<Self> {
        Some(files.swap_remove(files.iter().position(|file| file.field == field)?))
    }
}

pub struct Input {
    pub caller: Caller,
    pub values: Values,
    pub files: Vec<File>,
    pub arguments: Arguments,
}

/// Dollars that cannot be read go on as a word that is no amount, so the engine names them with every other problem.
/// They never go on as typed, which it could take for cents.
pub fn arguments(values: &Values) -> Arguments {
    let argument = |(name, text): &(String, String)| {
        if !DOLLAR_FIELDS.contains(&name.as_str()) {
            return (!name.ends_with(CENTS)).then(|| (name.clone(), Value::from(text.as_str())));
        }
        let cents = Cents::from_dollars(text).map_or_else(|| "unreadable".into(), |cents| cents.0.into());
        (!text.trim().is_empty()).then(|| (format!("{name}{CENTS}"), cents))
    };
    // Backwards, so that the first of a repeated name wins here as it does in `Values::get`.
    values.0.iter().rev().filter(|(name, _)| !is_untouched(values, name)).filter_map(argument).collect()
}

/// What a field held when its form was drawn, if the form says.
fn as_shown<'a>(values: &'a Values, name: &str) -> Option<&'a str> {
    let name = shown(name);
    values.0.iter().find(|(field, _)| *field == name).map(|(_, text)| text.as_str())
}

/// A field that comes back as it was shown must not undo what someone else has changed since.
fn is_untouched(values: &Values, name: &str) -> bool {
    as_shown(values, name).is_some_and(|shown| shown.lines().eq(values.get(name).lines()))
}

impl Input {
    pub fn new(caller: Caller, values: Values, files: Vec<File>) -> Self {
        Self { caller, arguments: arguments(&values), values, files }
    }

    /// The name and the bytes of a form's one file. Both are empty if it has none, which the engine refuses.
    pub fn take_file(&mut self) -> (String, Vec<u8>) {
        File::take(&mut self.files, "file").map(|file| (file.name, file.bytes)).unwrap_or_default()
    }

    pub fn engine(&self) -> &Engine {
        &self.caller.engine
    }

    pub fn actor(&self) -> &Actor {
        &self.caller.actor
    }

    pub fn text(&self, name: &str) -> &str {
        self.values.get(name).trim()
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.arguments.insert(name.to_owned(), value.into());
    }

    /// Makes a list of a group of tick boxes. With none ticked it is an empty list, not an omitted one.
    pub fn gather(&mut self, name: &str) {
        self.set(name, self.values.all(name).collect::<Value>());
    }

    /// The same for an edit: what is ticked `now` in the books, with the boxes that this person has changed.
    pub fn gather_changes<T: ToString>(&mut self, name: &str, now: &[T]) {
        let mut ticked: Vec<String> =
            now.iter().map(T::to_string).chain(self.values.all(name).map(str::to_owned)).collect();
        ticked.retain(|value| {
            self.new_tick(name, value).unwrap_or_else(|| now.iter().any(|it| it.to_string() == *value))
        });
        self.set(name, ticked);
    }

    pub fn is_ticked(&self, name: &str, value: &str) -> bool {
        self.values.all(name).any(|ticked| ticked == value)
    }

    /// Whether a box is ticked, unless it is as it was shown.
    pub fn new_tick(&self, name: &str, value: &str) -> Option<bool> {
        let is_ticked = self.is_ticked(name, value);
        let was_ticked = as_shown(&self.values, name).map(|shown| shown.split(',').any(|ticked| ticked == value));
        (was_ticked != Some(is_ticked)).then_some(is_ticked)
    }

    pub fn is_changed(&self, name: &str) -> bool {
        !is_untouched(&self.values, name)
    }

    /// An edit form shows these fields filled in, so one that comes back blank has been cleared.
    pub fn clear_blanks(&mut self, names: &[&str]) {
        let is_blank = |name: &&str| {
            let name = name.trim_end_matches(CENTS);
            self.text(name).is_empty() && self.is_changed(name)
        };
        self.set("clear", names.iter().copied().filter(is_blank).collect::<Value>());
    }

    /// To the engine a blank field of an edit means "keep it", which is not what someone who emptied it expects.
    pub fn require(&self, names: &[&str]) -> Result<()> {
        let blank = names.iter().filter(|name| self.text(name).is_empty());
        let issues: Vec<Issue> =
            blank.map(|name| Issue { field: (*name).to_owned(), problem: "is required".to_owned() }).collect();
        if issues.is_empty() || self.is_read_only() { Ok(()) } else { Err(Error::invalid(&issues).into()) }
    }

    /// A bookkeeper's attempt goes unchecked and unquestioned to the engine, which refuses it and audits it.
    pub fn is_read_only(&self) -> bool {
        self.caller.user.role == Role::Bookkeeper
    }

    pub async fn customer_name(&self, id: &str) -> Result<String> {
        Ok(self.engine().customer_details(self.actor(), id).await?.name)
    }

    /// What was typed in a dollar field, as it is shown.
    pub fn dollars(&self, name: &str) -> String {
        Cents::from_dollars(self.text(name)).map(|amount| amount.to_string()).unwrap_or_default()
    }
}
