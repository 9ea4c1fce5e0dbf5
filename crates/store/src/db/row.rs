//! A row of a result, from either driver.

use std::sync::Arc;

use rusqlite::types::Value;
use serde::de::DeserializeOwned;
use sqlx::postgres::PgRow;
use sqlx::{Column as _, Row as _};

use crate::{Result, StoreError};

pub(crate) enum Row {
    Sqlite { names: Arc<[String]>, values: Vec<Value> },
    Postgres(PgRow),
}

/// A type that one column can be read as.
pub(crate) trait Column: Sized + Send + 'static {
    fn read(row: &Row, index: usize) -> Result<Self>;
}

impl Row {
    /// Reads the column with this name, or the later of two.
    pub fn get<T: Column>(&self, name: &str) -> Result<T> {
        let index = match self {
            Self::Sqlite { names, .. } => names.iter().rposition(|its| its == name),
            Self::Postgres(row) => row.try_column(name).ok().map(|column| column.ordinal()),
        };
        T::read(self, index.ok_or_else(|| StoreError::Corrupt(name.to_owned()))?)
    }

    /// Reads a column of JSON text.
    pub fn json<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        from_json(&self.get::<String>(name)?)
    }

    /// Reads a column of integers. `None` is null.
    pub fn int(&self, index: usize) -> Result<Option<i64>> {
        match self {
            Self::Sqlite { values, .. } => match values.get(index) {
                Some(Value::Integer(number)) => Ok(Some(*number)),
                Some(Value::Null) => Ok(None),
                _ => Err(self.corrupt(index)),
            },
            Self::Postgres(row) => Ok(row.try_get(index)?),
        }
    }

    /// Reads a column of text. `None` is null.
    pub fn text(&self, index: usize) -> Result<Option<&str>> {
        match self {
            Self::Sqlite { values, .. } => match values.get(index) {
                Some(Value::Text(text)) => Ok(Some(text)),
                Some(Value::Null) => Ok(None),
                _ => Err(self.corrupt(index)),
            },
            Self::Postgres(row) => Ok(row.try_get(index)?),
        }
    }

    /// The error for a column whose value makes no sense.
    pub fn corrupt(&self, index: usize) -> StoreError {
        let name = match self {
            Self::Sqlite { names, .. } => names.get(index).map(String::as_str),
            Self::Postgres(row) => row.columns().get(index).map(|column| column.name()),
        };
        StoreError::Corrupt(name.unwrap_or_default().to_owned())
    }
}

impl Column for bool {
    fn read(row: &Row, index: usize) -> Result<Self> {
        match row {
            Row::Sqlite { .. } => Ok(row.int(index)?.ok_or_else(|| row.corrupt(index))? != 0),
            Row::Postgres(row) => Ok(row.try_get(index)?),
        }
    }
}

/// The text to keep in a JSON column.
pub fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| StoreError::Corrupt(error.to_string()))
}

/// Reads what [`to_json`] wrote.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| StoreError::Corrupt(error.to_string()))
}
