//! Statements, questions, and how fresh the books are.

use axum::Json;
use settlemate_domain::ledger::{Question, StatementLine};
use settlemate_domain::replies;
use settlemate_engine::inputs;

use super::{Call, Paging, Reply, Routes, paged};

pub fn routes() -> Routes {
    Routes::new("The ledger")
        .list(
            "/payers/{payerId}/statement",
            "List a customer's entries with a running balance, latest first",
            &[],
            statement,
        )
        .list("/questions", "List what is waiting for your answer. The count is of lines", &[], questions)
        .post("/questions/answer", "Say which lines are true, and which are not", inputs::ANSWER, answer)
        .post("/books/confirm", "Say that the imported books are still right today", &[], confirm)
}

replies! {
    struct Statement { entries: Vec<StatementLine>, #[serde(flatten)] paging: Paging }
    struct Questions { questions: Vec<Question>, #[serde(flatten)] paging: Paging }
    struct Answered {
        /// How many of the lines were still open.
        answered: usize,
    }
    struct Confirmed { confirmed: bool }
}

async fn statement(call: Call) -> Reply<Json<Statement>> {
    let (entries, paging) = paged(call.engine.customer_statement(&call.actor, &call.arguments).await?);
    Ok(Json(Statement { entries, paging }))
}

async fn questions(call: Call) -> Reply<Json<Questions>> {
    let (lines, paging) = paged(call.engine.question_lines(&call.actor, &call.arguments).await?);
    Ok(Json(Questions { questions: Question::group(&lines), paging }))
}

async fn answer(call: Call) -> Reply<Json<Answered>> {
    Ok(Json(Answered { answered: call.engine.answer_questions(&call.actor, &call.arguments).await? }))
}

async fn confirm(call: Call) -> Reply<Json<Confirmed>> {
    call.engine.confirm_books(&call.actor).await?;
    Ok(Json(Confirmed { confirmed: true }))
}
