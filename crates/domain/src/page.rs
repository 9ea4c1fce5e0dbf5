//! Lists come a page at a time, with a count that covers all of the list.

use serde::{Deserialize, Serialize};

use crate::fields::{Field, Kind, optional};

pub const DEFAULT_LIMIT: i64 = 50;
pub const MAX_LIMIT: i64 = 500;

pub const LIMIT: Field =
    optional("limit", Kind::Whole(1, i32::MAX as i64)).about("Rows on a page: 50 unless given, 500 at most.");
pub const CURSOR: Field = optional("cursor", Kind::Cursor).about("The nextCursor of the page before.");

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageRequest {
    pub limit: Option<i64>,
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
