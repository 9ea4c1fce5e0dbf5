//! A list as a CSV download, written a page at a time.

use std::sync::Arc;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures::{Stream, StreamExt, stream};
use settlemate_app::server::Caller;
use settlemate_domain::Cents;
use settlemate_domain::json::Object;
use settlemate_domain::page::{MAX_LIMIT, Page};
use settlemate_engine::{Area, Operation};

use crate::http::Refused;

/// Puts an apostrophe before a cell that starts like a formula, so that a spreadsheet does not run it. A negative
/// amount cannot run, and is left alone.
fn inert(cell: String) -> String {
    let is_amount =
        cell.strip_prefix('-').and_then(Cents::from_dollars).is_some_and(|amount| cell == (-amount).plain());
    let could_run = cell.starts_with(char::is_control)
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if could_run && !is_amount { format!("'{cell}") } else { cell }
}

fn written<const N: usize>(rows: Vec<[String; N]>) -> anyhow::Result<Vec<u8>> {
    // Every cell is quoted, so that a spreadsheet which splits on semicolons cannot start a new cell inside one.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.map(inert))?;
    }
    Ok(writer.into_inner()?)
}

pub fn attachment(kind: &str, file_name: &str, body: Body) -> Response {
    let about = [
        (header::CONTENT_TYPE, kind.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{file_name}\"")),
    ];
    (about, body).into_response()
}

/// Streams every page of a list operation as CSV, with `rows` to make a page's cells. An error after the first page
/// breaks off the download, so a short file never looks whole.
pub async fn download_list<Op: Operation<Area: Area>, const N: usize>(
    caller: Arc<Caller>,
    name: &str,
    headings: [&str; N],
    filters: &[(&str, &str)],
    rows: impl Fn(Op::Output) -> Page<[String; N]> + Clone + Send + 'static,
) -> Result<Response, Refused> {
    let mut query: Object = filters.iter().map(|(name, value)| ((*name).to_owned(), (*value).into())).collect();
    query.insert("limit".to_owned(), MAX_LIMIT.into());
    let first = caller.call::<Op>(&query).await.map(rows.clone())?;
    let name = format!("{name}-{}", caller.moment.today);
    let pages = stream::try_unfold(Some(first), move |page: Option<Page<[String; N]>>| {
        let (caller, rows, mut query) = (caller.clone(), rows.clone(), query.clone());
        async move {
            let Some(page) = page else { return Ok(None) };
            let Some(cursor) = page.next_cursor else { return Ok(Some((page.items, None))) };
            query.insert("cursor".to_owned(), cursor.into());
            Ok(Some((page.items, Some(caller.call::<Op>(&query).await.map(rows)?))))
        }
    });
    Ok(download(&name, headings, pages))
}

pub fn download<const N: usize>(
    name: &str,
    headings: [&str; N],
    pages: impl Stream<Item = settlemate_engine::Result<Vec<[String; N]>>> + Send + 'static,
) -> Response {
    let pages = pages.map(|rows| written(rows?));
    // Without a byte-order mark, Excel does not read the file as UTF-8.
    let headings = format!("\u{feff}{}\r\n", headings.join(","));
    let body = Body::from_stream(stream::once(async { Ok(headings.into_bytes()) }).chain(pages));
    attachment("text/csv; charset=utf-8", &format!("settlemate-{name}.csv"), body)
}
