//! The questions that wait for the owner, and their answers.

use std::collections::{BTreeMap, BTreeSet};

use settlemate_domain::id::CustomerId;
use settlemate_domain::ledger::{Answers, Event, LineKind, Question, QuestionKind, QuestionLine, Source};
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::{Error, input, page, replies};
use settlemate_store::Tx;

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::ledger::{Origin, present};
use crate::operation::{Operation, Route};
use crate::{Result, ledger};

input! {
    /// List what is waiting for your answer. The count is of lines.
    pub struct ListQuestions {
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Questions { questions: Vec<Question> }
}

impl Questions {
    pub fn into_lines(self) -> Page<QuestionLine> {
        let items = self.questions.into_iter().flat_map(|question| question.lines).collect();
        Page { items, count: self.count, next_cursor: self.next_cursor }
    }
}

impl Operation for ListQuestions {
    type Area = Books;
    type Output = Questions;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/questions");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Questions> {
        let Page { items, count, next_cursor } = books.store.read().await?.question_page(&self.page).await?;
        Ok(Questions { questions: Question::group(&items), count, next_cursor })
    }
}

input! {
    /// Say which lines are true, and which are not.
    pub struct AnswerQuestions {
        /// The ids of the lines that are true.
        #[serde(default)]
        pub yes: Vec<String>,
        /// The ids of the lines that are not.
        #[serde(default)]
        pub no: Vec<String>,
    }
}

replies! {
    pub struct Answered {
        /// How many of the lines were still open.
        pub answered: usize,
    }
}

impl Operation for AnswerQuestions {
    type Area = Books;
    type Output = Answered;
    const ACCESS: Access = Access::Bookkeeper("admin_answer");
    const ROUTE: Route = Route::Post("/questions/answer");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Answered> {
        let (customers, count) = attempt.commit(&books.store, self, answer).await?;
        for customer_id in customers {
            books.collecting.confirm_stops(&customer_id).await?;
        }
        Ok(Answered { answered: count })
    }
}

/// Applies an answer about a customer's identity: merges the two records, or else moves the invoices to the customer
/// that the accounts have them under.
async fn settle_identity(tx: &mut Tx, origin: &Origin, line: &QuestionLine, is_same: bool) -> Result<()> {
    let (holder, other) =
        (present(tx.customer(&line.customer_id).await?)?, present(tx.customer(&line.subject_id()).await?)?);
    let origin = origin.clone().through(Source::Question, &line.id);
    match (is_same, line.kind) {
        // Another answer has merged them.
        _ if holder.id == other.id => Ok(()),
        (true, LineKind::Renamed) => ledger::merge(tx, &origin, &other, &holder, true).await,
        (true, _) => ledger::merge(tx, &origin, &holder, &other, false).await,
        (false, _) => {
            let invoices = tx.all_invoices(&holder.id).await?.into_iter();
            let listed = invoices.filter(|invoice| invoice.stated_customer_id.as_deref() == Some(&line.subject));
            let event =
                Event::Readdressed { invoice_ids: listed.map(|invoice| invoice.id).collect(), customer_id: other.id };
            ledger::post(tx, &origin, &holder.id, event).await.map(drop)
        }
    }
}

/// Returns the customers whose lines were answered, and how many lines that was.
async fn answer(tx: &mut Tx, attempt: &mut Attempt, answer: &AnswerQuestions) -> Result<(BTreeSet<CustomerId>, usize)> {
    if answer.yes.iter().any(|id| answer.no.contains(id)) {
        return Err(Error::invalid_field("no", "has a line that is in yes too").into());
    }
    let said = |ids: &[String], is_so: bool| Vec::from_iter(ids.iter().map(|id| (id.clone(), is_so)));
    let by_id: BTreeMap<String, bool> =
        [said(&answer.yes, true), said(&answer.no, false)].concat().into_iter().collect();
    if by_id.is_empty() {
        return Err(Error::invalid_field("yes", "is required, unless no is given").into());
    }
    let lines = tx.question_lines(&Vec::from_iter(by_id.keys().map(String::as_str))).await?;
    if lines.is_empty() {
        return Err(
            Error::conflict("That question has been answered already, or later evidence has settled it.").into()
        );
    }
    let (origin, answers) = (Origin::of(attempt), Answers { by_id, ..Answers::default() });
    let customers: BTreeSet<CustomerId> =
        lines.iter().map(|line| line.customer_id.clone()).filter(|id| !id.is_empty()).collect();
    attempt.entry.customer_id = customers.first().filter(|_| customers.len() == 1).cloned();
    attempt.entry.params.insert("answered".to_owned(), lines.len().into());
    for customer_id in &customers {
        let event = Event::Answered { customer_id: customer_id.clone(), answers: answers.clone() };
        ledger::post(tx, &origin.clone().through(Source::Question, customer_id), customer_id, event).await?;
    }
    for line in lines.iter().filter(|line| line.kind.question() == QuestionKind::Identity) {
        settle_identity(tx, &origin, line, answers.to(line.kind, &line.id) == Some(true)).await?;
    }
    let is_so = |line: &QuestionLine| answers.to(line.kind, &line.id) == Some(true);
    crate::accounting::answered(tx, &Vec::from_iter(lines.iter().map(|line| (line, is_so(line))))).await?;
    ledger::match_again(tx).await?;
    Ok((customers, lines.len()))
}
