//! Lists come a page at a time, with a count that covers all of the list.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::Cursor;

pub const DEFAULT_LIMIT: i64 = 50;
pub const MAX_LIMIT: i64 = 500;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PageRequest {
    /// Rows on a page: 50 unless given, 500 at most.
    #[schemars(range(min = 1, max = i32::MAX))]
    pub limit: Option<i64>,
    #[schemars(with = "Option<Cursor>")]
    pub cursor: Option<String>,
}

impl PageRequest {
    pub fn first(limit: i64) -> Self {
        Self { limit: Some(limit), cursor: None }
    }

    /// Whether it is a page for a person or an agent, rather than one of an export.
    pub fn is_brief(&self) -> bool {
        self.limit() <= 2 * DEFAULT_LIMIT
    }

    pub fn limit(&self) -> i64 {
        self.limit.unwrap_or(DEFAULT_LIMIT).clamp(1, MAX_LIMIT)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page<T> {
    pub items: Vec<T>,
    pub count: i64,
    pub next_cursor: Option<String>,
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), count: self.count, next_cursor: self.next_cursor }
    }
}

/// Declares an output that is a [`Page`], whose rows go out under their own name.
#[macro_export]
macro_rules! page {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $rows:ident: Vec<$row:ty> }) => {
        $crate::replies! {
            $(#[$meta])*
            $visibility struct $name {
                pub $rows: Vec<$row>,
                /// On every page.
                pub count: i64,
                /// Null on the last page.
                pub next_cursor: Option<String>,
            }
        }

        impl From<$crate::page::Page<$row>> for $name {
            fn from(page: $crate::page::Page<$row>) -> Self {
                Self { $rows: page.items, count: page.count, next_cursor: page.next_cursor }
            }
        }

        impl From<$name> for $crate::page::Page<$row> {
            fn from(page: $name) -> Self {
                Self { items: page.$rows, count: page.count, next_cursor: page.next_cursor }
            }
        }
    };
}
