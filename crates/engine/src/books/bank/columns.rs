//! Asking what a statement's columns hold, and remembering the answer.

use std::collections::BTreeMap;

use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::json;
use settlemate_domain::books::StatementReport;
use settlemate_domain::json::Object;
use settlemate_domain::{Error, ErrorCode, input, replies};
use settlemate_importer::{Part, StatementColumns};
use settlemate_store::{Tx, from_json, to_json};

use super::statement::StatementOutcome;
use crate::attempt::{Access, Attempt};
use crate::books::Books;
use crate::books::upload::Bytes;
use crate::ids::digest;
use crate::operation::{Operation, Route};
use crate::{Actor, Result};

/// The answer that means that no column holds a given part of a transaction.
const NO_COLUMN: &str = "none";

/// A statement's columns, as the owner is shown them.
pub struct AskedColumns {
    pub id: String,
    pub file_name: String,
    pub columns: StatementColumns,
    pub is_chosen: bool,
}

input! {
    /// Say what a statement's columns hold.
    ///
    /// The answer is remembered, and the file is read with it.
    pub struct ChooseColumns {
        pub columns_id: String,
        #[serde(flatten)]
        #[schemars(schema_with = "parts")]
        pub parts: BTreeMap<Part, String>,
    }
}

/// A field for each thing that a column can hold.
fn parts(_: &mut SchemaGenerator) -> Schema {
    let column =
        json!({ "type": "string", "description": "A column's name, or none. Left out, it is found by its name." });
    json_schema!({ "type": "object", "properties": Object::from_iter(Part::WORDS.iter().map(|&part| (part.to_owned(), column.clone()))) })
}

replies! {
    pub struct ChosenColumns {
        /// Null if this server no longer has the file, which then has to be added again.
        pub statement: Option<StatementReport>,
    }
}

impl Operation for ChooseColumns {
    type Area = Books;
    type Output = ChosenColumns;
    const ACCESS: Access = Access::Bookkeeper("admin_statement_columns");
    const ROUTE: Route = Route::Post("/bank/columns/{columnsId}");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<ChosenColumns> {
        let (id, file_name) = attempt.commit(&books.store, self, choose).await?;
        let Some(file) = books.statement.take(&id) else { return Ok(ChosenColumns { statement: None }) };
        match books.read_statement(&attempt.actor, file_name, file.clone()).await {
            Ok(StatementOutcome::Added(report)) => Ok(ChosenColumns { statement: Some(report) }),
            Ok(StatementOutcome::Unclear { why, .. }) => Err(Error::new(ErrorCode::InvalidBody, why).into()),
            Err(refusal) => {
                books.statement.keep(&id, file);
                Err(refusal)
            }
        }
    }
}

/// Saves the owner's choice of columns. Returns the id of the question and the name of its file.
async fn choose(tx: &mut Tx, attempt: &mut Attempt, answer: &ChooseColumns) -> Result<(String, String)> {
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

impl Books {
    async fn asked_columns(&self) -> Result<Vec<AskedColumns>> {
        let read = |it: settlemate_store::AskedColumns| {
            Ok(AskedColumns {
                id: it.id,
                file_name: it.file_name,
                columns: from_json(&it.columns)?,
                is_chosen: it.is_chosen,
            })
        };
        self.store.read().await?.asked_columns().await?.into_iter().map(read).collect()
    }

    pub(super) async fn chosen_columns(&self) -> Result<Vec<StatementColumns>> {
        Ok(self.asked_columns().await?.into_iter().filter(|it| it.is_chosen).map(|it| it.columns).collect())
    }

    /// Records that the owner has to say what a statement's columns hold. Returns the id to answer by.
    pub(super) async fn ask_about_columns(
        &self,
        file_name: String,
        columns: &StatementColumns,
        file: Bytes,
    ) -> Result<String> {
        let (id, json) = (format!("columns_{:.16}", digest(&columns.signature)), to_json(columns)?);
        self.statement.keep(&id, file);
        let ask = async move |tx: &mut Tx| tx.ask_about_columns(&id, &file_name, &json).await.map(|()| id.clone());
        Ok(self.store.write(ask).await?)
    }

    /// The column layouts of statements that the owner has been asked about.
    pub async fn statement_columns(&self, actor: &Actor) -> Result<Vec<AskedColumns>> {
        actor.may_read_books()?;
        self.asked_columns().await
    }
}
