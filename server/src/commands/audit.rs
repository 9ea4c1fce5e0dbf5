//! `settlemate audit`: checks the audit log's hash chain.

use std::process::ExitCode;

use clap::Subcommand;
use settlemate_domain::audit::ChainVerdict;
use settlemate_engine::{Actor, Engine};

use crate::settings::Books;

#[derive(Subcommand)]
pub enum Audit {
    /// Check that no entry has been changed, removed or added. Exits with 1 if one has
    Verify {
        /// A hash that an earlier check printed. It must still be in the chain
        #[arg(long, value_name = "HASH")]
        expect: Option<String>,
        #[command(flatten)]
        books: Books,
    },
}

impl Audit {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let Self::Verify { expect, books } = self;
        let engine = books.open().await?;
        let verdict = verify(&engine, expect.as_deref()).await;
        engine.shut_down().await;
        let (code, text) = verdict?;
        println!("{text}");
        Ok(code)
    }
}

async fn verify(engine: &Engine, expected: Option<&str>) -> anyhow::Result<(ExitCode, String)> {
    let broken = |problem: String| (ExitCode::FAILURE, format!("The audit log is broken: {problem}."));
    Ok(match (engine.books.verify_audit(&Actor::CommandLine).await?, expected) {
        (ChainVerdict::Broken { seq, problem }, _) => broken(format!("entry {seq} {problem}")),
        (_, Some(hash)) if !engine.books.audit_contains(&Actor::CommandLine, hash.trim()).await? => {
            broken("it no longer holds the expected hash, so it has been rewritten or cut short".to_owned())
        }
        (ChainVerdict::Intact { entries: 0, .. }, _) => (ExitCode::SUCCESS, "The audit log is empty.".to_owned()),
        (ChainVerdict::Intact { entries, head }, _) => {
            (ExitCode::SUCCESS, format!("The audit log is intact up to entry {entries}, whose hash is {head}"))
        }
    })
}
