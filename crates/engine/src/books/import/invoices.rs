//! What each row of an export says of its invoice.

use std::collections::HashSet;

use settlemate_domain::Cents;
use settlemate_domain::books::{Invoice, number_key};
use settlemate_domain::calendar::long_date;
use settlemate_domain::contact::name_key;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::ListedInvoice;
use settlemate_importer as importer;
use settlemate_importer::SkipReason;

use super::age::Age;
use super::customers::{Found, Identities};
use super::finding::BATCH;
use super::plan::{Planner, new_invoice};
use super::summary::{List, Subject};
use crate::Result;
use crate::ledger::present;

/// The invoice's total in the accounts, and what is owing. A report gives only the second, so the total stays as it was
/// unless more than that is owing, or the change is just the one that was made here.
fn stated(theirs: &importer::Invoice, ours: &Found) -> (Cents, Cents) {
    let total = match theirs {
        importer::Invoice { is_void: true, .. } => Cents::ZERO,
        importer::Invoice { total_is_stated: true, total, .. } => *total,
        importer::Invoice { owing, .. } => match ours.stated {
            Some((total, was_owing)) if *owing - was_owing != ours.amount - total => total.max(*owing),
            _ => ours.amount.max(*owing),
        },
    };
    (total, theirs.owing)
}

/// A row that owes nothing. With a total of nothing, it is void.
fn closed(invoice_id: &InvoiceId, total: Cents) -> ListedInvoice {
    let invoice_id = invoice_id.to_owned();
    ListedInvoice { invoice_id, total, is_net: true, owing: Cents::ZERO, due_date: None, listed_under: None }
}

/// Whether the accounts had voided this invoice, and now list its number again.
fn is_reissued(theirs: &importer::Invoice, ours: &Found) -> bool {
    ours.is_void && !theirs.is_void && ours.stated.is_some_and(|(total, _)| total == Cents::ZERO)
}

impl<'a> Planner<'a> {
    /// Gathers what the rows show of how old the file is.
    pub(super) async fn weigh_evidence(&mut self, found: &[Option<Found>]) -> Result<()> {
        for (theirs, ours) in self.export.invoices.iter().zip(found) {
            let Some(ours) = ours.as_ref().filter(|ours| !is_reissued(theirs, ours)) else {
                let day = theirs.owing.is_positive().then(|| theirs.issued.unwrap_or(theirs.due));
                self.evidence.oldest_unknown = self.evidence.oldest_unknown.into_iter().chain(day).min();
                self.evidence.goes_back |= ours.is_some();
                continue;
            };
            let ((total, owing), (was_total, was_owing)) =
                (stated(theirs, ours), ours.stated.unwrap_or((ours.amount, ours.amount)));
            self.evidence.overlaps = true;
            if !ours.is_void {
                self.evidence.has_news |= owing < was_owing || total != was_total;
                self.evidence.has_rise |= total == was_total && owing > was_owing;
                self.evidence.goes_back |=
                    total > was_total && self.db.invoice_ever_totalled(&ours.customer_id, &ours.id, total).await?;
            }
        }
        Ok(())
    }

    /// Plans each invoice row. Returns the ids of our invoices that the file lists.
    pub(super) async fn plan_invoices(
        &mut self,
        found: Vec<Option<Found>>,
        identities: &Identities,
        age: Age,
    ) -> Result<HashSet<InvoiceId>> {
        let (export, mut listed) = (self.export, HashSet::<InvoiceId>::new());
        for (index, (theirs, ours)) in export.invoices.iter().zip(found).enumerate() {
            let Some(ours) = ours.filter(|ours| !is_reissued(theirs, ours)) else {
                self.plan.found.push(None);
                self.add_invoice(index, theirs, age)?;
                continue;
            };
            let identity = identities
                .get(&(ours.customer_id.clone(), theirs.customer))
                .filter(|_| !ours.is_void && !theirs.is_void);
            let (owner, listed_under) =
                identity.map_or((&ours.customer_id, None), |(owner, other)| (owner, other.clone()));
            let (owner, (total, owing)) = (self.plan.merged(owner).to_owned(), stated(theirs, &ours));
            let due_date = Some(theirs.due).filter(|&due| due > ours.due_date && !theirs.due_is_assumed);
            let row = ListedInvoice {
                invoice_id: ours.id.clone(),
                total,
                is_net: !theirs.total_is_stated,
                owing,
                due_date,
                listed_under,
            };
            if let Some((id, customer_id)) = &ours.void_twin {
                let customer_id = self.plan.merged(customer_id).to_owned();
                self.extract(&customer_id).invoices.push(closed(id, Cents::ZERO));
            }
            self.restate(self.subject(theirs.line, &theirs.number, theirs.customer), &ours, &owner, row, age);
            listed.insert(ours.id.clone());
            self.plan.found.push(Some((ours.id, owner)));
        }
        self.plan_skipped(&mut listed, age).await?;
        Ok(listed)
    }

