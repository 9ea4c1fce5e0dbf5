//! How each Rust type is kept in a column.

use jiff::Timestamp;
use jiff::civil::Date;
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
use settlemate_domain::id::{
    ApprovalId, AuthorityId, BankLineId, BusinessId, CallId, CustomerId, InvoiceId, MessageId, PaymentId, PlanId,
    RequestId, ReversalId, UserId,
};
use settlemate_domain::ledger::{EntryKind, LineKind, Source};
use settlemate_domain::schedule::Frequency;
use settlemate_domain::user::Role;
use settlemate_domain::{Cents, Tool};

use super::sql::{ToValue, Value, storable};

/// Lets a type, and an `Option` of it, be bound as a `Value::$variant` and read with `Row::$getter`.
macro_rules! column_type {
    ($type:ty, $variant:ident, $getter:ident, $write:expr, $read:expr) => {
        impl $crate::db::ToValue for $type {
            fn to_value(&self) -> $crate::db::Value {
                $crate::db::Value::$variant(Some($write(self)))
            }
        }

        impl $crate::db::ToValue for Option<$type> {
            fn to_value(&self) -> $crate::db::Value {
                $crate::db::Value::$variant(self.as_ref().map($write))
            }
        }

        impl $crate::db::Column for Option<$type> {
            fn read(row: &$crate::db::Row, index: usize) -> $crate::Result<Self> {
                row.$getter(index)?.map(|stored| $read(stored).ok_or_else(|| row.corrupt(index))).transpose()
            }
        }

        impl $crate::db::Column for $type {
            fn read(row: &$crate::db::Row, index: usize) -> $crate::Result<Self> {
                row.$getter(index)?.and_then($read).ok_or_else(|| row.corrupt(index))
            }
        }
    };
}

/// Keeps each type as the text that it prints and parses.
macro_rules! word_columns {
    ($($type:ty),+) => {
        $($crate::db::column_type!($type, Text, text, <$type>::to_string, |text: &str| text.parse().ok());)+
    };
}
pub(crate) use column_type;
pub(crate) use word_columns;

column_type!(i64, Int, int, |number: &i64| *number, Some);
column_type!(Cents, Int, int, |cents: &Cents| cents.0, |cents: i64| Some(Cents(cents)));
column_type!(Timestamp, Int, int, |at: &Timestamp| at.as_millisecond(), |ms: i64| Timestamp::from_millisecond(ms).ok());
column_type!(String, Text, text, |text: &String| storable(text), |text: &str| Some(text.to_owned()));
word_columns!(AlertKind, ApprovalState, AuthorityMethod, BankLineState, CallState, Channel, Date, EntryKind, Frequency);
word_columns!(InvoiceOrigin, LineKind, MessageKind, MessageState, Mode, Outcome, PaymentKind, PaymentState, PlanState);
word_columns!(ResolutionAction, ReversalKind, ReversalState, Role, Source, State, Tool, Verdict);

macro_rules! id_columns {
    ($($type:ty),+) => {$(
        column_type!($type, Text, text, |id: &$type| storable(id), |text: &str| Some(text.into()));

        impl ToValue for Option<&$type> {
            fn to_value(&self) -> Value {
                Value::Text(self.map(|id| storable(id)))
            }
        }
    )+};
}

id_columns!(CustomerId, InvoiceId, PaymentId, PlanId, AuthorityId, RequestId, ReversalId, BankLineId);
id_columns!(ApprovalId, BusinessId, CallId, MessageId, UserId);

impl ToValue for bool {
    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }
}

impl ToValue for str {
    fn to_value(&self) -> Value {
        Value::Text(Some(storable(self)))
    }
}

impl ToValue for Option<&str> {
    fn to_value(&self) -> Value {
        Value::Text(self.map(storable))
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        (**self).to_value()
    }
}
