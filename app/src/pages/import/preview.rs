//! One import: its columns, its preview, its progress, or what it did.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;
use settlemate_domain::user::Role;

use super::changes::{Changes, look_again};
use super::columns::Columns;
use super::{PATH, changes, columns};
use crate::components::{Address, Callout, Card, FormLink, Meter, PageHeader, Tone, loaded};
use crate::forms::names::{STEP, Step};
use crate::forms::{ActionButton, Command};
use crate::{Problem, Values};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Columns,
    Preview,
    Running,
    Done,
    Ended,
}

impl Stage {
    pub fn look(self) -> (Tone, &'static str) {
        match self {
            Self::Columns => (Tone::Warning, "Not read yet"),
            Self::Preview => (Tone::Accent, "Preview"),
            Self::Running => (Tone::Accent, "Importing"),
            Self::Done => (Tone::Good, "Imported"),
            Self::Ended => (Tone::Plain, "Not imported"),
        }
    }
}

#[cfg(feature = "ssr")]
impl From<settlemate_engine::books::import::ImportState> for Stage {
    fn from(state: settlemate_engine::books::import::ImportState) -> Self {
        use settlemate_engine::books::import::ImportState;
        match state {
            ImportState::Unread => Self::Columns,
            ImportState::Previewed => Self::Preview,
            ImportState::Running => Self::Running,
            ImportState::Done => Self::Done,
            ImportState::Ended => Self::Ended,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ImportPage {
    id: String,
    file_name: String,
    stage: Stage,
    problem: Option<String>,
    body: Body,
}

#[derive(Clone, Serialize, Deserialize)]
enum Body {
    Columns(Columns),
    Changes(Box<Changes>),
    Percent(i64),
    Nothing,
}

#[server(prefix = "/ui", endpoint = "import", input = Json)]
async fn load_import(address: Address) -> Result<ImportPage, Problem> {
    crate::server::signed_in(|caller| async move {
        let (query, id) = (address.values(), address.id);
        let Some(import) = caller.engine.books.import_record(&caller.actor, &id).await? else {
            let (file_name, problem) = ("Import".to_owned(), Some("This import has gone.".to_owned()));
            return Ok(ImportPage { id, file_name, stage: Stage::Ended, problem, body: Body::Nothing });
        };
        let stage = Stage::from(import.state);
        let body = match (stage, &import.summary) {
            (Stage::Running, _) => Body::Percent(import.percent),
            (Stage::Columns, _) => Body::Columns((&import.outline).into()),
            (Stage::Preview, _) if query.get("show") == "columns" => Body::Columns((&import.outline).into()),
            (Stage::Preview | Stage::Done, Some(summary)) => {
                Body::Changes(changes::load(&caller, &import, summary, query).await?.into())
            }
            _ => Body::Nothing,
        };
        Ok(ImportPage { id, file_name: import.file_name, stage, problem: import.problem, body })
    })
    .await
}

#[component]
pub fn Preview() -> impl IntoView {
    loaded(load_import, draw)
}

fn draw(ImportPage { id, file_name, stage, problem, body }: ImportPage) -> AnyView {
    let discard = matches!(stage, Stage::Columns | Stage::Preview).then(|| {
        let values = Values::of(&[(STEP, Step::Discard.as_str()), ("importId", &id)]);
        view! { <ActionButton command=Command::Import values=values label="Discard" class="button" /> }
    });
    let problem =
        problem.map(|text| view! { <div class="whitespace-pre-line"><Callout tone=Tone::Warning text=text /></div> });
    let body = match body {
        Body::Columns(columns) => columns::form(id, columns),
        Body::Changes(changes) => changes::draw(id, *changes),
        Body::Percent(percent) => progress(&id, percent),
        Body::Nothing => view! { <p><FormLink role=Role::Bookkeeper href=PATH label="Import a file" /></p> }.into_any(),
    };
    view! {
        <PageHeader title=file_name back=(PATH.to_owned(), "Import".to_owned()) badge=Some(stage.look())>{discard}</PageHeader>
        <div class="stack">{problem} {body}</div>
    }
    .into_any()
}

fn progress(id: &str, percent: i64) -> AnyView {
    let again = look_again(id);
    view! {
        <Card title="Importing" about="Nothing changes until all of it is ready. You can leave this page.">
            <p role="status" class="font-medium tabular-nums">{format!("{percent}% done")}</p>
            <Meter part=Cents(percent) whole=Cents(100) tone=Tone::Accent />
            <div class="mt-4">{again}</div>
        </Card>
    }
    .into_any()
}
