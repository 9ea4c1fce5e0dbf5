//! A statement and its arguments. Only literal text can become SQL; everything else is bound.

use std::borrow::Cow;
use std::fmt::Write;

/// How many values one `IN` list holds.
pub(crate) const LIST_CHUNK: usize = 100;
/// How many prepared statements a connection keeps.
pub(super) const STATEMENTS_KEPT: usize = 300;

/// An argument. A null has a type, because PostgreSQL needs one.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Int(Option<i64>),
    Text(Option<String>),
    Bool(bool),
}

pub(crate) trait ToValue {
    fn to_value(&self) -> Value;
}

/// Column names, each with the value to write to it.
pub(crate) type Columns = Vec<(&'static str, Value)>;

#[derive(Clone, Debug)]
pub(crate) struct Sql {
    pub text: Cow<'static, str>,
    pub values: Vec<Value>,
}

/// `values![id, amount]`, or `values![invoice => id, amount_cents]` for the fields of one struct.
macro_rules! values {
    ($record:ident => $($field:ident),+) => { $crate::db::values![$($record.$field),+] };
    ($($value:expr),* $(,)?) => { vec![$($crate::db::ToValue::to_value(&$value)),*] };
}

/// `sql!("SELECT … WHERE id = $1", id)`
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::db::Sql { text: std::borrow::Cow::Borrowed($text), values: $crate::db::values![$($value),*] }
    };
}

/// `columns!(call => state, summary; token_hash = hash)`: fields that have a column's name, then any other columns.
/// Either part may be left out.
macro_rules! columns {
    ($($column:ident = $value:expr),+) => { vec![$((stringify!($column), $crate::db::ToValue::to_value(&$value))),+] };
    ($record:expr => $($field:ident),+ $(; $($others:tt)+)?) => {
        $crate::db::columns!($($field = $record.$field),+ $(, $($others)+)?)
    };
}
pub(crate) use columns;
pub(crate) use sql;
pub(crate) use values;

impl Sql {
    /// `INSERT INTO table (…) VALUES (…)`, for one row.
    pub fn insert(table: &'static str, columns: Columns) -> Self {
        let (names, values): (Vec<&'static str>, Vec<Value>) = columns.into_iter().unzip();
        Self::insert_into(table, &names).push(" VALUES ").tuple(values)
    }

    /// Inserts a row with `key` and `columns`, or sets `columns` in the row that has that key.
    pub fn upsert(table: &'static str, key: Columns, columns: Columns) -> Self {
        let names: Vec<&'static str> = key.iter().map(|(name, _)| *name).collect();
        let mut sql = Self::insert(table, [key, columns.clone()].concat());
        let _ = write!(sql.text.to_mut(), " ON CONFLICT ({}) DO UPDATE", names.join(", "));
        sql.set(columns)
    }

    /// `INSERT INTO table (…)`
    pub fn insert_into(table: &'static str, names: &[&'static str]) -> Self {
        Self { text: format!("INSERT INTO {table} ({})", names.join(", ")).into(), values: Vec::new() }
    }

    /// `UPDATE table SET … WHERE id = …`
    pub fn update(table: &'static str, id: impl ToValue, columns: Columns) -> Self {
        sql!("UPDATE ").push(table).set(columns).push(" WHERE id = ").bind(id)
    }

    /// Appends ` SET name = $1, …`.
    pub fn set(mut self, columns: Columns) -> Self {
        for (index, (name, value)) in columns.into_iter().enumerate() {
            self = self.push(if index == 0 { " SET " } else { ", " }).push(name).push(" = ").bind_value(value);
        }
        self
    }

    pub fn push(mut self, text: &'static str) -> Self {
        self.text.to_mut().push_str(text);
        self
    }

    /// Appends the next placeholder.
    pub fn bind(self, value: impl ToValue) -> Self {
        self.bind_value(value.to_value())
    }

    fn bind_value(mut self, value: Value) -> Self {
        self.values.push(value);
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
    pub fn tuple(mut self, values: Vec<Value>) -> Self {
        for (index, value) in values.into_iter().enumerate() {
            self = self.push(if index == 0 { "(" } else { ", " }).bind_value(value);
        }
        self.push(")")
    }

    /// A [`Self::tuple`] of values of one type, for `IN`.
    pub fn list(self, values: &[impl ToValue]) -> Self {
        self.tuple(values.iter().map(ToValue::to_value).collect())
    }
}

/// Replaces each NUL. PostgreSQL refuses one in text, and a look-up should find nothing rather than fail.
pub(crate) fn storable(text: &str) -> String {
    text.replace('\0', "\u{fffd}")
}

/// A pattern for `LIKE … ESCAPE '!'` that finds this text anywhere.
pub(crate) fn containing(text: &str) -> String {
    format!("%{}%", text.replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}
