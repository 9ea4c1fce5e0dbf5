//! Forms that carry files.

use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{HeaderMap, StatusCode, header};
use settlemate_app::Values;
use settlemate_app::server::File;
use settlemate_domain::{Error, ErrorCode};
use settlemate_engine::{Engine, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

const MAX_MEBIBYTES: usize = 128;
const MAX_FIELD_BYTES: usize = 64 << 10;
const MAX_PARTS: usize = 64;
const MAX_NAME_CHARS: usize = 200;
const TIME_LIMIT: Duration = Duration::from_mins(10);

/// How many uploads are handled at once, since each is held in memory. Any more wait, unread. One business gets two.
static TURNS: Semaphore = Semaphore::const_new(6);

/// Waits for an upload slot. Keep the permit until the request is answered. Check who is
/// asking first, or a stranger could keep others waiting.
pub async fn upload_permit(engine: &Engine) -> Option<(OwnedSemaphorePermit, SemaphorePermit<'static>)> {
    engine.upload_turn().await.zip(TURNS.acquire().await.ok())
}

pub fn is_upload(headers: &HeaderMap) -> bool {
    headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/form-data"))
}

fn incomplete() -> Error {
    Error::new(ErrorCode::InvalidBody, "The upload did not arrive whole. Nothing was done; try again.")
}

fn unreadable(error: MultipartError) -> Error {
    if error.status() == StatusCode::PAYLOAD_TOO_LARGE { too_large() } else { incomplete() }
}

fn too_large() -> Error {
    Error::new(ErrorCode::BodyTooLarge, format!("An upload can be {MAX_MEBIBYTES} MiB at most. Nothing was done."))
}

/// The form's fields and its files. A file input that was left empty gives no file. Check who is asking first.
pub async fn read_upload(mut request: Request) -> Result<(Values, Vec<File>)> {
    if request.body().size_hint().lower() > (MAX_MEBIBYTES << 20) as u64 {
        return Err(too_large().into());
    }
    DefaultBodyLimit::max(MAX_MEBIBYTES << 20).apply(&mut request);
    let form = Multipart::from_request(request, &()).await.map_err(|_| incomplete())?;
    tokio::time::timeout(TIME_LIMIT, read_parts(form)).await.map_err(|_| incomplete())?
}

async fn read_parts(mut form: Multipart) -> Result<(Values, Vec<File>)> {
    let (mut values, mut files) = (Values::default(), Vec::<File>::new());
    for _ in 0..MAX_PARTS {
        let Some(part) = form.next_field().await.map_err(unreadable)? else { return Ok((values, files)) };
        let field = part.name().unwrap_or_default().to_owned();
        let name: Option<String> =
            part.file_name().map(|name| name.chars().filter(|it| !it.is_control()).take(MAX_NAME_CHARS).collect());
        let bytes = part.bytes().await.map_err(unreadable)?;
        match name {
            Some(name) if name.is_empty() && bytes.is_empty() => {}
            Some(name) => files.push(File { field, name, bytes: bytes.into() }),
            None if bytes.len() <= MAX_FIELD_BYTES => {
                values.0.push((field, String::from_utf8_lossy(&bytes).into_owned()))
            }
            None => break,
        }
    }
    Err(Error::new(ErrorCode::BodyTooLarge, "That is not one of SettleMate's forms.").into())
}
