//! The whole business as one file, which `settlemate restore` brings back on any server.

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use settlemate_app::server::Site;
use tokio_util::io::ReaderStream;

use super::attachment;
use crate::http::Refused;

pub async fn download(State(site): State<Site>, headers: HeaderMap) -> Result<Response, Refused> {
    let caller = site.caller(&headers).await?;
    let file = site.host.export_business(&caller.engine, &caller.actor).await?;
    let name = format!("settlemate-{}.db", caller.moment.today);
    Ok(attachment("application/vnd.sqlite3", &name, Body::from_stream(ReaderStream::new(tokio::fs::File::from(file)))))
}
