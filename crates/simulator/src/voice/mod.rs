//! ElevenLabs under `/v1/`, its controls under `/simulator/voice/`, and the practice agent.

mod agents;
mod calls;
mod controls;
mod paging;
mod post_call;
mod practice;
mod problem;
mod requests;
mod script;
mod tool_call;
mod tools;
mod variables;
mod workspace;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::Value;

pub use self::controls::{CallRecord, VoiceCounts};
use self::problem::Problem;
pub use self::requests::RequestLog;
use crate::books::Books;
use crate::books::voice::{Kind, Resource};
use crate::{Simulator, faults};

type Sim = State<Simulator>;
type Answer = Result<Json<Value>, Problem>;

pub fn routes(simulator: &Simulator) -> Router<Simulator> {
    Router::new()
        .merge(agents::routes())
        .merge(calls::routes())
        .merge(tools::routes())
        .merge(workspace::routes())
        .route_layer(from_fn(admit))
        .route_layer(from_fn_with_state(simulator.clone(), faults::intercept))
        .route_layer(from_fn_with_state(simulator.clone(), requests::record))
        .merge(controls::routes())
}

/// Any key will do, but there must be one.
async fn admit(request: Request, next: Next) -> Response {
    if request.headers().get("xi-api-key").is_none_or(|key| key.is_empty()) {
        return Problem::new(StatusCode::UNAUTHORIZED, "needs_authorization", "No xi-api-key was given.")
            .into_response();
    }
    next.run(request).await
}

impl Simulator {
    /// Does an ElevenLabs request's work in one transaction, which must reach the state file to count.
    fn commit<T>(&self, work: impl FnOnce(&mut Books) -> Result<T, Problem>) -> Result<T, Problem> {
        let result = self.transact(work);
        if self.shared.books.lock().last_save_failed() {
            return Err(Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "not_saved", "The state could not be saved."));
        }
        result
    }
}

fn existing(books: &Books, kind: Kind, id: &str) -> Result<Resource, Problem> {
    books.resource(kind, id).cloned().ok_or_else(|| Problem::not_found(kind.noun(), id))
}

fn delete_unless_used(books: &mut Books, kind: Kind, id: &str, uses: impl Fn(&Value) -> bool) -> Answer {
    let resource = existing(books, kind, id)?;
    if books.resources(Kind::Agent).any(|agent| uses(&agent.config)) {
        return Err(Problem::new(StatusCode::CONFLICT, "in_use", &format!("An agent uses this {}.", kind.noun())));
    }
    books.put_resource(Resource { is_deleted: true, ..resource });
    Ok(Json(serde_json::json!({"status": "ok"})))
}

/// Objects are merged, and anything else is replaced.
fn merge(target: &mut Value, changes: Value) {
    match (target, changes) {
        (Value::Object(fields), Value::Object(changes)) => {
            for (name, change) in changes {
                merge(fields.entry(name).or_insert(Value::Null), change);
            }
        }
        (target, change) => *target = change,
    }
}
