//! The reconciler on uploaded files, apart from the books.

use std::sync::Arc;

use settlemate_domain::{Error, ErrorCode};
use settlemate_reconcile::{Counted, Report, Source, reconcile_files};
use settlemate_store::Tx;

use crate::attempt::{Access, Attempt};
use crate::background::off_thread;
use crate::books::Books;
use crate::ledger::present;
use crate::{Actor, Result};

/// The largest file to reconcile here: about 130,000 invoices. The command line takes any size.
const MAX_BILLING_FILE_BYTES: usize = 40 << 20;

pub struct BillingFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct BillingFiles {
    pub invoices: Option<BillingFile>,
    pub payments: Option<BillingFile>,
    pub service_calls: Option<BillingFile>,
}

fn source<'a>(field: &str, file: &'a Option<BillingFile>) -> std::result::Result<Source<'a>, Error> {
    let file = file.as_ref().ok_or_else(|| Error::invalid_field(field, "is required"))?;
    if file.bytes.len() > MAX_BILLING_FILE_BYTES {
        let problem = format!("is over {} MiB, so use the command settlemate reconcile", MAX_BILLING_FILE_BYTES >> 20);
        return Err(Error::invalid_field(field, problem));
    }
    Ok(Source::new(&file.name, file.bytes.as_slice()))
}

fn run(
    BillingFiles { invoices, payments, service_calls }: &BillingFiles,
    earlier: Option<&Counted>,
) -> std::result::Result<Report, Error> {
    let calls = service_calls.is_some().then(|| source("service_calls", service_calls)).transpose()?;
    let report = reconcile_files(source("invoices", invoices)?, source("payments", payments)?, calls, earlier);
    report.map_err(|error| Error::new(ErrorCode::InvalidBody, error.to_string()))
}

pub async fn report_json(report: Arc<Report>) -> Result<Vec<u8>> {
    let write = move || {
        let mut json: Vec<u8> = Vec::new();
        report.write_json(&mut json).ok().map(|()| json)
    };
    present(off_thread(write).await?)
}

impl Books {
    /// Reconciles uploaded files, without keeping the report. Anyone who may read the books may do this.
    pub async fn reconcile_files(&self, actor: &Actor, files: BillingFiles) -> Result<Report> {
        self.reconcile_after(actor, files, None).await
    }

    pub(super) async fn reconcile_after(
        &self,
        actor: &Actor,
        files: BillingFiles,
        earlier: Option<Counted>,
    ) -> Result<Report> {
        actor.may_read_books()?;
        let report = self.reconciling.turn().await.run(move || run(&files, earlier.as_ref())).await?;
        let outcome = report.as_ref().map(|report| report.summary().invoices).map_err(Error::clone);
        let audit = async move |_: &mut Tx, attempt: &mut Attempt, (): &()| {
            attempt.entry.params.insert("invoices".to_owned(), outcome.clone()?.into());
            Ok(())
        };
        Attempt::new(actor, Access::Personal("reconcile_files")).commit(&self.store, (), audit).await?;
        Ok(report?)
    }
}
