//! Pages of a list. A cursor holds the sort key and the id of a page's last row, so a deep page costs no more.

use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use settlemate_domain::page::{Page, PageRequest};

use super::connection::Db;
use super::row::{Column, Row};
use super::sql::{Sql, ToValue, values};
use crate::{Result, StoreError};

/// Text that cannot be part of an id, so the last one in a cursor ends the key.
const SEPARATOR: char = '~';

/// A list's order: by a column of type `Key`, and then by a unique one. The two may be the same.
pub(crate) struct Order<Key> {
    key: &'static str,
    id: &'static str,
    is_descending: bool,
    key_type: PhantomData<fn() -> Key>,
}

impl<Key> Order<Key> {
    pub const fn ascending(key: &'static str, id: &'static str) -> Self {
        Self { key, id, is_descending: false, key_type: PhantomData }
    }

    pub const fn descending(key: &'static str, id: &'static str) -> Self {
        Self { key, id, is_descending: true, key_type: PhantomData }
    }
}

impl Sql {
    pub fn order_by<Key>(self, order: &Order<Key>) -> Self {
        let direction = if order.is_descending { " DESC" } else { "" };
        let sql = self.push(" ORDER BY ").push(order.key).push(direction);
        if order.id == order.key { sql } else { sql.push(", ").push(order.id).push(direction) }
    }

    /// Adds to a `WHERE` clause the condition for being after the request's cursor, if it has one.
    pub fn after_cursor<Key: FromStr + ToValue>(self, order: &Order<Key>, request: &PageRequest) -> Result<Self> {
        let Some((key, id)) = cursor_position::<Key, String>(request)? else { return Ok(self) };
        let columns = self.push(" AND (").push(order.key).push(", ").push(order.id);
        Ok(columns.push(if order.is_descending { ") < " } else { ") > " }).tuple(values![key, id]))
    }

    /// Ends a `WHERE` clause so that it finds the page that is asked for, and one row more.
    pub fn page<Key: FromStr + ToValue>(self, order: &Order<Key>, request: &PageRequest) -> Result<Self> {
        Ok(self.after_cursor(order, request)?.order_by(order).push(" LIMIT ").bind(request.limit() + 1))
    }
}

impl Db {
    /// Reads a page of `select`, which ends in a `WHERE` clause. `count` is the length of the whole list.
    pub(crate) async fn page<Key: Column + Display + FromStr + ToValue, T>(
        &mut self,
        select: Sql,
        order: Order<Key>,
        count: i64,
        request: &PageRequest,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Page<T>> {
        let rows = self.rows(select.page(&order, request)?).await?;
        let placed = rows.iter().map(|row| Ok((row.get::<Key>(order.key)?, row.get::<String>(order.id)?, read(row)?)));
        let page =
            into_page(placed.collect::<Result<_>>()?, count, request, |(key, id, _)| (key.to_string(), id.clone()));
        Ok(page.map(|(.., item)| item))
    }
}

/// The key and the id in the request's cursor.
pub(crate) fn cursor_position<Key: FromStr, Id: FromStr>(request: &PageRequest) -> Result<Option<(Key, Id)>> {
    let decode = |cursor: &str| {
        let text = String::from_utf8(hex::decode(cursor).ok()?).ok()?;
        let (key, id) = text.rsplit_once(SEPARATOR)?;
        Some((key.parse().ok()?, id.parse().ok()?))
    };
    request.cursor.as_deref().map(|cursor| decode(cursor).ok_or(StoreError::BadCursor)).transpose()
}

/// Makes a page of the rows that [`Sql::page`] found.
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
