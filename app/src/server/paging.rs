//! Which page of a list a query asks for.

use settlemate_domain::json::Object;
use settlemate_domain::page::{Page, PageRequest};
use settlemate_engine::{Area, Operation, Result};

use super::Caller;
use crate::Values;
use crate::components::{Paged, Place};

pub struct Paging {
    query: Values,
    /// The query parameter that holds the trail: every cursor that led to this page.
    name: &'static str,
    size: usize,
}

fn whole(count: usize) -> i64 {
    i64::try_from(count).unwrap_or_default()
}

impl Paging {
    pub fn new(query: &Values, size: usize) -> Self {
        Self::named("page", query, size)
    }

    /// Paging under the query parameter `name`, for one of several lists on the same page.
    pub fn named(name: &'static str, query: &Values, size: usize) -> Self {
        Self { query: query.clone(), name, size }
    }

    fn trail(&self) -> impl Iterator<Item = &str> {
        self.query.get(self.name).split(Place::STEP).filter(|cursor| !cursor.is_empty())
    }

    /// How many rows come before this page.
    fn skipped(&self) -> usize {
        self.trail().count() * self.size
    }

    pub fn request(&self) -> PageRequest {
        PageRequest { limit: Some(whole(self.size)), cursor: self.trail().last().map(str::to_owned) }
    }

    /// Runs the list operation `Op`, and returns this page of it.
    pub async fn list<Op, T>(&self, caller: &Caller, filters: &[(&str, &str)]) -> Result<Paged<T>>
    where
        Op: Operation<Area: Area, Output: Into<Page<T>>>,
    {
        Ok(self.of(caller.call::<Op>(&self.query(filters)).await?))
    }

    /// The input for this page of the list that `filters` describe.
    pub fn query(&self, filters: &[(&str, &str)]) -> Object {
        let cursor = ("cursor", self.trail().last().unwrap_or_default());
        let named = filters.iter().chain([&cursor]).map(|(name, value)| ((*name).to_owned(), (*value).into()));
        named.chain([("limit".to_owned(), self.size.into())]).collect()
    }

    pub fn of<T>(&self, page: impl Into<Page<T>>) -> Paged<T> {
        let page: Page<T> = page.into();
        let before = whole(self.skipped());
        let place = Place {
            name: self.name.to_owned(),
            query: self.query.clone(),
            first: before + 1,
            last: before + whole(page.items.len()),
            count: page.count,
            next_cursor: page.next_cursor,
        };
        Paged { items: page.items, place }
    }

    /// This page of `count` rows that are all in memory, converting only the rows shown. The trail's length gives the
    /// offset, so the cursor is a placeholder.
    pub fn of_rows<T, U>(&self, rows: impl Iterator<Item = T>, count: usize, convert: impl FnMut(T) -> U) -> Paged<U> {
        let before = self.skipped();
        self.of(Page {
            items: rows.skip(before).take(self.size).map(convert).collect(),
            count: whole(count),
            next_cursor: (count > before + self.size).then(|| "0".to_owned()),
        })
    }

    pub fn of_all<T: Clone>(&self, all: &[T]) -> Paged<T> {
        self.of_rows(all.iter(), all.len(), T::clone)
    }
}
