//! A list as a CSV download, written a page at a time.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use settlemate_domain::Cents;
use settlemate_domain::fields::Arguments;
use settlemate_domain::page::{MAX_LIMIT, Page};

use crate::http::Refused;

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. A negative amount cannot run.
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

/// `fetch` gives the page that its arguments ask for. An error after the first breaks off the download, so a short
/// file never looks whole.
pub async fn download<const N: usize, Fetching>(
    name: &str,
    headings: [&str; N],
    filters: &[(&str, &str)],
    fetch: impl Fn(Arguments) -> Fetching + Send + 'static,
) -> Result<Response, Refused>
where
    Fetching: Future<Output = settlemate_engine::Result<Page<[String; N]>>> + Send + 'static,
{
    let mut arguments: Arguments = filters.iter().map(|(name, value)| ((*name).to_owned(), (*value).into())).collect();
    arguments.insert("limit".to_owned(), MAX_LIMIT.into());
    let first = fetch(arguments.clone()).await?;
    let pages = stream::try_unfold(Some(first), move |page: Option<Page<[String; N]>>| {
        let next = page.as_ref().and_then(|page| page.next_cursor.clone()).map(|cursor| {
            arguments.insert("cursor".to_owned(), cursor.into());
            fetch(arguments.clone())
        });
        async move {
            let Some(page) = page else { return anyhow::Ok(None) };
            let next = match next {
                Some(next) => Some(next.await?),
                None => None,
            };
            Ok(Some((written(page.items)?, next)))
        }
    });
    // Without a byte-order mark, Excel does not read the file as UTF-8.
    let headings = format!("\u{feff}{}\r\n", headings.join(","));
    let body = Body::from_stream(stream::once(async { Ok(headings.into_bytes()) }).chain(pages));
    Ok(attachment("text/csv; charset=utf-8", &format!("settlemate-{name}.csv"), body))
}
