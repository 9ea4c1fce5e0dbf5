//! Turns what a person typed into a form into an operation's typed input.

use serde_json::{Value, json};
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::{Shape, is_omitted};
use settlemate_domain::json::Object;
use settlemate_domain::refusal::Issue;
use settlemate_domain::{Cents, Error, input};
use settlemate_engine::books::reconciling::files::{BillingFile, BillingFiles};
use settlemate_engine::{Actor, Area, Engine, Operation, Result};

use crate::Values;
use crate::forms::{Command, shown};
use crate::server::Caller;

/// The ending of an amount's name in an input. The form's field is in dollars and has no ending: `amount` for
/// `amountCents`.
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

/// A posted form and who sent it, from which a command builds and runs its operation.
pub struct Input {
    pub caller: Caller,
    pub values: Values,
    pub files: Vec<File>,
    /// The input's JSON so far, with amounts still in dollars.
    fields: Object,
}

/// A form's changed fields as the JSON of the input `T`, with dollars converted to cents.
pub fn form_json<T: input::Input>(values: &Values) -> Object {
    let mut json = changed_fields(values);
    read_dollars(T::shape(), &mut json);
    json
}

/// Parses a form into the input `T`, by way of [`form_json`].
pub fn read_form<T: input::Input>(values: &Values) -> Result<T> {
    Ok(T::read(&form_json::<T>(values))?)
}

fn changed_fields(values: &Values) -> Object {
    // Backwards, so that the first of a repeated name wins here as it does in `Values::get`.
    let changed = values.0.iter().rev().filter(|(name, _)| !is_untouched(values, name));
    changed.map(|(name, text)| (name.clone(), text.as_str().into())).collect()
}

/// Fills each of the input's money fields with cents, from the dollars that were typed. Unreadable dollars become a
/// word, so that the engine reports them with every other problem; as typed, it could take them for cents.
fn read_dollars(shape: &Shape, json: &mut Object) {
    for field in shape.fields.iter().filter(|field| field.is_money()) {
        let typed = json.get(field.name.trim_end_matches(CENTS)).filter(|typed| !is_omitted(typed));
        let cents = typed.and_then(Value::as_str).map(Cents::from_dollars);
        json.insert(
            field.name.clone(),
            cents.map(|cents| cents.map_or(json!("unreadable"), |cents| json!(cents))).into(),
        );
    }
}

/// What a field held when its form was drawn, if the form says.
fn as_shown<'a>(values: &'a Values, name: &str) -> Option<&'a str> {
    let name = shown(name);
    values.0.iter().find(|(field, _)| *field == name).map(|(_, text)| text.as_str())
}

/// Whether a field came back as it was shown. Such a field is left out, so that it cannot undo someone else's change.
fn is_untouched(values: &Values, name: &str) -> bool {
    as_shown(values, name).is_some_and(|shown| shown.lines().eq(values.get(name).lines()))
}

impl Input {
    pub fn new(caller: Caller, values: Values, files: Vec<File>) -> Self {
        Self { caller, fields: changed_fields(&values), values, files }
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

    pub fn json<Op: Operation>(&self) -> Object {
        let mut json = self.fields.clone();
        read_dollars(Op::shape(), &mut json);
        json
    }

    /// Parses the form into the operation's input, as the engine will, without running it.
    pub fn read<Op: Operation>(&self) -> Result<Op> {
        Ok(Op::read(&self.json::<Op>())?)
    }

    pub async fn run<Op: Operation<Area: Area>>(&self) -> Result<Op::Output> {
        self.caller.call::<Op>(&self.json::<Op>()).await
    }

    pub fn text(&self, name: &str) -> &str {
        self.values.get(name).trim()
    }

    pub fn id<Id: From<String>>(&self, name: &str) -> Id {
        self.text(name).to_owned().into()
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.fields.insert(name.to_owned(), value.into());
    }

    /// Makes a list of a group of tick boxes. With none ticked it is an empty list, not an omitted one.
    pub fn gather(&mut self, name: &str) {
        self.set(name, self.values.all(name).collect::<Value>());
    }

    /// Like [`Self::gather`], for an edit: starts from `now`, the saved list, and applies only the boxes that this
    /// person changed.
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

    /// Whether a box is now ticked, or `None` if it is as it was shown.
    pub fn new_tick(&self, name: &str, value: &str) -> Option<bool> {
        let is_ticked = self.is_ticked(name, value);
        let was_ticked = as_shown(&self.values, name).map(|shown| shown.split(',').any(|ticked| ticked == value));
        (was_ticked != Some(is_ticked)).then_some(is_ticked)
    }

    pub fn is_changed(&self, name: &str) -> bool {
        !is_untouched(&self.values, name)
    }

    /// Tells the engine to clear those of `names` that the person emptied, by listing them in `clear`.
    pub fn clear_blanks(&mut self, names: &[&str]) {
        let is_blank = |name: &&str| {
            let name = name.trim_end_matches(CENTS);
            self.text(name).is_empty() && self.is_changed(name)
        };
        self.set("clear", names.iter().copied().filter(is_blank).collect::<Value>());
    }

    /// Refuses the form if any of `names` is blank. In an edit the engine reads blank as "keep it", which is not what
    /// someone who emptied the field expects.
    pub fn require(&self, names: &[&str]) -> Result<()> {
        let blank = names.iter().filter(|name| self.text(name).is_empty());
        let issues: Vec<Issue> = blank.map(|name| Issue::new(name, "is required")).collect();
        if issues.is_empty() || self.is_forbidden() { Ok(()) } else { Err(Error::invalid(&issues).into()) }
    }

    /// Whether the form is beyond the caller's role. It then skips checks and confirmations here, so that the engine
    /// refuses and audits the attempt.
    pub fn is_forbidden(&self) -> bool {
        Command::of(&self.values).is_some_and(|command| self.caller.me.user.role < command.least_role())
    }

    pub async fn customer_name(&self, id: &CustomerId) -> Result<String> {
        Ok(self.engine().books.customer_details(self.actor(), id).await?.name)
    }

    /// A dollar field's amount, formatted for display. Blank if it cannot be read.
    pub fn dollars(&self, name: &str) -> String {
        Cents::from_dollars(self.text(name)).map(|amount| amount.to_string()).unwrap_or_default()
    }
}

/// Picks the reconciler's three files out of an upload, by their fields' names.
pub fn billing_files(mut files: Vec<File>) -> BillingFiles {
    let [invoices, payments, service_calls] = ["invoices", "payments", "service_calls"]
        .map(|field| File::take(&mut files, field).map(|File { name, bytes, .. }| BillingFile { name, bytes }));
    BillingFiles { invoices, payments, service_calls }
}
