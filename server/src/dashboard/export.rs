//! The audit log as a spreadsheet, written a page at a time.

use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use futures::{StreamExt, stream};
use settlemate_app::Values;
use settlemate_app::server::{Caller, Narrator, Site, audit_filters};
use settlemate_domain::audit::AuditEntry;
use settlemate_domain::fields::Arguments;
use settlemate_domain::page::{MAX_LIMIT, Page};

use crate::http::Refused;

/// It starts with a byte-order mark, without which Excel does not read the file as UTF-8.
const HEADINGS: &str = "\u{feff}Entry,Time,UTC time,Who,What happened,Outcome,Reason,Customer,Amount,\
    Action,Reference,Details,Fingerprint\r\n";

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(cell: &str) -> String {
    let could_run = cell.starts_with(char::is_control)
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if could_run { format!("'{cell}") } else { cell.to_owned() }
}

fn rows(narrator: &Narrator, entries: &[AuditEntry]) -> anyhow::Result<Vec<u8>> {
    // Every cell is quoted, so that a spreadsheet which splits on semicolons cannot start a new cell inside one.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for entry in entries {
        let amount = if entry.amount_cents.is_positive() { entry.amount_cents.plain() } else { String::new() };
        let cells: [&str; 13] = [
            &entry.seq.to_string(),
            &narrator.local(entry.ts).strftime("%F %T").to_string(),
            &entry.ts.to_string(),
            narrator.who(entry),
            &narrator.sentence(entry),
            narrator.outcome(entry),
            entry.reason.as_deref().unwrap_or_default(),
            entry.payer_name.as_deref().unwrap_or_default(),
            &amount,
            &entry.tool,
            entry.result_id.as_deref().unwrap_or_default(),
            &entry.params_summary.to_string(),
            &entry.hash,
        ];
        writer.write_record(cells.map(inert))?;
    }
    Ok(writer.into_inner()?)
}

struct Export {
    caller: Caller,
    narrator: Narrator,
    arguments: Arguments,
}

impl Export {
    async fn page(&self) -> settlemate_engine::Result<Page<AuditEntry>> {
        self.caller.engine.audit_log(&self.caller.actor, &self.arguments).await
    }

    /// The page's rows, and the page after it. An error breaks off the download, so a short file never looks whole.
    async fn write(mut self, page: Page<AuditEntry>) -> anyhow::Result<(Vec<u8>, Option<(Self, Page<AuditEntry>)>)> {
        let rows = rows(&self.narrator, &page.items)?;
        let Some(cursor) = page.next_cursor else { return Ok((rows, None)) };
        self.arguments.insert("cursor".to_owned(), cursor.into());
        let next = self.page().await?;
        Ok((rows, Some((self, next))))
    }
}

pub async fn audit(
    State(site): State<Site>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refused> {
    let caller = site.caller(&headers).await?;
    let query = Values::parse(query.unwrap_or_default().as_bytes());
    let mut arguments: Arguments =
        audit_filters(&query).into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
    arguments.insert("limit".to_owned(), MAX_LIMIT.into());
    let about = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"settlemate-audit-{}.csv\"", caller.moment.today)),
    ];
    let export = Export { narrator: Narrator::new(&caller).await?, caller, arguments };
    let first = export.page().await?;
    let pages = stream::try_unfold(Some((export, first)), |next| async move {
        match next {
            Some((export, page)) => export.write(page).await.map(Some),
            None => Ok(None),
        }
    });
    Ok((about, Body::from_stream(stream::once(async { Ok(HEADINGS.into()) }).chain(pages))))
}
