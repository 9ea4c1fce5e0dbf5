//! Answers to the ledger's questions.

use serde_json::Value;
use settlemate_domain::Error;
use settlemate_domain::words::counted;
use settlemate_engine::Result;
use settlemate_engine::books::questions::AnswerQuestions;

use super::confirming::{ConfirmWhen, agreed, confirmation};
use super::input::Input;
use super::outcome::done_at;
use crate::format::{QUESTIONS_PATH, customer_path, number};
use crate::forms::Outcome;
use crate::forms::names::answers;

pub async fn answer(mut input: Input) -> Result<Outcome> {
    let answers = answers(&input.values);
    if answers.is_empty() && !input.is_forbidden() {
        return Err(Error::conflict("Nothing was saved. Choose Yes or No for at least one line.").into());
    }
    let said = |is_so: bool| answers.iter().filter(move |(_, said)| **said == is_so).map(|(id, _)| id.as_str());
    input.set("yes", said(true).collect::<Value>());
    input.set("no", said(false).collect::<Value>());
    let (yes, no) = (number(said(true).count()), number(said(false).count()));
    let question = async {
        let facts = [("Lines that are true", yes.as_str()), ("Lines that are not", &no)];
        Ok(confirmation("Save these answers?", &facts, "Each becomes an entry in the books.", "Save them"))
    };
    let count = agreed!(input, AnswerQuestions, ConfirmWhen::IfWarned, question).answered;
    let page = match input.text("payerId") {
        "" => QUESTIONS_PATH.to_owned(),
        id => customer_path(&input.engine().books.customer_details(input.actor(), &id.into()).await?.id),
    };
    done_at(page, format!("Saved: {}.", counted(count, "answer")))
}
