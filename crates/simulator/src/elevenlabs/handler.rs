//! What every ElevenLabs route shares: its transaction, its JSON body and its paging.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::error::{ApiError, ensure};
use crate::books::Books;
use crate::simulator::Simulator;

const USUAL_SIZE: usize = 30;
const LARGEST_SIZE: usize = 100;

pub type Reply = Result<Json<Value>, ApiError>;

impl Simulator {
    /// Does an ElevenLabs request's work in one transaction, which must reach the state file to count.
    pub(super) fn commit<T>(&self, work: impl FnOnce(&mut Books) -> Result<T, ApiError>) -> Result<T, ApiError> {
        let result = self.transact(work);
        if self.shared.books.lock().last_save_failed {
            return Err(ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "not_saved", "The state could not be saved."));
        }
        result
    }
}

/// A request's JSON object. Its fields are named by JSON pointers.
pub struct Body(pub Value);

impl<S: Sync + Send> FromRequest<S> for Body {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let bytes = Bytes::from_request(request, state).await.map_err(IntoResponse::into_response)?;
        serde_json::from_slice::<Map<String, Value>>(&bytes)
            .map(|fields| Self(fields.into()))
            .map_err(|_| ApiError::invalid("body", "Input should be a JSON object").into_response())
    }
}

impl Body {
    /// Null counts as absent.
    pub fn optional(&self, pointer: &str) -> Option<&Value> {
        self.0.pointer(pointer).filter(|value| !value.is_null())
    }

    pub fn text(&self, pointer: &str) -> Result<&str, ApiError> {
        let text = self.optional(pointer).and_then(Value::as_str).filter(|text| !text.is_empty());
        text.ok_or_else(|| ApiError::invalid(&format!("body{pointer}"), "Field required"))
    }

    pub fn literal(&self, pointer: &str, expected: &str) -> Result<(), ApiError> {
        ensure(self.text(pointer)? == expected, pointer, &format!("Input should be '{expected}'"))
    }

    pub fn url(&self, pointer: &str) -> Result<&str, ApiError> {
        let text = self.text(pointer)?;
        ensure(url::Url::parse(text).is_ok_and(|url| url.has_host()), pointer, "Input should be a valid URL")?;
        Ok(text)
    }

    /// The fields of the object at `pointer`. An absent object has none.
    pub fn fields(&self, pointer: &str) -> Result<impl Iterator<Item = (&String, &Value)> + use<'_>, ApiError> {
        let value = self.optional(pointer);
        ensure(value.is_none_or(Value::is_object), pointer, "Input should be a valid dictionary")?;
        Ok(value.and_then(Value::as_object).into_iter().flatten())
    }
}

/// The query of a list, which is newest first and paged by a cursor.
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
    ) -> Reply {
        let size = self.page_size.unwrap_or(USUAL_SIZE);
        if !(1..=LARGEST_SIZE).contains(&size) {
            return Err(ApiError::invalid("query/page_size", "Input should be between 1 and 100"));
        }
        let start = self.cursor.unwrap_or_default();
        let mut rest = oldest_first.rev().skip(start);
        let items: Value = rest.by_ref().take(size).map(view).collect();
        let next_cursor = rest.next().map(|_| (start + size).to_string());
        Ok(Json(json!({name: items, "has_more": next_cursor.is_some(), "next_cursor": next_cursor})))
    }
}
