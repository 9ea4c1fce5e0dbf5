//! Which customer a payer at Pinch is.

use serde_json::json;
use settlemate_connectors::pinch::Payer;
use settlemate_domain::books::Customer;
use settlemate_domain::contact;
use settlemate_domain::contact::{State, name_key};
use settlemate_domain::sensitive::mask_bank_details;
use settlemate_domain::words::one_line;
use settlemate_store::{JobKind, Tx};

use crate::Result;
use crate::attempt::system_entry;
use crate::ledger::new_customer;

const MAX_NAME_CHARS: usize = 200;

pub(super) const LINKED_AT_ONCE: usize = 10;

/// The company's name, if it has one, and the person's.
fn names(payer: &Payer) -> Vec<String> {
    let person =
        [&payer.first_name, &payer.last_name].into_iter().flatten().cloned().collect::<Vec<String>>().join(" ");
    let tidy = |name: String| one_line(&name).chars().take(MAX_NAME_CHARS).collect::<String>();
    let names = payer.company_name.clone().into_iter().chain([person]).map(tidy).filter(|name| !name.is_empty());
    names.map(|name| mask_bank_details(&name)).collect()
}

/// The customer that a payer is: the only one with that name and no other e-mail address, or else with that address and
/// the same first word of a name. A wrong match could debit one for another's debts, so any doubt gives `None`.
async fn same_customer(tx: &mut Tx, names: &[String], email: Option<&str>) -> Result<Option<Customer>> {
    let could_be = |ours: &Customer| {
        !ours.is_demo && ours.email.as_deref().zip(email).is_none_or(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs))
    };
    let namesakes = tx.customers_named(&names.iter().map(String::as_str).collect::<Vec<&str>>()).await?;
    let mut found: Vec<Customer> = namesakes.into_iter().filter(could_be).collect();
    if let (true, Some(email)) = (found.is_empty(), email) {
        let first_word = |name: &str| name_key(name).split(' ').find(|word| *word != "the").map(str::to_owned);
        found = tx.customers_with_email(email).await?;
        found.retain(|ours| {
            ours.pinch_payer_id.is_none() && names.iter().any(|name| first_word(name) == first_word(&ours.name))
        });
    }
    Ok(found.pop().filter(|_| found.is_empty()))
}

/// Links a payer to their customer, who is added if need be. Returns whether the customer is new.
pub(super) async fn link(tx: &mut Tx, payer: &Payer) -> Result<bool> {
    if let Some(customer) = tx.customer_sharing(&payer.id).await? {
        tx.share_payer(&payer.id, &customer.id, true).await?;
        return Ok(false);
    }
    let (names, email) = (names(payer), payer.email.as_deref().and_then(contact::email));
    let known = match tx.customer(&payer.id.as_str().into()).await? {
        Some(customer) => Some(customer),
        None => same_customer(tx, &names, email.as_deref()).await?,
    };
    let is_new = known.is_none();
    let ours = known.unwrap_or_else(|| new_customer(names.first().unwrap_or(&payer.id), tx.now()));
    let customer = Customer {
        email: ours.email.or(email),
        mobile: ours.mobile.or_else(|| payer.mobile.as_deref().and_then(contact::phone)),
        state: ours.state.or_else(|| payer.state.as_deref().and_then(State::read)),
        postcode: ours.postcode.or_else(|| payer.postcode.as_deref().and_then(contact::postcode)),
        pinch_payer_id: ours.pinch_payer_id.or_else(|| Some(payer.id.clone())),
        ..ours
    };
    if is_new {
        tx.add_customers(std::slice::from_ref(&customer)).await?;
    } else {
        tx.save_customer(&customer).await?;
    }
    share(tx, payer, &customer, true).await?;
    Ok(is_new)
}

/// Ties a payer whom restored books do not know to their customer, if they have one. It makes no customer.
pub(super) async fn relink(tx: &mut Tx, payer: &Payer) -> Result<()> {
    if tx.customer_sharing(&payer.id).await?.is_some() || tx.customer(&payer.id.as_str().into()).await?.is_some() {
        return Ok(());
    }
    let email = payer.email.as_deref().and_then(contact::email);
    let found = same_customer(tx, &names(payer), email.as_deref()).await?;
    // The owner did not ask for this link, so the e-mail address must match as well as the name.
    let Some(mut customer) = found.filter(|ours| ours.email.is_some() && email.is_some()) else { return Ok(()) };
    customer.pinch_payer_id.get_or_insert_with(|| payer.id.clone());
    tx.save_customer(&customer).await?;
    share(tx, payer, &customer, false).await?;
    Ok(tx.enqueue_now(JobKind::ReadPayer, &payer.id).await?)
}

async fn share(tx: &mut Tx, payer: &Payer, customer: &Customer, is_pulled: bool) -> Result<()> {
    tx.share_payer(&payer.id, &customer.id, is_pulled).await?;
    tx.audit(system_entry("payer_linked", Some(&customer.id), json!({ "pinchPayerId": payer.id })));
    Ok(())
}
