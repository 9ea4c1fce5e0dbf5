//! The Import page: the upload form, and earlier imports.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};

use super::age::BooksAge;
use super::import_path;
use super::preview::Stage;
use crate::components::{Address, Callout, Card, Facts, PageHeader, Paged, Pager, Row, Tone, loaded, rows_or};
use crate::forms::{Command, FileField, UploadForm};
use crate::pages::books::BooksTabs;
use crate::{Problem, Values};

#[derive(Clone, Serialize, Deserialize)]
pub struct StartPage {
    age: Option<BooksAge>,
    history: Paged<Earlier>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Earlier {
    id: String,
    file_name: String,
    note: String,
    stage: Stage,
}

#[server(prefix = "/ui", endpoint = "imports", input = Json)]
async fn load_imports(address: Address) -> Result<StartPage, Problem> {
    use settlemate_engine::books::import::{ImportRecord, ImportState, List};

    use crate::format::{dotted, number, short_date};

    crate::server::signed_in(|caller| async move {
        let (query, zone) = (address.values(), caller.zone()?);
        let paging = crate::server::Paging::new(&query, 10);
        let earlier = |import: ImportRecord| {
            let summary = import.summary.as_ref().filter(|_| import.state == ImportState::Done);
            let count = |list: List| {
                let count = summary.map(|summary| summary.tally(list).count).filter(|&count| count > 0)?;
                Some(format!("{} {}", number(count), list.title().to_lowercase()))
            };
            let day = Some(short_date(zone.to_datetime(import.created_at).date()));
            let note = dotted([day, import.actor_name, count(List::New), count(List::Changed), count(List::Paid)]);
            Earlier { id: import.id, file_name: import.file_name, note, stage: import.state.into() }
        };
        let history = caller.engine.books.import_records(&caller.actor, paging.request()).await?.map(earlier);
        Ok(StartPage { age: BooksAge::load(&caller).await?, history: paging.of(history) })
    })
    .await
}

#[component]
pub fn Start() -> impl IntoView {
    loaded(load_imports, draw)
}

fn draw(StartPage { age, history }: StartPage) -> AnyView {
    let exports = Values::of(&[
        ("Xero", "Aged Receivables Detail, or the invoices export. Then the contacts export, for phone numbers."),
        ("MYOB", "Aged Receivables [Detail], Receivables Reconciliation [Detail], or the sales export."),
        ("QuickBooks", "A/R Ageing Detail."),
        ("Any other", "A spreadsheet with a row for each invoice. You choose its columns once."),
    ]);
    let about = age.map_or("Nothing has been imported yet.".to_owned(), BooksAge::in_words);
    view! {
        <BooksTabs />
        <PageHeader title="Import" about=about />
        <div class="stack">
            {age.and_then(BooksAge::warning)}
            {age.is_some_and(|age| age.is_linked).then(|| view! { <Callout tone=Tone::Plain text="Xero is linked, so invoices come in by themselves. No file is taken until it is disconnected." /> })}
            <div class="pair">
                <Card title="Import a file" about="You see what would change before anything does. Importing never debits anyone.">
                    <UploadForm command=Command::Import button="Preview">
                        <FileField name="file" label="File" accept=".csv,.tsv,.txt,.xlsx" hint="CSV, TSV or XLSX, just as it was exported." />
                    </UploadForm>
                </Card>
                <Card title="What to export"><Facts facts=exports /></Card>
            </div>
            <Card title="History">{earlier_imports(history)}</Card>
        </div>
    }
    .into_any()
}

fn earlier_imports(Paged { items, place }: Paged<Earlier>) -> AnyView {
    let row = |Earlier { id, file_name, note, stage }: Earlier| {
        view! { <Row title=file_name href=import_path(&id) note=note badge=stage.look() /> }
    };
    view! {
        {rows_or("No imports yet", items.into_iter().map(row))}
        <Pager label="imports" place=place keeps_scroll=true />
    }
    .into_any()
}
