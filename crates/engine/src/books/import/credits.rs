//! Credit notes and overpayments. What is unapplied of them is part of what the accounts show as paid.

use std::collections::BTreeMap;

use settlemate_domain::Cents;
use settlemate_domain::books::number_key;
use settlemate_domain::id::CustomerId;
use settlemate_domain::ledger::{CreditKind, CreditNote, ListedCredit};
use settlemate_importer::Contents;

use super::age::Age;
use super::plan::Planner;
use super::summary::List;
use crate::Result;
use crate::ledger::present;

impl Planner<'_> {
    /// Plans the file's credits. Returns our unapplied credits that the file does not have.
    pub(super) async fn plan_credits(&mut self, age: Age) -> Result<Vec<CreditNote>> {
        let mut known: BTreeMap<(CustomerId, String), CreditNote> = BTreeMap::new();
        for note in self.db.credit_notes().await?.into_iter().filter(|note| note.remaining_cents.is_positive()) {
            let customer_id = self.plan.merged(&note.customer_id).to_owned();
            known.insert((customer_id.clone(), number_key(&note.number)), CreditNote { customer_id, ..note });
        }
        for credit in &self.export.credits {
            let customer_id = present(self.plan.contacts.get(credit.customer))?.id.clone();
            let was = known
                .remove(&(customer_id, number_key(&credit.number)))
                .map_or(Cents::ZERO, |note| note.remaining_cents);
            let (subject, is) = (self.subject(credit.line, &credit.number, credit.customer), credit.remaining);
            if was == is {
                continue;
            } else if is > was && matches!(age, Age::Before(_)) {
                self.preview
                    .add(List::Skipped, subject, Cents::ZERO, || "A later file shows less of this credit.".to_owned());
                continue;
            } else if was == Cents::ZERO {
                self.preview.add(List::New, subject, -is, || "A credit, which goes to the oldest invoices.".to_owned());
            } else {
                self.preview.add(List::Changed, subject, was - is, || {
                    format!("This credit had {was} unapplied, and now has {is}.")
                });
            }
            let (customer_id, number) = (self.need(credit.customer)?, credit.number.clone());
            let kind = match self.export.contents {
                _ if credit.is_payment => CreditKind::Payment,
                Contents::Invoices => CreditKind::CreditNote,
                _ => CreditKind::Unknown,
            };
            self.extract(&customer_id).credits.push(ListedCredit { number, remaining: is, kind });
        }
        Ok(known.into_values().collect())
    }
}
