//! Making two customers one, and changing how one is known.

use std::collections::HashSet;

use settlemate_domain::Error;
use settlemate_domain::books::{Customer, Invoice};
use settlemate_domain::ledger::Event;
use settlemate_store::{JobKind, Tx};

use super::{Origin, present, preview_posting, save, stop_collecting};
use crate::Result;

/// Saves a change to a customer. Their old name and details are remembered for imports, and Pinch is sent the new.
pub(crate) async fn change_customer(tx: &mut Tx, before: &Customer, after: &Customer) -> Result<()> {
    tx.save_customer(after).await?;
    let was_replaced = |before: &Option<String>, after: &Option<String>| before.is_some() && before != after;
    if before.name != after.name
        || was_replaced(&before.email, &after.email)
        || was_replaced(&before.mobile, &after.mobile)
    {
        tx.remember_name(before, &after.id).await?;
    }
    if after.pinch_payer_id.is_some()
        && (&before.name, &before.email, &before.mobile) != (&after.name, &after.email, &after.mobile)
    {
        tx.enqueue_now(JobKind::UpdatePayer, &after.id).await?;
    }
    Ok(())
}

async fn check_mergeable(tx: &mut Tx, from: &Customer, into: &Customer) -> Result<()> {
    let refuse = |message: String| Err(Error::conflict(message).into());
    if from.is_demo || into.is_demo {
        return refuse("A demo customer cannot be merged.".to_owned());
    }
    let mut plans = tx.plans(&from.id).await?;
    plans.extend(tx.plans(&into.id).await?);
    if plans.iter().filter(|plan| plan.state.is_live()).count() > 1 {
        return refuse("Both customers have a payment plan. Cancel one of them first.".to_owned());
    }
    if !tx.open_checkouts(&from.id).await?.is_empty() {
        return refuse(format!("{} is paying by card just now. Try again in an hour.", from.name));
    }
    let live =
        |invoices: Vec<Invoice>| invoices.into_iter().filter(|invoice| !invoice.is_void).map(|invoice| invoice.number);
    let numbers: HashSet<String> = live(tx.all_invoices(&into.id).await?).collect();
    match live(tx.all_invoices(&from.id).await?).find(|number| numbers.contains(number)) {
        Some(number) => refuse(format!("Both customers have an invoice {number}. Void or renumber one of them first.")),
        None => Ok(()),
    }
}

/// Merges `from` into `into`, keeping the holds and opt-outs of both. Each one's authorities go on covering only their
/// own debts, unless `from` was just a new name for `into`.
pub(crate) async fn merge(
    tx: &mut Tx,
    origin: &Origin,
    from: &Customer,
    into: &Customer,
    is_rename: bool,
) -> Result<()> {
    check_mergeable(tx, from, into).await?;
    let event = Event::Merged { from_id: from.id.clone(), into_id: into.id.clone() };
    let mut posting = preview_posting(tx, origin, &from.id, event).await?;
    let moment = tx.snapshot().moment;
    let (theirs, ours) = (tx.debtor(&from.id, moment).await?, tx.debtor(&into.id, moment).await?);

    tx.restrict_authorities(&from.id).await?;
    if !is_rename {
        tx.restrict_authorities(&into.id).await?;
    }
    tx.merge_records(from, &into.id).await?;
    save(tx, &mut posting).await?;

    let mut refused = [theirs.preferences.refused_channels, ours.preferences.refused_channels].concat();
    refused.sort_unstable();
    refused.dedup();
    tx.save_refused_channels(&into.id, &refused).await?;
    tx.exempt_customer(&into.id, theirs.is_exempt || ours.is_exempt).await?;
    let (first, second) = if is_rename { (from, into) } else { (into, from) };
    // Contact hours go as a pair, since one from each customer could leave no hour at all.
    let hours = if into.contact_from_hour.or(into.contact_until_hour).is_some() { into } else { from };
    let merged = Customer {
        name: first.name.clone(),
        email: first.email.clone().or_else(|| second.email.clone()),
        mobile: first.mobile.clone().or_else(|| second.mobile.clone()),
        state: first.state.or(second.state),
        postcode: first.postcode.clone().or_else(|| second.postcode.clone()),
        hold_reason: into.hold_reason.clone().or_else(|| from.hold_reason.clone()),
        contact_from_hour: hours.contact_from_hour,
        contact_until_hour: hours.contact_until_hour,
        identity_waived: into.identity_waived && from.identity_waived,
        is_archived: into.is_archived && from.is_archived,
        ..present(tx.customer(&into.id).await?)?
    };
    change_customer(tx, into, &merged).await?;
    if into.hold_reason.is_some() != from.hold_reason.is_some() {
        stop_collecting(tx, &into.id, "The account was merged with one that is on hold").await?;
    }
    Ok(())
}
