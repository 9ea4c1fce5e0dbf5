//! How Rust values map to columns, and structs to rows.

use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::types::{FromSqlResult, ValueRef};
use settlemate_domain::approval::ApprovalState;
use settlemate_domain::audit::Outcome;
use settlemate_domain::books::{
    AlertKind, AuthorityMethod, BankLineState, InvoiceOrigin, PaymentKind, PaymentState, PlanState, ResolutionAction,
    ReversalKind, ReversalState,
};
use settlemate_domain::business::Mode;
use settlemate_domain::call::CallState;
use settlemate_domain::chase::{Channel, MessageKind, MessageState};
use settlemate_domain::contact::State;
use settlemate_domain::contract::Verdict;
use settlemate_domain::ledger::{EntryKind, LineKind, Source};
use settlemate_domain::schedule::Frequency;
use settlemate_domain::user::Role;
use settlemate_domain::{Cents, Tool};
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{Decode, Postgres, Row as _, Sqlite, Type};

use crate::direct::DirectRow;
use crate::imports::ImportState;
use crate::sql::{ToValue, Value, storable};
use crate::{JobKind, Queue, Result, Step, StoreError};

pub(crate) enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
    Direct(DirectRow),
}

impl Row {
    pub fn get<T: Column>(&self, name: &str) -> Result<T> {
        T::read(self, name)
    }

    fn raw<'r, T: Raw<'r>>(&'r self, name: &str) -> Result<Option<T>> {
        Ok(match self {
            Self::Sqlite(row) => row.try_get_unchecked(name)?,
            Self::Postgres(row) => row.try_get(name)?,
            Self::Direct(row) => {
                let value = row.value(name).and_then(|value| T::of(value).ok());
                value.ok_or_else(|| StoreError::Corrupt(name.to_owned()))?
            }
        })
    }
}

/// What a column can be read as, before it means anything.
trait Raw<'r>: Decode<'r, Sqlite> + Type<Sqlite> + Decode<'r, Postgres> + Type<Postgres> {
    fn of(value: ValueRef<'r>) -> FromSqlResult<Option<Self>>;
}

impl Raw<'_> for i64 {
    fn of(value: ValueRef<'_>) -> FromSqlResult<Option<Self>> {
        value.as_i64_or_null()
    }
}

impl Raw<'_> for bool {
    fn of(value: ValueRef<'_>) -> FromSqlResult<Option<Self>> {
        Ok(value.as_i64_or_null()?.map(|number| number != 0))
    }
}

impl<'r> Raw<'r> for &'r str {
    fn of(value: ValueRef<'r>) -> FromSqlResult<Option<Self>> {
        value.as_str_or_null()
    }
}

pub(crate) trait Column: Sized + Send {
    fn read(row: &Row, name: &str) -> Result<Self>;
}

pub(crate) trait FromRow: Sized + Send {
    fn from_row(row: &Row) -> Result<Self>;
}

/// A struct whose fields are the columns of a table.
pub(crate) trait Record {
    const TABLE: &'static str;
    const COLUMNS: &'static [&'static str];
    fn values(&self) -> Vec<Value>;
}

impl<T: Record> Record for &T {
    const TABLE: &'static str = T::TABLE;
    const COLUMNS: &'static [&'static str] = T::COLUMNS;

    fn values(&self) -> Vec<Value> {
        T::values(self)
    }
}

/// Reads each named field from the column of that name.
macro_rules! from_row {
    ($type:ty { $($field:ident),+ $(,)? }) => {
        impl $crate::record::FromRow for $type {
            fn from_row(row: &$crate::record::Row) -> $crate::Result<Self> {
                Ok(Self { $($field: row.get(stringify!($field))?),+ })
            }
        }
    };
}

/// As `from_row!`, and makes the struct insertable. A column after the braces is worked out from the struct.
macro_rules! record {
    ($type:ty => $table:literal { $($field:ident),+ $(,)? } $(, $derived:ident = $derive:expr)*) => {
        $crate::record::from_row!($type { $($field),+ });

        impl $crate::record::Record for $type {
            const TABLE: &'static str = $table;
            const COLUMNS: &'static [&'static str] = &[$(stringify!($field)),+ $(, stringify!($derived))*];

            fn values(&self) -> Vec<$crate::sql::Value> {
                use $crate::sql::ToValue;
                vec![$(self.$field.to_value()),+ $(, $derive(self).to_value())*]
            }
        }
    };
}
pub(crate) use from_row;
pub(crate) use record;

macro_rules! column {
    ($type:ty, $variant:ident, $raw:ty, $write:expr, $read:expr) => {
        impl ToValue for $type {
            fn to_value(&self) -> Value {
                Value::$variant(Some($write(self)))
            }
        }

        impl ToValue for Option<$type> {
            fn to_value(&self) -> Value {
                Value::$variant(self.as_ref().map($write))
            }
        }

        impl Column for Option<$type> {
            fn read(row: &Row, name: &str) -> Result<Self> {
                let raw: Option<$raw> = row.raw(name)?;
                raw.map(|raw| $read(raw).ok_or_else(|| StoreError::Corrupt(name.to_owned()))).transpose()
            }
        }

        impl Column for $type {
            fn read(row: &Row, name: &str) -> Result<Self> {
                row.get::<Option<Self>>(name)?.ok_or_else(|| StoreError::Corrupt(name.to_owned()))
            }
        }
    };
}

macro_rules! spelled_columns {
    ($($type:ty),+) => {
        $(column!($type, Text, &str, <$type>::to_string, |text: &str| text.parse().ok());)+
    };
}

column!(i64, Int, i64, |number: &i64| *number, Some);
column!(Cents, Int, i64, |cents: &Cents| cents.0, |cents: i64| Some(Cents(cents)));
column!(Timestamp, Int, i64, |at: &Timestamp| at.as_millisecond(), |ms: i64| Timestamp::from_millisecond(ms).ok());
column!(String, Text, &str, |text: &String| storable(text), |text: &str| Some(text.to_owned()));
spelled_columns!(EntryKind, LineKind, Queue, Source, Verdict);
spelled_columns!(BankLineState, ResolutionAction, ReversalKind, ReversalState);
spelled_columns!(AlertKind, AuthorityMethod, Date, Frequency, InvoiceOrigin, JobKind, Mode, Outcome, PaymentKind);
spelled_columns!(CallState, PaymentState, PlanState, Role, State, Step, Tool);
spelled_columns!(ApprovalState, Channel, ImportState, MessageKind, MessageState);

impl ToValue for bool {
    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }
}

impl Column for bool {
    fn read(row: &Row, name: &str) -> Result<Self> {
        row.raw(name)?.ok_or_else(|| StoreError::Corrupt(name.to_owned()))
    }
}

pub fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| StoreError::Corrupt(error.to_string()))
}

pub fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| StoreError::Corrupt(error.to_string()))
}
