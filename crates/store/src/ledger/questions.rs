//! The lines that are waiting for the owner's answer.

use settlemate_domain::ledger::QuestionLine;
use settlemate_domain::page::{Page, PageRequest};

use crate::paging::into_page;
use crate::sql::{LIST_CHUNK, Sql, sql};
use crate::{Db, Result, Tx};

pub(super) const SELECT_LINES: &str =
    "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS customer_name FROM question_lines";

impl Db {
    pub async fn question_lines_of(&mut self, customer_id: &str) -> Result<Vec<QuestionLine>> {
        self.all(sql!(SELECT_LINES).push(" WHERE customer_id = ").bind(customer_id).push(" ORDER BY id")).await
    }

    /// Those that are still open, of the lines with these ids.
    pub async fn question_lines(&mut self, ids: &[&str]) -> Result<Vec<QuestionLine>> {
        let mut found: Vec<QuestionLine> = Vec::new();
        for ids in ids.chunks(LIST_CHUNK) {
            found.extend(self.all(sql!(SELECT_LINES).push(" WHERE id IN ").list(ids)).await?);
        }
        Ok(found)
    }

    pub async fn all_question_lines(&mut self) -> Result<Vec<QuestionLine>> {
        self.all(sql!(SELECT_LINES).push(" ORDER BY customer_id, id")).await
    }

    pub async fn open_question_lines(&mut self) -> Result<i64> {
        self.value(sql!("SELECT count(*) AS value FROM question_lines")).await
    }

    /// Each customer's lines are together.
    pub async fn question_page(&mut self, request: &PageRequest) -> Result<Page<QuestionLine>> {
        let (select, order) = (sql!(SELECT_LINES).push(" WHERE TRUE"), " ORDER BY customer_id, id");
        let lines = self.all(select.page::<String, String>(request, " AND (customer_id, id) >", order)?).await?;
        let count = self.open_question_lines().await?;
        Ok(into_page(lines, count, request, |line: &QuestionLine| (line.customer_id.clone(), line.id.clone())))
    }
}

impl Tx {
    pub(super) async fn save_questions(&mut self, asked: &[QuestionLine], closed: &[String]) -> Result<()> {
        for ids in closed.chunks(LIST_CHUNK) {
            self.change(sql!("DELETE FROM question_lines WHERE id IN ").list(ids)).await?;
        }
        let ask = (
            "INSERT INTO question_lines",
            " ON CONFLICT (id) DO UPDATE SET customer_id = excluded.customer_id, statement = excluded.statement,
                amount_cents = excluded.amount_cents, doubt_cents = excluded.doubt_cents, as_at = excluded.as_at",
        );
        self.change_many(ask, asked, |sql: Sql, line| {
            let sql = sql.bind(&line.customer_id).and(&line.id).and(line.kind).and(&line.subject).and(&line.statement);
            sql.and(line.amount_cents).and(line.doubt_cents).and(line.as_at)
        })
        .await
    }
}
