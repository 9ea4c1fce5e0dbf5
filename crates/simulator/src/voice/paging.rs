//! ElevenLabs's lists, which are newest first and paged by a cursor.

use axum::Json;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Problem};

const USUAL_SIZE: usize = 30;
const LARGEST_SIZE: usize = 100;

#[derive(Deserialize)]
pub struct Paging {
    page_size: Option<usize>,
    cursor: Option<usize>,
}

impl Paging {
    pub fn page<T>(
        &self,
        name: &str,
        oldest_first: impl DoubleEndedIterator<Item = T>,
        view: impl Fn(T) -> Value,
    ) -> Answer {
        let size = self.page_size.unwrap_or(USUAL_SIZE);
        if !(1..=LARGEST_SIZE).contains(&size) {
            return Err(Problem::invalid("query/page_size", "Input should be between 1 and 100"));
        }
        let start = self.cursor.unwrap_or_default();
        let mut rest = oldest_first.rev().skip(start);
        let items: Value = rest.by_ref().take(size).map(view).collect();
        let next_cursor = rest.next().map(|_| (start + size).to_string());
        Ok(Json(json!({name: items, "has_more": next_cursor.is_some(), "next_cursor": next_cursor})))
    }
}
