//! A REST request, as the engine wants it.

use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::Method;
use serde_json::Value;
use settlemate_app::server::File;
use settlemate_domain::ErrorCode;
use settlemate_domain::fields::Arguments;
use settlemate_engine::{Actor, Engine};

use crate::http::reply::{Refused, json_object, read_body};
use crate::http::{is_upload, read_upload};

const MAX_BODY_BYTES: usize = 256 << 10;

/// Marks a route whose body is files, and not JSON.
#[derive(Clone)]
pub struct TakesFiles;

pub struct Call {
    pub engine: Engine,
    pub actor: Actor,
    /// The query of a `GET` or the JSON body of anything else, and then the path's parameters, which win.
    pub arguments: Arguments,
    pub files: Vec<File>,
}

impl Call {
    pub fn text(&self, name: &str) -> &str {
        self.arguments.get(name).and_then(Value::as_str).unwrap_or_default()
    }
}

impl FromRequest<Engine> for Call {
    type Rejection = Refused;

    async fn from_request(request: Request, engine: &Engine) -> Result<Self, Refused> {
        let (mut parts, body) = request.into_parts();
        let actor =
            parts.extensions.remove::<Actor>().ok_or_else(|| Refused::new(ErrorCode::Unauthorized, "No key."))?;
        let mut files: Vec<File> = Vec::new();
        let mut arguments: Arguments = if matches!(parts.method, Method::GET | Method::HEAD) {
            let query = url::form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
            query.map(|(name, value)| (name.into_owned(), value.into())).collect()
        } else if parts.extensions.get::<TakesFiles>().is_some() {
            if !is_upload(&parts.headers) {
                return Err(Refused::new(ErrorCode::InvalidBody, "Send the files as multipart/form-data."));
            }
            files = read_upload(Request::from_parts(parts.clone(), body)).await?.1;
            Arguments::new()
        } else {
            json_object(&read_body(body, MAX_BODY_BYTES).await?)?
        };
        let path = RawPathParams::from_request_parts(&mut parts, &()).await;
        let path = path.map_err(|_| Refused::new(ErrorCode::InvalidArguments, "The path is not valid UTF-8."))?;
        arguments.extend(path.iter().map(|(name, value)| (name.to_owned(), value.into())));
        Ok(Self { engine: engine.clone(), actor, arguments, files })
    }
}
