//! Says of each invoice whether it can be closed or needs a person. The rules are in `docs/reconciliation.md`.
//!
//! [`reconcile`] takes records built in memory and [`reconcile_files`] takes files. Neither reads a clock or opens
//! anything, and both use every core, so async code calls them on a blocking thread.
//!
//! `read` parses the files. Invoices go into the `register`, each receipt becomes an `allocation` to one of them, and
//! the `report` has an `entry` for each invoice.

mod allocation;
mod amount;
mod counted;
mod duplicates;
mod entry;
mod error;
mod explain;
mod networks;
mod normalise;
mod read;
mod records;
mod register;
mod report;
pub mod sample;
pub mod saved;
mod status;
mod summary;
mod time;
mod write;

pub use allocation::Orphan;
pub use amount::{Amount, AmountError};
pub use counted::Counted;
pub use entry::{Entry, Finding, RiskDirection};
pub use error::Error;
pub use explain::{Explanation, money};
pub use normalise::{Text, UNSPECIFIED_ASSET};
pub use read::Source;
pub use records::{Invoice, Receipt};
pub use report::Report;
pub use status::{FindingKind, Status};
pub use summary::{Exposure, Summary};
pub use time::UtcTime;

use crate::allocation::Allocations;
use crate::read::Batch;
use crate::records::ServiceCall;
use crate::register::Register;

/// Reconciles records that are already in memory. Delivery is not judged.
pub fn reconcile(invoices: Vec<Invoice>, receipts: Vec<Receipt>) -> Result<Report, Error> {
    let mut register = Register::default();
    register.extend(invoices).map_err(|problem| problem.in_file("invoices"))?;
    let receipts = receipts.into_iter().map(|receipt| (receipt, ())).collect();
    let allocations = Allocations::new(&register, receipts, |receipt, ()| receipt.to_json());
    Ok(Report::new(register, allocations, None, None))
}

/// Reconciles files in JSON, JSON Lines or CSV. Without `service_calls`, delivery is not judged. A transfer that
/// `earlier` has for some other invoice is not counted again.
pub fn reconcile_files(
    invoices: Source,
    payments: Source,
    service_calls: Option<Source>,
    earlier: Option<&Counted>,
) -> Result<Report, Error> {
    let register = read_invoices(invoices)?;
    let (allocations, delivered) = rayon::join(
        || read_payments(payments, &register),
        || service_calls.map(|source| read_deliveries(source, &register)).transpose(),
    );
    Ok(Report::new(register, allocations?, delivered?, earlier))
}

fn read_invoices(source: Source) -> Result<Register, Error> {
    let mut register = Register::default();
    let process = |batch: Batch<Invoice>| batch.into_iter().map(|(invoice, _)| invoice).collect();
    read::records(source, process, |invoices| register.extend(invoices))?;
    Ok(register)
}

fn read_payments(source: Source, register: &Register) -> Result<Allocations, Error> {
    let mut allocations = Allocations::default();
    let process = |batch: Batch<Receipt>| Allocations::new(register, batch, |_, written| written.to_json());
    read::records(source, process, |later| {
        allocations.append(later);
        Ok(())
    })?;
    Ok(allocations)
}

/// Whether each invoice was delivered.
fn read_deliveries(source: Source, register: &Register) -> Result<Vec<bool>, Error> {
    let mut delivered = vec![false; register.len()];
    let process = |batch: Batch<ServiceCall>| {
        register.positions(batch.iter().map(|(call, _)| call.is_delivery.then_some(call.invoice_id.as_str())))
    };
    read::records(source, process, |positions| {
        for position in positions.into_iter().flatten() {
            delivered.get_mut(position).into_iter().for_each(|delivered| *delivered = true);
        }
        Ok(())
    })?;
    Ok(delivered)
}
