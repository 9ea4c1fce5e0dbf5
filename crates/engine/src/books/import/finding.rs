//! Finds the invoice here that each row of an export is.

use std::collections::{HashMap, HashSet};

use settlemate_domain::books::{Invoice, number_key};
use settlemate_domain::id::InvoiceId;
use settlemate_importer as importer;

use super::customers::{Candidates, Found};
use super::plan::Planner;
use crate::Result;
use crate::ledger::present;

/// Invoices are looked up this many at a time, which bounds the memory that a large file takes.
pub(super) const BATCH: usize = 2048;

impl From<&Invoice> for Found {
    fn from(invoice: &Invoice) -> Self {
        Self {
            id: invoice.id.clone(),
            customer_id: invoice.customer_id.clone(),
            amount: invoice.amount_cents,
            due_date: invoice.due_date,
            is_void: invoice.is_void,
            stated: invoice.stated_total_cents.zip(invoice.stated_owing_cents),
            stated_customer_id: invoice.stated_customer_id.clone(),
            is_net: invoice.net_as_at.is_some(),
            void_twin: None,
        }
    }
}

/// The file's numbers, each with the id of a customer whose row it may be.
type Claims<'a> = HashSet<(String, &'a str)>;

impl Planner<'_> {
    /// Our invoices with these numbers, by number key. Those that were renumbered here are under the old number too.
    pub(super) async fn alike(
        &mut self,
        numbers: &[&str],
        renumbered: &[Invoice],
    ) -> Result<HashMap<String, Vec<Invoice>>> {
        let mut by_key: HashMap<String, Vec<Invoice>> = HashMap::new();
        for ours in self.db.invoices_numbered(numbers).await?.into_iter().chain(renumbered.iter().cloned()) {
            by_key.entry(number_key(&ours.number)).or_default().push(ours);
        }
        // A number that was voided and used again means the later invoice.
        by_key.values_mut().for_each(|alike| alike.sort_by_key(|it| (it.is_void, std::cmp::Reverse(it.created_at))));
        Ok(by_key)
    }

    pub(super) async fn find_invoices(&mut self, candidates: &[Candidates]) -> Result<Vec<Option<Found>>> {
        let (export, mut claims) = (self.export, Claims::new());
        for theirs in &export.invoices {
            claims.extend(
                present(candidates.get(theirs.customer))?.ids().map(|id| (theirs.number.to_lowercase(), &**id)),
            );
        }
        let (renumbered, mut seen) = (self.db.renumbered_invoices().await?, HashSet::<InvoiceId>::new());
        let mut found: Vec<Option<Found>> = Vec::with_capacity(export.invoices.len());
        for batch in export.invoices.chunks(BATCH) {
            let alike =
                self.alike(&Vec::from_iter(batch.iter().map(|theirs| theirs.number.as_str())), &renumbered).await?;
            for theirs in batch {
                let alike = alike.get(&number_key(&theirs.number)).map_or(&[][..], Vec::as_slice);
                let ours = same_invoice(theirs, present(candidates.get(theirs.customer))?, alike, &claims);
                let is_twin = |it: &&Invoice| {
                    it.is_void && it.stated_paid().is_positive() && it.number.eq_ignore_ascii_case(&theirs.number)
                };
                let twin = alike
                    .iter()
                    .find(is_twin)
                    .filter(|_| ours.is_some_and(|it| !it.is_void && it.stated_total_cents.is_none()));
                let void_twin = twin.map(|twin| (twin.id.clone(), twin.customer_id.clone()));
                found.push(
                    ours.filter(|ours| seen.insert(ours.id.clone())).map(|ours| Found { void_twin, ..ours.into() }),
                );
            }
        }
        Ok(found)
    }
}

/// Our invoice for a row: the one with its number or, where a spreadsheet has dropped leading zeros, with the same
/// customer and total or date.
fn same_invoice<'t>(
    theirs: &importer::Invoice,
    candidates: &Candidates,
    alike: &'t [Invoice],
    claims: &Claims<'_>,
) -> Option<&'t Invoice> {
    let is_claimed = |ours: &Invoice| claims.contains(&(ours.number.to_lowercase(), &ours.customer_id));
    let exact = || alike.iter().filter(|ours| ours.number.to_lowercase() == theirs.number.to_lowercase());
    let lost_zeros = |ours: &&Invoice| {
        let is_same_debt = ours.amount_cents == theirs.total
            || ours.due_date == theirs.due
            || (ours.issued_on.is_some() && ours.issued_on == theirs.issued);
        candidates.has(&ours.customer_id) && is_same_debt && !is_claimed(ours)
    };
    // Another customer's void invoice has given its number up, unless this row is that very invoice.
    let is_moved = |ours: &&Invoice| (!ours.is_void || ours.stated_total_cents.is_some()) && !is_claimed(ours);
    (exact().find(|ours| candidates.has(&ours.customer_id) && !ours.is_void))
        .or_else(|| exact().find(|ours| !ours.is_void && is_moved(ours)))
        .or_else(|| exact().find(|ours| candidates.has(&ours.customer_id) || is_moved(ours)))
        .or_else(|| alike.iter().find(lost_zeros))
}
