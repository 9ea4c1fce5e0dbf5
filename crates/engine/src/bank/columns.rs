//! Asking what a statement's columns hold, and remembering the answer.

use std::collections::BTreeMap;

use serde::Deserialize;
use settlemate_domain::Error;
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_importer::{Part, StatementColumns};
use settlemate_store::{Tx, from_json, to_json};

use super::StatementOutcome;
use crate::attempt::{Action, Attempt};
use crate::ids::digest;
use crate::upload::Bytes;
use crate::{Actor, Engine, Result};

/// Says that no column holds a part.
const NO_COLUMN: &str = "none";

const fn column(part: &'static str) -> Field {
    optional(part, Kind::Id).about("A column's name, or none. Left out, it is found by its name.")
}

pub const CHOOSE_COLUMNS: &[Field] = &[
    required("columnsId", Kind::Id),
    column("date"),
    column("description"),
    column("amount"),
    column("debit"),
    column("credit"),
    column("direction"),
    column("balance"),
    column("account"),
    column("id"),
    column("status"),
    column("currency"),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    columns_id: String,
    #[serde(flatten)]
    parts: BTreeMap<Part, String>,
}

/// A statement's columns, as the owner is shown them.
pub struct AskedColumns {
    pub id: String,
    pub file_name: String,
    pub columns: StatementColumns,
    pub is_chosen: bool,
}

/// Returns the name of the file that was asked about.
async fn choose(tx: &mut Tx, attempt: &mut Attempt, answer: &Answer) -> Result<(String, String)> {
    let asked = tx.asked_columns().await?.into_iter().find(|asked| asked.id == answer.columns_id);
    let asked = asked.ok_or_else(|| Error::not_found("statement"))?;
    attempt.note("file", &asked.file_name);
    let mut columns = StatementColumns { chosen: Vec::new(), ..from_json(&asked.columns)? };
    for (&part, given) in &answer.parts {
        let problem = match columns.names.iter().find(|name| name.eq_ignore_ascii_case(given)) {
            Some(name) if columns.chosen.iter().any(|(_, taken)| taken == name) => {
                "is a column that holds something else"
            }
            None if given != NO_COLUMN => "is not one of the statement's columns",
            name => {
                columns.chosen.push((part, name.cloned().unwrap_or_default()));
                continue;
            }
        };
        return Err(Error::invalid_field(part.as_str(), problem).into());
    }
    tx.choose_statement_columns(&asked.id, &to_json(&columns)?).await?;
    Ok((asked.id, asked.file_name))
}

impl Engine {
    async fn asked_columns(&self) -> Result<Vec<AskedColumns>> {
        let read = |it: settlemate_store::AskedColumns| {
            Ok(AskedColumns {
                id: it.id,
                file_name: it.file_name,
                columns: from_json(&it.columns)?,
                is_chosen: it.is_chosen,
            })
        };
        self.store().read().await?.asked_columns().await?.into_iter().map(read).collect()
    }

    pub(super) async fn chosen_columns(&self) -> Result<Vec<StatementColumns>> {
        Ok(self.asked_columns().await?.into_iter().filter(|it| it.is_chosen).map(|it| it.columns).collect())
    }

    /// Returns the id to answer by.
    pub(super) async fn ask_about_columns(
        &self,
        file_name: String,
        columns: &StatementColumns,
        file: Bytes,
    ) -> Result<String> {
        let (id, json) = (format!("columns_{:.16}", digest(&columns.signature)), to_json(columns)?);
        self.inner.statement.keep(&id, file);
        let ask = async move |tx: &mut Tx| tx.ask_about_columns(&id, &file_name, &json).await.map(|()| id.clone());
        Ok(self.store().write(ask).await?)
    }

    /// Those that the owner has been asked about.
    pub async fn statement_columns(&self, actor: &Actor) -> Result<Vec<AskedColumns>> {
        actor.may_read_books()?;
        self.asked_columns().await
    }

    /// Remembers the answer, and reads the file with it. `None` means that the file is not in this server's memory.
    pub async fn choose_statement_columns(
        &self,
        actor: &Actor,
        arguments: &Arguments,
    ) -> Result<Option<StatementOutcome>> {
        let action = Action::Owner("admin_statement_columns", CHOOSE_COLUMNS);
        let (id, file_name) = self.attempt(actor, action, arguments, choose).await?;
        let Some(file) = self.inner.statement.take(&id) else { return Ok(None) };
        let outcome = self.read_statement(actor, file_name, file.clone()).await;
        if outcome.is_err() {
            self.inner.statement.keep(&id, file);
        }
        outcome.map(Some)
    }
}
