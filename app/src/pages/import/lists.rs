//! An import's lists of lines, such as new and changed invoices, with a card for each list.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use crate::components::{Paged, Pager, Row};

#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    title: String,
    about: String,
    lines: Paged<Line>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Line {
    title: String,
    note: String,
    cents: Cents,
}

/// Loads each list in `wanted` that is not empty, at the page that the query asks for.
#[cfg(feature = "ssr")]
pub async fn load(
    caller: &crate::server::Caller,
    import: &settlemate_engine::books::import::ImportRecord,
    query: &crate::Values,
    wanted: &[settlemate_engine::books::import::List],
) -> settlemate_engine::Result<Vec<Listed>> {
    use settlemate_engine::books::import::ImportState;

    use crate::format::{dotted, number};

    let mut lists: Vec<Listed> = Vec::new();
    let Some(summary) = &import.summary else { return Ok(lists) };
    for &list in wanted.iter().filter(|&&list| summary.tally(list).count > 0) {
        let paging = crate::server::Paging::named(list.as_str(), query, 10);
        let page = caller.engine.books.import_lines(&caller.actor, import, list, paging.request()).await?;
        let cut =
            (page.count < summary.tally(list).count).then(|| format!("the first {} are listed", number(page.count)));
        let about = dotted([Some(summary.about(list, import.state == ImportState::Done)), cut]);
        let page = page.map(|line| Line {
            title: dotted([Some(line.number), Some(line.customer)]),
            note: dotted([line.line.map(|line| format!("Line {line}")), Some(line.reason)]),
            cents: line.cents,
        });
        lists.push(Listed { title: list.title().to_owned(), about, lines: paging.of(page) });
    }
    Ok(lists)
}

pub fn card(Listed { title, about, lines }: Listed) -> AnyView {
    let row = |Line { title, note, cents }: Line| {
        let amount = if cents == Cents::ZERO { String::new() } else { cents.to_string() };
        view! { <Row title=title note=note amount=amount /> }
    };
    let label = title.clone();
    view! {
        <section class="card" aria-label=label>
            <h2 class="text-base font-semibold">{title}</h2>
            <p class="mt-0.5 mb-4 text-muted">{about}</p>
            <ul class="rows">{lines.items.into_iter().map(row).collect_view()}</ul>
            <Pager label="this list" place=lines.place keeps_scroll=true />
        </section>
    }
    .into_any()
}
