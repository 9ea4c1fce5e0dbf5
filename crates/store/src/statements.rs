//! The rows of bank statements, kept so that a later statement adds nothing twice, and the owner's choice of columns.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::id::BankLineId;

use crate::db::{row_struct, sql};
use crate::{Db, Result, Tx};

row_struct! {
    /// A credit as one statement told it, or a debit that takes one back.
    #[derive(PartialEq, Eq)]
    pub struct BankRow in "bank_rows" {
        pub id: String,
        /// For a debit, the credit that it takes back, once that is known.
        pub line_id: Option<BankLineId>,
        pub account: Option<String>,
        pub date: Date,
        pub amount_cents: Cents,
        pub description: String,
        pub bank_id: Option<String>,
        pub is_pending: bool,
    }
}

row_struct! {
    /// The columns of a statement that the owner was asked about.
    pub struct AskedColumns {
        pub id: String,
        pub file_name: String,
        /// As JSON.
        pub columns: String,
        pub is_chosen: bool,
    }
}

impl Db {
    pub async fn bank_rows(&mut self, from: Date, to: Date) -> Result<Vec<BankRow>> {
        self.all(sql!("SELECT * FROM bank_rows WHERE date >= $1 AND date <= $2 ORDER BY date, id", from, to)).await
    }

    pub async fn asked_columns(&mut self) -> Result<Vec<AskedColumns>> {
        self.all(sql!("SELECT * FROM statement_columns ORDER BY file_name, id")).await
    }
}

impl Tx {
    pub async fn add_bank_rows(&mut self, rows: &[BankRow]) -> Result<()> {
        self.insert(rows).await
    }

    /// Records that a line which was pending has gone through.
    pub async fn settle_bank_rows(&mut self, line_id: &BankLineId) -> Result<()> {
        self.change(sql!("UPDATE bank_rows SET is_pending = FALSE WHERE line_id = $1 AND is_pending", line_id)).await
    }

    /// Gives a line the date and text that the bank has now.
    pub async fn update_bank_line_details(&mut self, row: &BankRow) -> Result<()> {
        let update = "UPDATE bank_lines SET date = $2, description = $3 WHERE id = $1 OR part_of = $1";
        self.change(sql!(update, row.line_id, row.date, row.description)).await
    }

    pub async fn pair_reversal(&mut self, debit_id: &str, line_id: &BankLineId) -> Result<()> {
        self.change(sql!("UPDATE bank_rows SET line_id = $2 WHERE id = $1", debit_id, line_id)).await
    }

    /// Saves a question about a statement's columns, and forgets any earlier one that was not answered.
    pub async fn ask_about_columns(&mut self, id: &str, file_name: &str, columns: &str) -> Result<()> {
        self.change(sql!("DELETE FROM statement_columns WHERE NOT is_chosen")).await?;
        let insert =
            "INSERT INTO statement_columns VALUES ($1, $2, $3, FALSE) ON CONFLICT (id) DO UPDATE SET file_name = $2";
        self.change(sql!(insert, id, file_name, columns)).await
    }

    pub async fn choose_statement_columns(&mut self, id: &str, columns: &str) -> Result<()> {
        self.change(sql!("UPDATE statement_columns SET columns = $2, is_chosen = TRUE WHERE id = $1", id, columns))
            .await
    }
}
