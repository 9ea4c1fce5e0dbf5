//! Reports on uploaded files. They are no part of the books, so they are kept only in memory, and briefly.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use settlemate_domain::fields::Arguments;
use settlemate_domain::{Error, ErrorCode};
use settlemate_reconcile::{Report, Source, reconcile_files};
use settlemate_store::Tx;
use tokio::sync::Semaphore;

use crate::attempt::{Action, Attempt, NoArguments};
use crate::ids::new_secret;
use crate::ledger::present;
use crate::{Actor, Engine, Result};

/// About 130,000 invoices. The command line takes any size.
const MAX_BILLING_FILE_BYTES: usize = 40 << 20;
const KEPT_FOR: Duration = Duration::from_secs(3600);
const MOST_KEPT: usize = 3;

pub struct BillingFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct BillingFiles {
    pub invoices: Option<BillingFile>,
    pub payments: Option<BillingFile>,
    pub service_calls: Option<BillingFile>,
}

pub(crate) struct CheckedFiles {
    kept: Mutex<Vec<(String, Instant, Arc<Report>)>>,
    /// A run takes every core.
    turn: Semaphore,
}

impl Default for CheckedFiles {
    fn default() -> Self {
        Self { kept: Mutex::default(), turn: Semaphore::new(1) }
    }
}

fn source<'a>(field: &str, file: &'a Option<BillingFile>) -> std::result::Result<Source<'a>, Error> {
    let file = file.as_ref().ok_or_else(|| Error::invalid_field(field, "is required"))?;
    if file.bytes.len() > MAX_BILLING_FILE_BYTES {
        let problem = format!("is over {} MiB, so use the command settlemate reconcile", MAX_BILLING_FILE_BYTES >> 20);
        return Err(Error::invalid_field(field, problem));
    }
    Ok(Source::new(&file.name, file.bytes.as_slice()))
}

fn run(BillingFiles { invoices, payments, service_calls }: &BillingFiles) -> std::result::Result<Report, Error> {
    let calls = service_calls.is_some().then(|| source("service_calls", service_calls)).transpose()?;
    let report = reconcile_files(source("invoices", invoices)?, source("payments", payments)?, calls);
    report.map_err(|error| Error::new(ErrorCode::InvalidBody, error.to_string()))
}

pub async fn report_json(report: Arc<Report>) -> Result<Vec<u8>> {
    let write = move || {
        let mut json: Vec<u8> = Vec::new();
        report.write_json(&mut json).ok().map(|()| json)
    };
    present(tokio::task::spawn_blocking(write).await.ok().flatten())
}

impl Engine {
    /// Anyone who may read the books may do this.
    pub async fn reconcile_files(&self, actor: &Actor, files: BillingFiles) -> Result<Report> {
        actor.may_read_books()?;
        let _turn = self.inner.checked_files.turn.acquire().await;
        let report = present(tokio::task::spawn_blocking(move || run(&files)).await.ok())?;
        let outcome = report.as_ref().map(|report| report.summary().invoices).map_err(Error::clone);
        let audit = async move |_: &mut Tx, attempt: &mut Attempt, _: &NoArguments| {
            attempt.entry.params.insert("invoices".to_owned(), outcome.clone()?.into());
            Ok(())
        };
        self.attempt(actor, Action::Personal("reconcile_files", &[]), &Arguments::new(), audit).await?;
        Ok(report?)
    }

    /// Returns the id to ask for it by.
    pub fn keep_report(&self, report: Report) -> String {
        let mut kept = self.inner.checked_files.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let id = new_secret("report_");
        kept.insert(0, (id.clone(), Instant::now(), Arc::new(report)));
        kept.truncate(MOST_KEPT);
        id
    }

    pub fn kept_report(&self, actor: &Actor, id: &str) -> Result<Option<Arc<Report>>> {
        actor.may_read_books()?;
        let mut kept = self.inner.checked_files.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|(_, at, _)| at.elapsed() < KEPT_FOR);
        Ok(kept.iter().find(|(its_id, ..)| its_id == id).map(|(.., report)| report.clone()))
    }
}
