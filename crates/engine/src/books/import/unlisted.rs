//! What a list of unpaid invoices no longer has. A file does not say that it was filtered, so only a report that looks
//! whole closes anything by itself. What any other leaves out is in doubt until the owner says.

use std::collections::HashSet;
use std::sync::Arc;

use settlemate_domain::Cents;
use settlemate_domain::books::{Invoice, number_key};
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::{CreditKind, CreditNote, LineKind, ListedCredit};
use settlemate_domain::words::counted;
use settlemate_importer::{Contents, SkipReason};

use super::plan::Planner;
use super::summary::{List, Subject};
use crate::Result;
use crate::ledger::present;

/// From this many invoices, leaving most of them out suggests a filtered file. Fewer may well all be paid in one week.
const MANY_INVOICES: usize = 10;
const SEVERAL: usize = 3;

impl Planner<'_> {
    /// Whether the file lists paid or void invoices too. If it has one, it would list the others once they were paid.
    pub(super) fn lists_closed(&self) -> bool {
        let has_closed = self.export.invoices.iter().any(|invoice| invoice.owing == Cents::ZERO)
            || self.export.skipped.iter().any(|row| matches!(row.why, SkipReason::OwesNothing | SkipReason::Void));
        has_closed && self.export.contents == Contents::Invoices
    }

    /// Whether the file is a list of only what is unpaid. An invoice export that has none of ours is not: it only adds.
    fn lists_only_unpaid(&self) -> bool {
        !self.lists_closed() && (self.evidence.overlaps || self.export.contents != Contents::Invoices)
    }

    /// Plans what the file leaves out. Returns whether it covers every unpaid invoice, as it must to date the books.
    pub(super) async fn plan_unlisted(&mut self, listed: &HashSet<InvoiceId>, credits: &[CreditNote]) -> Result<bool> {
        let invoices = self.unlisted_invoices(listed).await?;
        if !self.lists_only_unpaid() {
            let unpaid = invoices.iter().filter(|invoice| invoice.balance().is_positive()).count();
            let warning = format!(
                "This file says nothing of {} here, so it does not bring the books up to date.",
                counted(unpaid, "unpaid invoice")
            );
            self.preview.summary.warnings.extend((unpaid > 0).then_some(warning));
            return Ok(unpaid == 0);
        }
        let ids = invoices.iter().map(|it| &it.customer_id).chain(credits.iter().map(|it| &it.customer_id));
        let customers = self.db.customers_by_id(&Vec::from_iter(ids.collect::<HashSet<&CustomerId>>())).await?;
        if customers.is_empty() {
            return Ok(true);
        }
        let doubt = self.doubt(listed.len(), invoices.len(), customers.len());
        let closes = self.decisions.closes.or(doubt.is_none().then_some(true));
        let summary = &mut self.preview.summary;
        (summary.asks_to_close, summary.closes) = (true, closes == Some(true));
        summary.warnings.extend(doubt.map(|doubt| format!("This file may be only part of what is unpaid: {doubt}.")));
        Arc::make_mut(&mut self.plan.answers).by_kind.extend(closes.map(|closes| (LineKind::LeftOut, closes)));

        for invoice in invoices {
            let subject = Subject {
                line: None,
                number: &invoice.number,
                customer: &present(customers.get(&invoice.customer_id))?.name,
            };
            if invoice.balance().is_positive() {
                self.preview.add(List::Unlisted, subject, -invoice.balance(), || {
                    "Paid, credited or voided, unless the file was filtered.".to_owned()
                });
            }
            let customer_id = self.plan.merged(&invoice.customer_id).to_owned();
            self.extract(&customer_id).left_out.push(invoice.id);
        }
        for CreditNote { customer_id, number, remaining_cents } in credits.iter().cloned() {
            let subject =
                Subject { line: None, number: &number, customer: &present(customers.get(&customer_id))?.name };
            self.preview
                .add(List::Unlisted, subject, remaining_cents, || "This credit has been used or removed.".to_owned());
            let used = ListedCredit { number, remaining: Cents::ZERO, kind: CreditKind::Unknown };
            self.extract(&customer_id).credits.extend((closes == Some(true)).then_some(used));
        }
        Ok(true)
    }

    /// Our invoices that the file leaves out, though the accounts last showed them as owing and they were issued in
    /// time to be in it.
    async fn unlisted_invoices(&mut self, listed: &HashSet<InvoiceId>) -> Result<Vec<Invoice>> {
        let (mut unlisted, mut after) = (Vec::<Invoice>::new(), InvoiceId::default());
        let skipped: HashSet<String> = self.export.skipped.iter().map(|row| number_key(&row.number)).collect();
        loop {
            let mut ids = self.db.owing_in_accounts_after(&after).await?;
            let Some(last) = ids.last() else { return Ok(unlisted) };
            after.clone_from(last);
            ids.retain(|id| !listed.contains(id));
            for invoice in self.db.invoices_by_id(&ids).await? {
                let came_here = self.snapshot.zone.to_datetime(invoice.created_at).date();
                let issued = invoice.issued_on.unwrap_or(came_here.min(invoice.due_date));
                if issued <= self.as_at() && !skipped.contains(&number_key(&invoice.number)) {
                    unlisted.push(invoice);
                }
            }
        }
    }

    /// Why the file looks filtered, cut short, or of other accounts.
    fn doubt(&self, listed: usize, unlisted: usize, their_customers: usize) -> Option<String> {
        let open = counted(unlisted, "open invoice");
        match self.export.contents {
            Contents::Invoices | Contents::Contacts => {
                Some("it has no paid invoices, and leaves out some that were unpaid".to_owned())
            }
            Contents::OpenItems { has_end: false } => Some("it does not end with its total".to_owned()),
            _ if unlisted >= SEVERAL && listed == 0 => Some(format!("it lists none of the {open} here")),
            _ if unlisted >= MANY_INVOICES && unlisted > listed => {
                Some(format!("it leaves out {open}, which is most of them"))
            }
            _ if self.export.customers.len() == 1 && their_customers >= SEVERAL => {
                Some("it has one customer only".to_owned())
            }
            _ => None,
        }
    }
}
