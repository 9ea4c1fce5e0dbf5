//! Matches an export's customers to ours, by name.

use std::collections::HashMap;

use settlemate_domain::books::Customer;
use settlemate_domain::contact::name_key;
use settlemate_importer::{self as importer, Export};
use settlemate_store::Tx;

use super::ImportReport;
use crate::Result;
use crate::tools::new_customer;

/// Our id for each of the export's customers, in its order.
pub(super) async fn apply(tx: &mut Tx, export: &Export, report: &mut ImportReport) -> Result<Vec<String>> {
    let names: Vec<&str> = export.customers.iter().map(|customer| customer.name.as_str()).collect();
    let mut namesakes: HashMap<String, Vec<(Customer, bool)>> = HashMap::new();
    for found in tx.customers_named(&names).await?.into_iter().filter(|(customer, _)| !customer.is_demo) {
        namesakes.entry(name_key(&found.0.name)).or_default().push(found);
    }

    let (mut ids, mut added): (Vec<String>, Vec<Customer>) = (Vec::new(), Vec::new());
    for theirs in &export.customers {
        let ours = same_customer(theirs, namesakes.remove(&name_key(&theirs.name)).unwrap_or_default());
        ids.push(match ours {
            Some(ours) => {
                let filled = with_blanks_filled(ours.clone(), theirs);
                if filled != ours {
                    tx.save_customer(&filled).await?;
                }
                ours.id
            }
            None => {
                let customer = with_blanks_filled(new_customer(&theirs.name, tx.now()), theirs);
                let id = customer.id.clone();
                added.push(customer);
                report.new_customers += 1;
                id
            }
        });
    }
    tx.add_customers(&added).await?;
    Ok(ids)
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
fn with_blanks_filled(ours: Customer, theirs: &importer::Customer) -> Customer {
    Customer {
        email: ours.email.or_else(|| theirs.email.clone()),
        mobile: ours.mobile.or_else(|| theirs.phone.clone()),
        state: ours.state.or(theirs.state),
        postcode: ours.postcode.or_else(|| theirs.postcode.clone()),
        ..ours
    }
}
