//! The pieces of an audit entry's sentence: verbs, and accessors for the entry's fields.

use serde_json::Value;
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::words::counted;

/// A verb's plain and past forms, as in "tried to charge" and "charged".
pub type Verb = (&'static str, &'static str);

pub const ADD: Verb = ("add", "added");
pub const CANCEL: Verb = ("cancel", "cancelled");
pub const CHANGE: Verb = ("change", "changed");
pub const CHECK: Verb = ("check", "checked");
pub const EXEMPT: Verb = ("exempt", "exempted");
pub const FIND: Verb = ("find", "found");
pub const PUT: Verb = ("put", "put");
pub const RAISE: Verb = ("raise", "raised");
pub const RECORD: Verb = ("record", "recorded");
pub const RESET: Verb = ("reset", "reset");
pub const SET_UP: Verb = ("set up", "set up");
pub const SIGN: Verb = ("sign", "signed");
pub const WITHDRAW: Verb = ("withdraw", "withdrew");

/// A verb, and what follows it.
pub struct Phrase(pub Verb, pub String);

/// An entry's parts, ready for a sentence. A refused request may lack any of them.
pub struct Parts<'a>(pub &'a AuditEntry);

impl Parts<'_> {
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.0.params_summary.get(name)
    }

    pub fn text<'a>(&'a self, name: &str, otherwise: &'a str) -> &'a str {
        self.value(name).and_then(Value::as_str).unwrap_or(otherwise)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.value(name)?.as_bool()
    }

    pub fn count(&self, name: &str, noun: &str) -> Option<String> {
        Some(counted(self.value(name)?.as_i64()?, noun))
    }

    pub fn customer(&self) -> &str {
        self.0.payer_name.as_deref().unwrap_or("a customer")
    }

    /// The amount after `lead`, or nothing if there is none.
    pub fn amount(&self, lead: &str) -> String {
        if self.0.amount_cents.is_positive() { format!("{lead}{}", self.0.amount_cents) } else { String::new() }
    }

    pub fn new_customer(&self) -> String {
        self.0.payer_name.as_ref().map_or("a customer".to_owned(), |name| format!("{name} as a customer"))
    }

    pub fn invoice(&self) -> String {
        self.value("number")
            .and_then(Value::as_str)
            .map_or("an invoice".to_owned(), |number| format!("invoice {number}"))
    }

    pub fn clears(&self, name: &str) -> bool {
        self.value("clear").and_then(Value::as_array).is_some_and(|names| names.iter().any(|found| found == name))
    }
}
