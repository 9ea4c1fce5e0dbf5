//! Proposes closing what an open-items report no longer lists. A report does not say that it was filtered, so one
//! that looks partial closes nothing unless the owner says so.

use std::collections::{HashMap, HashSet};

use settlemate_domain::Cents;
use settlemate_domain::books::number_key;
use settlemate_domain::words::counted;
use settlemate_store::CreditNote;

use super::age::Age;
use super::balance::Standing;
use super::plan::{CreditChange, CreditHolder, News, Planner};
use super::summary::{List, Subject};
use crate::Result;
use crate::ledger::present;

/// Fewer invoices than this may well all be paid in one week.
const MANY_INVOICES: usize = 10;
const SEVERAL: usize = 3;

impl Planner<'_> {
    pub(super) async fn propose_closing(&mut self, has_end: bool, age: Age, credits: Vec<CreditNote>) -> Result<()> {
        let (stops_before, mut names) = (self.preview.summary.stops, HashMap::<String, String>::new());
        let invoices = self.unlisted_invoices(&mut names).await?;
        let doubt = self.doubt(has_end, invoices.len(), names.len());
        // Taking a credit away adds to a debt, which a file that may be old must not do.
        let credits_list = if age == Age::Current { List::Unlisted } else { List::Held };
        for credit in &credits {
            let customer = self.name_of(&credit.customer_id, &mut names).await?;
            let subject = Subject { line: None, number: &credit.number, customer: &customer };
            self.preview.add(credits_list, subject, credit.remaining_cents, || {
                "This credit has been used or removed.".to_owned()
            });
        }
        if invoices.is_empty() && credits.is_empty() {
            return Ok(());
        }

        let summary = &mut self.preview.summary;
        summary.asks_to_close = true;
        summary.closes = self.decisions.closes.unwrap_or(doubt.is_none());
        summary.warnings.extend(doubt.map(|doubt| format!("This report may be only part of the accounts: {doubt}.")));
        if !summary.closes {
            summary.stops = stops_before;
            return Ok(());
        }
        self.plan.news.extend(invoices.into_iter().map(|id| (id, News::Unlisted)));
        let used = credits.into_iter().filter(|_| age == Age::Current || self.decisions.is_current);
        self.plan.credits.extend(used.map(|credit| CreditChange {
            customer: CreditHolder::Ours(credit.customer_id),
            number: credit.number,
            remaining: Cents::ZERO,
        }));
        Ok(())
    }

    /// Only those that the accounts have listed before, and that were issued in time to be in this report.
    async fn unlisted_invoices(&mut self, names: &mut HashMap<String, String>) -> Result<Vec<String>> {
        let (mut unlisted, mut after) = (Vec::<String>::new(), String::new());
        let skipped: HashSet<String> = self.export.skipped.iter().map(|row| number_key(&row.number)).collect();
        loop {
            let mut ids = self.db.tracked_open_after(&after).await?;
            let Some(last) = ids.last() else { return Ok(unlisted) };
            after.clone_from(last);
            ids.retain(|id| !self.listed.contains(id));
            for ours in self.db.tracked_by_id(&ids).await? {
                let (invoice, balance) = (&ours.invoice, Standing::of(&ours).balance);
                let came_here = self.head.zone.to_datetime(invoice.created_at).date();
                let issued = invoice.issued_on.unwrap_or(came_here.min(invoice.due_date));
                let is_too_new = issued > self.plan.dated.unwrap_or(self.head.moment.today);
                if balance == Cents::ZERO || is_too_new || skipped.contains(&number_key(&invoice.number)) {
                    continue;
                }
                let customer = self.name_of(&invoice.customer_id, names).await?;
                let subject = Subject { line: None, number: &invoice.number, customer: &customer };
                let stops = self.count_stop(invoice, balance);
                self.preview
                    .add(List::Unlisted, subject, -balance, || format!("Taken to be paid, credited or voided.{stops}"));
                unlisted.push(ours.invoice.id);
            }
        }
    }

    /// Why the report looks filtered, cut short, or of other accounts.
    fn doubt(&self, has_end: bool, unlisted: usize, their_customers: usize) -> Option<String> {
        let (listed, open) = (self.listed.len(), counted(unlisted, "open invoice"));
        if !has_end {
            Some("it does not end with its total".to_owned())
        } else if unlisted >= SEVERAL && listed == 0 {
            Some(format!("it lists none of the {open} here"))
        } else if unlisted >= MANY_INVOICES && unlisted > listed {
            Some(format!("it leaves out {open}, which is most of them"))
        } else if self.export.customers.len() == 1 && their_customers >= SEVERAL {
            Some("it has one customer only".to_owned())
        } else {
            None
        }
    }

    async fn name_of(&mut self, customer_id: &str, names: &mut HashMap<String, String>) -> Result<String> {
        if let Some(name) = names.get(customer_id) {
            return Ok(name.clone());
        }
        let name = present(self.db.customer(customer_id).await?)?.name;
        names.insert(customer_id.to_owned(), name.clone());
        Ok(name)
    }
}
