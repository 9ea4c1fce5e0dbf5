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

impl Sql {
    /// Joins statements into one script for SQLite, with each `$n` turned into a `?` and a value of its own.
    pub fn script(statements: &[Self]) -> Self {
        let mut text = String::with_capacity(statements.iter().map(|sql| sql.text.len() + 1).sum());
        let mut values: Vec<Value> = Vec::with_capacity(statements.iter().map(|sql| 2 * sql.values.len()).sum());
        for sql in statements {
            let mut parts = sql.text.split('$');
            text.extend(parts.next());
            for part in parts {
                let (digits, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
                let value = digits.parse::<usize>().ok().and_then(|number| sql.values.get(number.checked_sub(1)?));
                // A placeholder with no value stays as a syntax error, or later values would shift into its place.
                text.push(if value.is_some() { '?' } else { '$' });
                text.push_str(rest);
                values.extend(value.cloned());
            }
            text.push(';');
        }
        Self { text: text.into(), values }
    }
}

/// How many values one `IN` list holds.
pub(crate) const LIST_CHUNK: usize = 100;

impl ToValue for str {
    fn to_value(&self) -> Value {
        // PostgreSQL refuses a NUL in text, and a look-up should find nothing rather than fail.
        Value::Text(Some(self.replace('\0', "\u{fffd}")))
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
