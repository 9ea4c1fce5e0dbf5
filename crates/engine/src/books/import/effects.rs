//! What a plan would do to the accounts. The ledger works that out, and nothing is saved.

use std::collections::HashMap;
use std::sync::Arc;

use settlemate_domain::books::Invoice;
use settlemate_domain::calendar::long_date;
use settlemate_domain::id::CustomerId;
use settlemate_domain::ledger::{Change, Context, Event, Extract, Source};
use settlemate_domain::{Cents, ledger};

use super::plan::{Plan, Planner, new_invoice};
use super::summary::List;
use crate::Result;
use crate::ledger::{Origin, present};

/// Accounts are loaded this many at a time.
pub(super) const CUSTOMERS_AT_ONCE: usize = 200;

impl Plan {
    /// What the file shows of a customer, with the owner's answers.
    pub fn extract_of(&self, customer_id: &CustomerId) -> Option<Extract> {
        self.extracts.get(customer_id).map(|extract| Extract { answers: Arc::clone(&self.answers), ..extract.clone() })
    }
}

impl Planner<'_> {
    /// Lists each invoice that changes, the debits that are stopped or lowered, and the questions that are left.
    pub(super) async fn preview_effects(&mut self) -> Result<()> {
        // With merges planned, the accounts are not yet as they will be, so the preview that asked about them is shown.
        if !self.plan.merges.is_empty() {
            return Ok(());
        }
        let mut staged: HashMap<CustomerId, Vec<Invoice>> = HashMap::new();
        for theirs in self.plan.staged.iter().filter_map(|&index| self.export.invoices.get(index)) {
            let contact = present(self.plan.contacts.get(theirs.customer))?;
            if self.plan.extracts.contains_key(&contact.id) {
                let invoice = new_invoice(theirs, contact, self.snapshot.moment, self.as_at());
                staged.entry(contact.id.clone()).or_default().push(invoice);
            }
        }
        let (ids, origin): (Vec<CustomerId>, Origin) =
            (self.plan.extracts.keys().cloned().collect(), Origin::system(Source::Import));
        for ids in ids.chunks(CUSTOMERS_AT_ONCE) {
            let ids: Vec<&CustomerId> = ids.iter().collect();
            let (mut accounts, customers) = (self.db.accounts(&ids).await?, self.db.customers_by_id(&ids).await?);
            for id in ids {
                let (mut extract, account) =
                    (present(self.plan.extract_of(id))?, accounts.remove(id).unwrap_or_default());
                extract.new_invoices.extend(staged.remove(id).unwrap_or_default());
                let mut lines = account.questions.clone();
                let context = Context { file_hides_paid: self.plan.hides_paid, ..origin.context(&self.snapshot) };
                let posting = ledger::post(Event::Extracted(extract.into()), account, &context)?;
                posting.invoices.iter().for_each(|change| self.list_change(change));
                lines.retain(|line| {
                    !posting.closed.contains(&line.id) && posting.asked.iter().all(|new| new.id != line.id)
                });
                let name = customers.get(id).map_or("", |customer| &customer.name);
                posting.debit_cuts.iter().for_each(|cut| self.preview.add_cut(name, cut));
                lines.into_iter().chain(posting.asked).for_each(|line| self.preview.ask(name, line));
            }
            // A large file would otherwise keep this thread from its other tasks.
            tokio::task::yield_now().await;
        }
        Ok(())
    }

    fn list_change(&mut self, Change { before, after }: &Change<Invoice>) {
        let (Some(before), Some(&subject)) = (before, self.rows.get(&after.id)) else { return };
        let (change, said) = (after.balance() - before.balance(), describe(before, after));
        if said.is_empty() {
            return self.preview.summary.unchanged += 1;
        }
        let list = if change < Cents::ZERO && after.balance() == Cents::ZERO { List::Paid } else { List::Changed };
        self.preview.add(list, subject, change, || said);
    }
}

fn describe(before: &Invoice, after: &Invoice) -> String {
    let (was, is, shown) = (before.balance(), after.balance(), after.stated_paid() - before.stated_paid());
    let money = match () {
        () if after.is_void && before.paid_cents.is_positive() => {
            Some(format!("Voided in the accounts. The {} that was paid on it stays the customer's.", before.paid_cents))
        }
        () if after.is_void => (!before.is_void).then(|| "Voided in the accounts.".to_owned()),
        () if is < was && is == Cents::ZERO => {
            Some(format!("Down from {was} to nothing: paid or credited in the accounts."))
        }
        () if is != was => Some(format!("{} from {was} to {is}.", if is < was { "Down" } else { "Up" })),
        () if shown.is_positive() => {
            Some(format!("The accounts show {shown} more as paid, which is set against what was paid here."))
        }
        () => (shown < Cents::ZERO).then(|| format!("The accounts show {} less as paid.", -shown)),
    };
    let total =
        (after.amount_cents != before.amount_cents).then(|| format!("Its total is now {}.", after.amount_cents));
    let date = (after.due_date != before.due_date).then(|| format!("Now due {}.", long_date(after.due_date)));
    let other = after.stated_customer_id.as_ref().map(|_| "It is another customer's here.".to_owned());
    Vec::from_iter([money, total, date, other].into_iter().flatten()).join(" ")
}
