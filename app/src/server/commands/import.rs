//! The steps of an import.

use settlemate_domain::Error;
use settlemate_domain::ledger::Answers;
use settlemate_engine::Result;
use settlemate_engine::books::import::{Choices, Decisions, Field, MAX_TERMS_DAYS};
use settlemate_engine::books::statement::ConfirmBooks;

use super::input::Input;
use super::outcome::{done, done_at};
use crate::forms::Outcome;
use crate::forms::names::{
    ASKED, AUTOMATIC, DATE_ORDER, KEEP, NO_COLUMN, SHEET, STATUSES, STEP, Step, TERMS, TODAY, answers,
};
use crate::pages::import::{PATH, import_path};

pub async fn perform(mut input: Input) -> Result<Outcome> {
    match input.text(STEP).parse() {
        Ok(Step::Columns) => choose_columns(input).await,
        Ok(Step::Commit) => {
            let decisions = decisions(&input)?;
            input
                .engine()
                .books
                .commit_import(input.actor(), input.text("importId"), input.text("seal"), decisions)
                .await?;
            done_at(import_path(input.text("importId")), "")
        }
        Ok(Step::Discard) => {
            input.engine().books.discard_import(input.actor(), input.text("importId")).await?;
            done_at(PATH, "Discarded. Nothing was imported.")
        }
        Err(_) => {
            let (name, bytes) = input.take_file();
            done_at(import_path(&input.engine().books.upload_import(input.actor(), &name, bytes).await?), "")
        }
    }
}

fn decisions(input: &Input) -> Result<Decisions> {
    if input.text(ASKED) == TODAY && input.text(TODAY).is_empty() && !input.is_forbidden() {
        return Err(Error::invalid_field(TODAY, "needs a yes or a no").into());
    }
    Ok(Decisions {
        // Ticking "keep" stops unlisted invoices from being closed. Unticked, it leaves the import's default.
        closes: input.is_ticked(KEEP, "true").then_some(false),
        is_current: input.text(TODAY) == "true",
        answers: Answers { by_id: answers(&input.values), ..Answers::default() },
    })
}

pub async fn confirm_books(input: Input) -> Result<Outcome> {
    input.caller.run(ConfirmBooks {}).await?;
    done("The books now date from today, so imported debts can be debited for a week.")
}

async fn choose_columns(input: Input) -> Result<Outcome> {
    let id = input.text("importId");
    let outline =
        input.engine().books.import_record(input.actor(), id).await?.map(|import| import.outline).unwrap_or_default();
    let names = &outline.columns;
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
    let meaning = |(status, field): (&String, &str)| Some((status.clone(), input.text(field).parse().ok()?));
    let statuses = outline.statuses().zip(STATUSES).filter_map(meaning).collect();
    let choices = Choices { columns, date_order: input.text(DATE_ORDER).parse().ok(), terms_days, statuses };
    let sheet = Some(input.text(SHEET).to_owned()).filter(|sheet| !sheet.is_empty());
    match input.engine().books.choose_import_columns(input.actor(), id, sheet, choices).await? {
        Some(id) => done_at(import_path(&id), ""),
        None => done_at(PATH, "Your choices are saved. Files are not kept, so choose this one again."),
    }
}