    fn restate(&mut self, subject: Subject<'a>, ours: &Found, owner: &CustomerId, row: ListedInvoice, age: Age) {
        let (was_total, was_owing) = ours.stated.unwrap_or((ours.amount, ours.amount));
        let is_as_before = ours.stated == Some((row.total, row.owing))
            && ours.stated_customer_id == row.listed_under
            && (row.is_net || !ours.is_net);
        if ours.is_void && row.owing.is_positive() {
            return self.preview.add(List::Skipped, subject, Cents::ZERO, || "It was voided here.".to_owned());
        }
        // Whatever the accounts do to an invoice that was voided here, only voiding it too changes anything.
        if (is_as_before && row.due_date.is_none()) || (ours.is_void && row.total.is_positive()) {
            return self.preview.summary.unchanged += 1;
        }
        if matches!(age, Age::Before(_)) && row.owing > was_owing {
            let reason = || format!("The file shows {} owing, but a later one showed {was_owing}.", row.owing);
            return self.preview.add(List::Skipped, subject, Cents::ZERO, reason);
        }
        if age != Age::Current && row.total > was_total {
            self.preview.add(List::Held, subject, row.total - was_total, || {
                format!("Its total goes from {was_total} to {}.", row.total)
            });
            if !self.decisions.is_current {
                return;
            }
        }
        self.rows.insert(ours.id.clone(), subject);
        self.extract(owner).invoices.push(row);
    }

    fn add_invoice(&mut self, index: usize, theirs: &'a importer::Invoice, age: Age) -> Result<()> {
        let subject = self.subject(theirs.line, &theirs.number, theirs.customer);
        if theirs.owing == Cents::ZERO {
            self.preview.summary.already_paid += 1;
        } else if age == Age::Current {
            self.preview.add(List::New, subject, theirs.owing, || format!("Due {}.", long_date(theirs.due)));
        } else {
            let reason = || "It is not here, and may have been paid since this file was exported.".to_owned();
            self.preview.add(List::Held, subject, theirs.owing, reason);
            if !self.decisions.is_current {
                self.plan.held.push(index);
                return Ok(());
            }
        }
        self.preview.summary.new_invoices += i64::from(theirs.owing.is_positive());
        let customer_id = self.need(theirs.customer)?;
        let is_paid_towards = theirs.owing < theirs.total && !theirs.is_void;
        let contact = present(self.plan.contacts.get(theirs.customer))?;
        if is_paid_towards && !contact.is_new {
            let invoice = new_invoice(theirs, contact, self.snapshot.moment, self.as_at());
            self.extract(&customer_id).new_invoices.push(invoice);
        } else {
            self.plan.staged.push(index);
        }
        Ok(())
    }

    /// Plans the rows that the reader skipped, since one may still say that an invoice of ours is paid or void.
    async fn plan_skipped(&mut self, listed: &mut HashSet<InvoiceId>, age: Age) -> Result<()> {
        let export = self.export;
        let is_closed = |row: &importer::Skipped| {
            matches!(row.why, SkipReason::OwesNothing | SkipReason::Void) && !row.number.is_empty()
        };
        for batch in export.skipped.chunks(BATCH) {
            let alike = self
                .alike(&Vec::from_iter(batch.iter().filter(|row| is_closed(row)).map(|row| row.number.as_str())), &[])
                .await?;
            for row in batch {
                let subject = Subject { line: Some(row.line), number: &row.number, customer: &row.customer };
                let is_named = |ours: &&Invoice| {
                    ours.stated_total_cents.is_some()
                        && ours.number.eq_ignore_ascii_case(&row.number)
                        && !listed.contains(&ours.id)
                };
                let named = alike.get(&number_key(&row.number)).filter(|_| is_closed(row));
                let mut named: Vec<&Invoice> = named.into_iter().flatten().filter(is_named).collect();
                if named.len() > 1 {
                    named = self.of_customer(named, &row.customer).await?;
                }
                let Some(&ours) = named.first() else {
                    self.preview.add(List::Skipped, subject, Cents::ZERO, || sentence(&row.reason));
                    continue;
                };
                let total = ours.stated_total_cents.filter(|_| row.why != SkipReason::Void).unwrap_or_default();
                let owner = self.plan.merged(&ours.customer_id).to_owned();
                self.restate(subject, &ours.into(), &owner, closed(&ours.id, total), age);
                listed.insert(ours.id.clone());
            }
        }
        Ok(())
    }

    async fn of_customer<'t>(&mut self, invoices: Vec<&'t Invoice>, name: &str) -> Result<Vec<&'t Invoice>> {
        let mut theirs: Vec<&Invoice> = Vec::new();
        for ours in invoices {
            let customer = present(self.db.customer(&ours.customer_id).await?)?;
            theirs.extend((name_key(&customer.name) == name_key(name)).then_some(ours));
        }
        Ok(theirs)
    }
}

fn sentence(reason: &str) -> String {
    let mut characters = reason.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).chain(['.']).collect()
}
