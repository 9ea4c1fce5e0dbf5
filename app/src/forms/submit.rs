//! The server function that forms post to once the WASM has arrived.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;

use super::Submission;
use crate::viewer::Viewer;
use crate::{Problem, Values};

/// Carries out a form's command, and returns its outcome with the viewer as they now stand.
#[server(prefix = "/ui", endpoint = "submit", input = Json)]
pub async fn submit(values: Values) -> Result<(Submission, Option<Viewer>), Problem> {
    crate::server::submit(values).await
}
