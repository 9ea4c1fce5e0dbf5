//! `settlemate books`: checks every balance against the ledger's entries.

use std::process::ExitCode;

use clap::Subcommand;
use settlemate_domain::words::counted;
use settlemate_engine::Actor;
use settlemate_engine::books::statement::BooksVerdict;

use crate::settings::Books;

/// The most problems to print, since a fault in the code would repeat for every customer.
const PROBLEMS_SHOWN: usize = 50;

#[derive(Subcommand)]
pub enum Ledger {
    /// Recompute every balance from the ledger's entries. Exits with 1 if one differs. Safe while a server is running
    Verify {
        #[command(flatten)]
        books: Books,
    },
}

impl Ledger {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let Self::Verify { books } = self;
        let engine = books.open().await?;
        let verdict = engine.books.verify_books(&Actor::CommandLine).await;
        engine.shut_down().await;
        let BooksVerdict { customers, entries, problems } = verdict?;
        if problems.is_empty() {
            println!(
                "The books are right: every balance follows from the ledger ({}; entries: {entries}).",
                counted(customers, "customer")
            );
            return Ok(ExitCode::SUCCESS);
        }
        println!("The books are wrong in {}:", counted(problems.len(), "place"));
        problems.iter().take(PROBLEMS_SHOWN).for_each(|problem| println!("  {problem}"));
        Ok(ExitCode::FAILURE)
    }
}
