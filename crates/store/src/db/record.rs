//! How structs map to rows.

use super::row::{Column, Row};
use super::sql::{Columns, Value};
use crate::Result;

/// What a query's rows can be read as: a struct, by the names of its fields; or one value or a pair, by position.
pub(crate) trait FromRow: Sized + Send + 'static {
    fn from_row(row: &Row) -> Result<Self>;
}

impl<T: Column> FromRow for T {
    fn from_row(row: &Row) -> Result<Self> {
        T::read(row, 0)
    }
}

impl<A: Column, B: Column> FromRow for (A, B) {
    fn from_row(row: &Row) -> Result<Self> {
        Ok((A::read(row, 0)?, B::read(row, 1)?))
    }
}

/// A struct whose fields are the columns of a table.
pub(crate) trait Record {
    const TABLE: &'static str;
    const COLUMNS: &'static [&'static str];

    /// In the order of [`Self::COLUMNS`].
    fn values(&self) -> Vec<Value>;

    fn columns(&self) -> Columns {
        Self::COLUMNS.iter().copied().zip(self.values()).collect()
    }
}

impl<T: Record> Record for &T {
    const TABLE: &'static str = T::TABLE;
    const COLUMNS: &'static [&'static str] = T::COLUMNS;

    fn values(&self) -> Vec<Value> {
        T::values(self)
    }
}

/// Implements [`FromRow`]. Each field in the braces is read from the column of its name, and the rest as they say:
/// `from_row!(Approval { id, state }, row => limits: row.json("limits")?)`.
macro_rules! from_row {
    ($type:ty { $($field:ident),+ } $(, $row:ident => $($other:ident: $value:expr),+)?) => {
        impl $crate::db::FromRow for $type {
            fn from_row(row: &$crate::db::Row) -> $crate::Result<Self> {
                $(let $row = row;)?
                Ok(Self { $($field: row.get(stringify!($field))?,)+ $($($other: $value),+)? })
            }
        }
    };
}

/// Implements [`FromRow`] and [`Record`]. A column after the braces is worked out from the struct, and never read.
macro_rules! record {
    ($type:ty => $table:literal { $($field:ident),+ } $(, $derived:ident = $derive:expr)*) => {
        $crate::db::from_row!($type { $($field),+ });

        impl $crate::db::Record for $type {
            const TABLE: &'static str = $table;
            const COLUMNS: &'static [&'static str] = &[$(stringify!($field)),+ $(, stringify!($derived))*];

            fn values(&self) -> Vec<$crate::db::Value> {
                $crate::db::values![$(self.$field),+ $(, $derive(self))*]
            }
        }
    };
}

/// Declares a struct of the store's own that is read from a row, so that its fields are listed once. With
/// `in "table"` after its name, it is a [`Record`] too.
macro_rules! row_struct {
    (
        $(#[$meta:meta])* $visibility:vis struct $name:ident $(in $table:literal)? {
            $($(#[$doc:meta])* $field_visibility:vis $field:ident: $type:ty,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $visibility struct $name { $($(#[$doc])* $field_visibility $field: $type),+ }
        $crate::db::row_struct!(@map $name $($table)? { $($field),+ });
    };
    (@map $name:ident $fields:tt) => { $crate::db::from_row!($name $fields); };
    (@map $name:ident $table:literal $fields:tt) => { $crate::db::record!($name => $table $fields); };
}
pub(crate) use from_row;
pub(crate) use record;
pub(crate) use row_struct;
