//! The lines that are waiting for the owner's answer.

use settlemate_domain::id::CustomerId;
use settlemate_domain::ledger::QuestionLine;
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, LIST_CHUNK, Order, from_row, sql, values};
use crate::{Db, Result, Tx};

from_row!(QuestionLine { id, customer_id, customer_name, kind, subject, statement, amount_cents, doubt_cents, as_at });

pub(super) const SELECT_LINES: &str =
    "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS customer_name FROM question_lines";

impl Db {
    pub async fn question_lines_of(&mut self, customer_id: &CustomerId) -> Result<Vec<QuestionLine>> {
        self.all(sql!(SELECT_LINES).push(" WHERE customer_id = ").bind(customer_id).push(" ORDER BY id")).await
    }

    /// The lines with these ids that are still open.
    pub async fn question_lines(&mut self, ids: &[&str]) -> Result<Vec<QuestionLine>> {
        self.all_in(sql!(SELECT_LINES).push(" WHERE id"), ids, "").await
    }

    pub async fn all_question_lines(&mut self) -> Result<Vec<QuestionLine>> {
        self.all(sql!(SELECT_LINES).push(" ORDER BY customer_id, id")).await
    }

    /// How many lines are open.
    pub async fn open_question_lines(&mut self) -> Result<i64> {
        self.one(sql!("SELECT count(*) FROM question_lines")).await
    }

    /// A page of the open lines. Each customer's are together.
    pub async fn question_page(&mut self, request: &PageRequest) -> Result<Page<QuestionLine>> {
        let (select, count) = (sql!(SELECT_LINES).push(" WHERE TRUE"), self.open_question_lines().await?);
        self.page(select, Order::<String>::ascending("customer_id", "id"), count, request, QuestionLine::from_row).await
    }
}

impl Tx {
    /// Adds or replaces the lines that are `asked`, and removes those with the ids in `closed`.
    pub async fn save_questions(&mut self, asked: &[QuestionLine], closed: &[String]) -> Result<()> {
        for ids in closed.chunks(LIST_CHUNK) {
            self.change(sql!("DELETE FROM question_lines WHERE id IN ").list(ids)).await?;
        }
        let on_conflict =
            " ON CONFLICT (id) DO UPDATE SET customer_id = excluded.customer_id, statement = excluded.statement,
            amount_cents = excluded.amount_cents, doubt_cents = excluded.doubt_cents, as_at = excluded.as_at";
        self.change_many(
            sql!("INSERT INTO question_lines"),
            on_conflict,
            asked,
            |it| values![it => customer_id, id, kind, subject, statement, amount_cents, doubt_cents, as_at],
        )
        .await
    }
}
