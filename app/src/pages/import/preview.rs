//! One import: its columns, its preview, its progress, or what it did.

use std::time::Duration;

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::columns::{self, Columns};
use super::lists::{self, Listed};
use super::{PATH, STEP, Step, import_path};
use crate::components::{Address, Callout, Card, Facts, Meter, OwnerLink, PageHeader, Tone, loaded};
use crate::desk::desk;
use crate::forms::{ActionButton, Choice, Command, Form, Ticks};
use crate::{Problem, Values};

const POLL: Duration = Duration::from_millis(400);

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
impl From<settlemate_engine::import::ImportState> for Stage {
    fn from(state: settlemate_engine::import::ImportState) -> Self {
        use settlemate_engine::import::ImportState;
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
    Changes(Changes),
    Percent(i64),
    Nothing,
}

#[derive(Clone, Serialize, Deserialize)]
struct Changes {
    facts: Values,
    results: Values,
    warnings: Vec<String>,
    notes: Vec<String>,
    lists: Vec<Listed>,
    seal: String,
    /// What the owner is asked, and what is proposed.
    questions: Values,
    ticked: Vec<String>,
}

#[cfg(feature = "ssr")]
impl Changes {
    fn of(summary: &settlemate_engine::import::Summary, lists: Vec<Listed>, is_done: bool) -> Self {
        use settlemate_engine::import::List;

        let current = match summary.tally(List::Held).count {
            0 => "This file is up to date, so the books are right as at today",
            _ => "This file is up to date and includes what SettleMate collected, so apply what is held back",
        };
        let questions = [
            summary.asks_to_close.then_some(("close", "Close what the report no longer lists")),
            summary.asks_if_current.then_some(("current", current)),
        ];
        Self {
            facts: Values(summary.facts.clone()),
            results: Values(summary.results(is_done)),
            warnings: summary.warnings.clone(),
            notes: summary.notes.clone(),
            lists,
            seal: summary.seal(),
            questions: Values::of(&Vec::from_iter(questions.into_iter().flatten())),
            ticked: Vec::from_iter(summary.closes.then(|| "close".to_owned())),
        }
    }
}

#[server(prefix = "/ui", endpoint = "import", input = Json)]
async fn load_import(address: Address) -> Result<ImportPage, Problem> {
    crate::server::signed_in(|caller| async move {
        let (query, id) = (address.values(), address.id);
        let Some(import) = caller.engine.import_record(&caller.actor, &id).await? else {
            let (file_name, problem) = ("Import".to_owned(), Some("This import has gone.".to_owned()));
            return Ok(ImportPage { id, file_name, stage: Stage::Ended, problem, body: Body::Nothing });
        };
        let stage = Stage::from(import.state);
        let body = match (stage, &import.summary) {
            (Stage::Running, _) => Body::Percent(import.percent),
            (Stage::Columns, _) => Body::Columns((&import.outline).into()),
            (Stage::Preview, _) if query.get("show") == "columns" => Body::Columns((&import.outline).into()),
            (Stage::Preview | Stage::Done, Some(summary)) => {
                Body::Changes(Changes::of(summary, lists::load(&caller, &import, &query).await?, stage == Stage::Done))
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
        Body::Changes(changes) => draw_changes(id, stage, changes),
        Body::Percent(percent) => progress(&id, percent),
        Body::Nothing => view! { <p><OwnerLink href=PATH label="Import a file" /></p> }.into_any(),
    };
    view! {
        <PageHeader title=file_name back=(PATH.to_owned(), "Import".to_owned()) badge=Some(stage.look())>{discard}</PageHeader>
        <div class="stack">{problem} {body}</div>
    }
    .into_any()
}

fn draw_changes(id: String, stage: Stage, changes: Changes) -> AnyView {
    let Changes { facts, results, warnings, notes, lists, seal, questions, ticked } = changes;
    let is_open = stage == Stage::Preview;
    let warnings = warnings.into_iter().map(|text| view! { <Callout tone=Tone::Warning text=text /> }).collect_view();
    let notes = (!notes.is_empty()).then(|| {
        let notes = notes.into_iter().map(|note| view! { <li>{note}</li> }).collect_view();
        view! { <ul class="mt-4 grid gap-1.5 text-small text-muted wrap-anywhere" aria-label="Notes">{notes}</ul> }
    });
    let columns = Values::of(&[("show", "columns")]).link(&import_path(&id));
    let change =
        is_open.then(|| view! { <OwnerLink href=columns label="Change columns" class="button button-small" /> });
    let commit = is_open.then(|| commit_form(id, seal, questions, ticked));
    view! {
        {warnings}
        <div class="pair">
            <Card title="The file" aside=change.into_any()>
                <Facts facts=facts />
                {notes}
            </Card>
            <Card title=if is_open { "What will change" } else { "What changed" }>
                <Facts facts=results />
                {commit}
            </Card>
        </div>
        {lists.into_iter().map(lists::card).collect_view()}
    }
    .into_any()
}

fn commit_form(id: String, seal: String, questions: Values, ticked: Vec<String>) -> AnyView {
    let choices: Vec<Choice> = questions.0.into_iter().map(|(value, label)| Choice::new(value, label)).collect();
    view! {
        <Form command=Command::Import button="Import">
            <input type="hidden" name=STEP value=Step::Commit.as_str() />
            <input type="hidden" name="importId" value=id />
            <input type="hidden" name="seal" value=seal />
            {(!choices.is_empty()).then(|| view! {
                <div class="mt-5 [&_.grid]:grid-cols-1"><Ticks name="decisions" label="For you to decide" choices=choices ticked=ticked /></div>
            })}
        </Form>
    }
    .into_any()
}

fn progress(id: &str, percent: i64) -> AnyView {
    let (desk, here) = (desk(), import_path(id));
    Effect::new(move || {
        if let Ok(timer) = set_timeout_with_handle(move || desk.changes.update(|changes| *changes += 1), POLL) {
            on_cleanup(move || timer.clear());
        }
    });
    view! {
        <Card title="Importing" about="Nothing changes until all of it is ready. You can leave this page.">
            <p role="status" class="font-medium tabular-nums">{format!("{percent}% done")}</p>
            <Meter part=Cents(percent) whole=Cents(100) tone=Tone::Accent />
            <a class="link mt-4 inline-block" rel="external" href=here>"Look again"</a>
            <noscript inner_html="<meta http-equiv=\"refresh\" content=\"1\">"></noscript>
        </Card>
    }
    .into_any()
}
