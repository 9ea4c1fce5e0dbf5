//! What a handler can answer with. Each knows its status and its schema.

use std::marker::PhantomData;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;
use settlemate_domain::page::Page;
use settlemate_domain::replies;

pub trait Answer: IntoResponse + 'static {
    const STATUS: StatusCode = StatusCode::OK;
    const MEDIA_TYPE: &str = "application/json";

    fn schema(generator: &mut SchemaGenerator) -> Schema;
}

impl<T: Serialize + JsonSchema + 'static> Answer for Json<T> {
    fn schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

pub struct Created<A>(pub A);

impl<A: Answer> Answer for Created<A> {
    const STATUS: StatusCode = StatusCode::CREATED;

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        A::schema(generator)
    }
}

impl<A: Answer> IntoResponse for Created<A> {
    fn into_response(self) -> Response {
        (Self::STATUS, self.0).into_response()
    }
}

/// JSON that the engine has written already, in the shape of `T`.
pub struct Shaped<T>(Value, PhantomData<T>);

impl<T> From<Value> for Shaped<T> {
    fn from(value: Value) -> Self {
        Self(value, PhantomData)
    }
}

impl<T: JsonSchema + 'static> Answer for Shaped<T> {
    fn schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl<T> IntoResponse for Shaped<T> {
    fn into_response(self) -> Response {
        Json(self.0).into_response()
    }
}

replies! {
    pub struct Paging {
        /// On every page.
        count: i64,
        /// Null on the last page.
        next_cursor: Option<String>,
    }

    pub struct Done {
        pub ok: bool,
    }
}

pub fn paged<T>(page: Page<T>) -> (Vec<T>, Paging) {
    (page.items, Paging { count: page.count, next_cursor: page.next_cursor })
}
