//! Matches an export's customers to ours, by name.

use std::collections::HashMap;

use settlemate_domain::Cents;
use settlemate_domain::books::Customer;
use settlemate_domain::contact::name_key;
use settlemate_importer::{self as importer, Contents};

use super::plan::Planner;
use super::summary::{List, Subject};
use crate::Result;

impl Planner<'_> {
    pub(super) async fn match_customers(&mut self) -> Result<()> {
        let names: Vec<&str> = self.export.customers.iter().map(|customer| customer.name.as_str()).collect();
        let mut namesakes: HashMap<String, Vec<(Customer, bool)>> = HashMap::new();
        for found in self.db.customers_named(&names).await?.into_iter().filter(|(customer, _)| !customer.is_demo) {
            namesakes.entry(name_key(&found.0.name)).or_default().push(found);
        }
        let is_contacts = self.export.contents == Contents::Contacts;
        for theirs in &self.export.customers {
            let subject = Subject { line: None, number: "", customer: &theirs.name };
            let ours = same_customer(theirs, namesakes.remove(&name_key(&theirs.name)).unwrap_or_default());
            self.plan.customer_ids.push(ours.as_ref().map(|ours| ours.id.clone()));
            let Some(ours) = ours else {
                // A list of contacts has suppliers in it too.
                if is_contacts {
                    self.preview.add(List::Skipped, subject, Cents::ZERO, || "Not a customer here.".to_owned());
                }
                continue;
            };
            let filled = with_blanks_filled(ours.clone(), theirs);
            if filled != ours {
                self.preview.add(List::Changed, subject, Cents::ZERO, || additions(&ours, &filled));
                self.plan.filled.push(filled);
            } else if is_contacts && theirs.phone.is_some() && theirs.phone != ours.mobile {
                self.preview
                    .add(List::Skipped, subject, Cents::ZERO, || "Has another phone here, which is kept.".to_owned());
            }
        }
        if is_contacts && self.plan.customer_ids.iter().all(Option::is_none) {
            let warning = "None of these contacts is a customer here. Import the invoices first, and then this file.";
            self.preview.summary.warnings.push(warning.to_owned());
        }
        Ok(())
    }
}

fn additions(before: &Customer, after: &Customer) -> String {
    let added = [
        after.mobile.as_ref().filter(|_| before.mobile.is_none()).map(|phone| format!("phone {phone}")),
        after.email.as_ref().filter(|_| before.email.is_none()).map(|email| format!("e-mail {email}")),
        after.state.filter(|_| before.state.is_none()).map(|state| format!("state {state}")),
        after.postcode.as_ref().filter(|_| before.postcode.is_none()).map(|postcode| format!("postcode {postcode}")),
    ];
    format!("Adds {}.", added.into_iter().flatten().collect::<Vec<String>>().join(", "))
}

/// The namesake whom earlier imports used. Failing that, the only one who could be the same person; debts put on the
/// wrong namesake could be debited from their account, so any doubt makes a new customer.
fn same_customer(theirs: &importer::Customer, namesakes: Vec<(Customer, bool)>) -> Option<Customer> {
    if let Some((imported, _)) = namesakes.iter().find(|(_, is_imported)| *is_imported) {
        return Some(imported.clone());
    }
    let could_be = |ours: &Customer| match (&ours.email, &theirs.email) {
        (Some(ours), Some(theirs)) => ours.eq_ignore_ascii_case(theirs),
        _ => true,
    };
    let mut candidates = namesakes.into_iter().map(|(ours, _)| ours).filter(could_be);
    candidates.next().filter(|_| candidates.next().is_none())
}

/// What the owner has typed here is kept.
pub(super) fn with_blanks_filled(ours: Customer, theirs: &importer::Customer) -> Customer {
    Customer {
        email: ours.email.or_else(|| theirs.email.clone()),
        mobile: ours.mobile.or_else(|| theirs.phone.clone()),
        state: ours.state.or(theirs.state),
        postcode: ours.postcode.or_else(|| theirs.postcode.clone()),
        ..ours
    }
}
