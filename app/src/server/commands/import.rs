//! The steps of an import.

use settlemate_domain::Error;
use settlemate_engine::Result;
use settlemate_engine::import::{Choices, Decisions, Field, MAX_TERMS_DAYS};

use super::{Input, done_at};
use crate::forms::Outcome;
use crate::pages::import::{AUTOMATIC, DATE_ORDER, NO_COLUMN, PATH, SHEET, STEP, Step, TERMS, import_path};

pub async fn perform(mut input: Input) -> Result<Outcome> {
    match input.text(STEP).parse() {
        Ok(Step::Columns) => choose_columns(input).await,
        Ok(Step::Commit) => {
            let has = |decision: &str| input.is_ticked("decisions", decision);
            let decisions =
                Decisions { closes: Some(has("close")), is_current: has("current"), ..Decisions::default() };
            input.engine().commit_import(input.actor(), input.text("importId"), input.text("seal"), decisions).await?;
            done_at(import_path(input.text("importId")), "")
        }
        Ok(Step::Discard) => {
            input.engine().discard_import(input.actor(), input.text("importId")).await?;
            done_at(PATH, "Discarded. Nothing was imported.")
        }
        Err(_) => {
            let (name, bytes) = input.take_file();
            done_at(import_path(&input.engine().upload_import(input.actor(), &name, bytes).await?), "")
        }
    }
}

async fn choose_columns(input: Input) -> Result<Outcome> {
    let id = input.text("importId");
    let names =
        input.engine().import_record(input.actor(), id).await?.map(|import| import.outline.columns).unwrap_or_default();
    let column = |&field: &Field| match input.text(&field.to_string()) {
        AUTOMATIC => None,
        NO_COLUMN => Some((field, String::new())),
        place => Some((field, names.get(place.parse::<usize>().ok()?)?.clone())),
    };
    let terms_days = match (input.text(TERMS), input.text(TERMS).parse()) {
        ("", _) => None,
        (_, Ok(days @ 0..=MAX_TERMS_DAYS)) => Some(days),
        _ => {
            return Err(Error::invalid_field(TERMS, format!("must be a number of days, up to {MAX_TERMS_DAYS}")).into());
        }
    };
    let columns = Field::ALL.iter().filter_map(column).collect();
    let choices = Choices { columns, date_order: input.text(DATE_ORDER).parse().ok(), terms_days };
    let sheet = Some(input.text(SHEET).to_owned()).filter(|sheet| !sheet.is_empty());
    match input.engine().choose_import_columns(input.actor(), id, sheet, choices).await? {
        Some(id) => done_at(import_path(&id), ""),
        None => done_at(PATH, "Your choices are saved. Files are not kept, so choose this one again."),
    }
}
