//! Cursors. One holds the sort key and the id of a page's last row, so a page costs the same however deep it is.

use std::fmt::Display;
use std::str::FromStr;

use settlemate_domain::page::{Page, PageRequest};

use crate::sql::{Sql, ToValue};
use crate::{Result, StoreError};

/// Text that cannot be part of an id, so the last one in a cursor ends the key.
const SEPARATOR: char = '~';

impl Sql {
    /// Appends `comparison` against the cursor, if there is one, then `order` and a limit that is one row too many.
    pub(crate) fn page<Key, Id>(
        self,
        request: &PageRequest,
        comparison: &'static str,
        order: &'static str,
    ) -> Result<Self>
    where
        Key: FromStr + ToValue,
        Id: FromStr + ToValue,
    {
        let sql = match position::<Key, Id>(request)? {
            Some((key, id)) => self.push(comparison).push(" (").bind(key).push(", ").bind(id).push(")"),
            None => self,
        };
        Ok(sql.push(order).push(" LIMIT ").bind(request.limit() + 1))
    }
}

/// The key and the id in the request's cursor.
pub(crate) fn position<Key: FromStr, Id: FromStr>(request: &PageRequest) -> Result<Option<(Key, Id)>> {
    request.cursor.as_deref().map(|cursor| decode(cursor).ok_or(StoreError::BadCursor)).transpose()
}

fn decode<Key: FromStr, Id: FromStr>(cursor: &str) -> Option<(Key, Id)> {
    let text = String::from_utf8(hex::decode(cursor).ok()?).ok()?;
    let (key, id) = text.rsplit_once(SEPARATOR)?;
    Some((key.parse().ok()?, id.parse().ok()?))
}

/// Makes a page of the rows that [`Sql::page`] fetched.
pub(crate) fn into_page<T, Key: Display, Id: Display>(
    mut items: Vec<T>,
    count: i64,
    request: &PageRequest,
    position: impl Fn(&T) -> (Key, Id),
) -> Page<T> {
    let limit = usize::try_from(request.limit()).unwrap_or_default();
    let has_more = items.len() > limit;
    items.truncate(limit);
    let next_cursor = items.last().filter(|_| has_more).map(position);
    Page { items, count, next_cursor: next_cursor.map(|(key, id)| hex::encode(format!("{key}{SEPARATOR}{id}"))) }
}
