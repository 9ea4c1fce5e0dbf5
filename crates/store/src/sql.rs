//! A statement and its arguments. Only literal text can become SQL; everything else is bound.

use std::borrow::Cow;
use std::fmt::Write;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Int(Option<i64>),
    Text(Option<String>),
    Bool(bool),
}

pub(crate) trait ToValue {
    fn to_value(&self) -> Value;
}

#[derive(Clone, Debug)]
pub(crate) struct Sql {
    pub text: Cow<'static, str>,
    pub values: Vec<Value>,
}

/// `sql!("SELECT … WHERE id = $1", id)`
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::sql::Sql {
            text: std::borrow::Cow::Borrowed($text),
            values: vec![$($crate::sql::ToValue::to_value(&$value)),*],
        }
    };
}
pub(crate) use sql;

impl Sql {
    pub fn push(mut self, text: &'static str) -> Self {
        self.text.to_mut().push_str(text);
        self
    }

    /// Appends the next placeholder.
    pub fn bind(mut self, value: impl ToValue) -> Self {
        self.values.push(value.to_value());
        let _ = write!(self.text.to_mut(), "${}", self.values.len());
        self
    }

    /// Appends a comma and the next placeholder.
    pub fn and(self, value: impl ToValue) -> Self {
        self.push(", ").bind(value)
    }

    /// Appends `clause` and a placeholder, if there is a value for it.
    pub fn when(self, clause: &'static str, value: Option<impl ToValue>) -> Self {
        match value {
            Some(value) => self.push(clause).bind(value),
            None => self,
        }
    }

    /// Appends `($1, $2, …)`. There must be at least one value.
    pub fn list(self, values: &[impl ToValue]) -> Self {
        let separator = |index: usize| if index == 0 { "(" } else { ", " };
        values.iter().enumerate().fold(self, |sql, (index, value)| sql.push(separator(index)).bind(value)).push(")")
    }
}

/// How many values one `IN` list holds.
pub(crate) const LIST_CHUNK: usize = 100;

/// PostgreSQL refuses a NUL in text, and a look-up should find nothing rather than fail.
pub(crate) fn storable(text: &str) -> String {
    text.replace('\0', "\u{fffd}")
}

impl ToValue for str {
    fn to_value(&self) -> Value {
        Value::Text(Some(storable(self)))
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        (**self).to_value()
    }
}

impl ToValue for Option<&str> {
    fn to_value(&self) -> Value {
        self.map_or(Value::Text(None), ToValue::to_value)
    }
}

/// A pattern for `LIKE … ESCAPE '!'` that finds this text anywhere.
pub(crate) fn containing(text: &str) -> String {
    format!("%{}%", text.replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}
