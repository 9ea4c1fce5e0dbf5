//! Made-up accounting exports, and importing them.

use settlemate_domain::Refusal;
use settlemate_engine::Actor;
use settlemate_engine::books::import::{Decisions, Outline, Reading, Summary};

use super::World;

pub fn reading(csv: &str) -> Reading {
    let export = settlemate_importer::read(csv.as_bytes(), &Default::default()).unwrap();
    Reading { file_name: "export.csv".into(), export, outline: Outline::default() }
}

impl World {
    pub async fn import(&self, csv: &str) -> Result<Summary, Refusal> {
        self.import_deciding(csv, Decisions::default()).await
    }

    pub async fn import_deciding(&self, csv: &str, decisions: Decisions) -> Result<Summary, Refusal> {
        Ok(self.engine.books.import(&Actor::CommandLine, reading(csv), decisions, |_| ()).await?.summary)
    }

    /// With the owner's word that it was exported today.
    pub async fn import_as_current(&self, csv: &str) -> Summary {
        self.import_deciding(csv, Decisions { is_current: true, ..Decisions::default() }).await.unwrap()
    }

    pub async fn total_owing(&self) -> i64 {
        self.get("invoices").await["totalBalanceCents"].as_i64().unwrap()
    }

    pub async fn books_as_at(&self) -> String {
        self.engine.books.books_as_at(&Actor::System).await.unwrap().unwrap().to_string()
    }
}

/// An open-items report, from rows of name, number, day issued and amount due.
pub fn report(as_at: &str, rows: &[(&str, &str, &str, i64)]) -> String {
    let total: i64 = rows.iter().map(|row| row.3).sum();
    let row = |(name, number, issued, due): &(&str, &str, &str, i64)| {
        format!("{name},{issued},{issued},{number},{due},{due}\n")
    };
    let rows: String = rows.iter().map(row).collect();
    format!(
        "Aged Receivables Detail\nAs at {as_at}\nContact,Invoice Date,Due Date,Invoice Number,Older,Total\n{rows}Total,,,,,{total}\n"
    )
}

/// Invoices of $10 each, for a hundred customers.
pub fn many(count: usize) -> String {
    let rows = (0..count).map(|number| format!("Customer {},INV-{number},15/02/2027,10\n", number % 100));
    format!("Customer,Invoice Number,Due Date,Amount\n{}", rows.collect::<String>())
}
