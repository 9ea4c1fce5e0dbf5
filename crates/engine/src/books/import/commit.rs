//! The one transaction in which an import takes effect.

use std::collections::BTreeSet;

use settlemate_domain::books::{Customer, number_key};
use settlemate_domain::business::Business;
use settlemate_domain::calendar::add_days;
use settlemate_domain::id::CustomerId;
use settlemate_domain::ledger::{DebitCut, Event, Posting, post};
use settlemate_importer::{Contents, Export};
use settlemate_store::Tx;
use settlemate_store::imports::Imported;

use super::conflict;
use super::customers::with_blanks_filled;
use super::effects::CUSTOMERS_AT_ONCE;
use super::plan::Plan;
use super::staging::Staged;
use crate::ledger::{Origin, new_customer, present};
use crate::{Result, ledger};

/// Makes the staged rows visible and applies the rest of the plan. Returns the debits that it stops or lowers.
pub(super) async fn apply(tx: &mut Tx, export: &Export, plan: &Plan, staged: &Staged) -> Result<Vec<DebitCut>> {
    super::check_not_linked(&tx.snapshot().business)?;
    check_no_conflicts(tx, export, plan, staged).await?;
    let books = tx.imported().await?;
    let is_report = matches!(export.contents, Contents::OpenItems { .. });
    tx.save_imported(&Imported {
        shown_batch: staged.batch,
        staged_from: None,
        as_at: books.as_at.max(plan.day),
        newest_invoice_on: books.newest_invoice_on.max(plan.newest_invoice),
        reported_on: books.reported_on.max(plan.day.filter(|_| is_report)),
    })
    .await?;
    tx.add_batch_totals(&staged.totals).await?;
    tx.save_business(&Business { import_hides_paid: plan.hides_paid, ..tx.snapshot().business.clone() }).await?;

    settle_identities(tx, export, plan, &staged.origin).await?;
    let mut cuts = post_extracts(tx, plan, &staged.origin).await?;
    // Invoices move between customers after the file's amounts are posted, so that what was paid on each goes with it.
    for ((from, to), invoice_ids) in &plan.readdressed {
        let event = Event::Readdressed { invoice_ids: invoice_ids.clone(), customer_id: plan.merged(to).to_owned() };
        cuts.extend(ledger::post(tx, &staged.origin, plan.merged(from), event).await?.debit_cuts);
    }
    crate::collecting::shared_pinch::void_superseded(tx).await?;
    ledger::match_again(tx).await?;
    if let Some(day) = plan.day {
        // `imported_at` decides whether the books are fresh, so a report for an earlier day counts from the end of that
        // day.
        let day_end = tx.snapshot().zone.to_timestamp(add_days(day, 1).into()).unwrap_or(tx.now());
        let imported_at = tx.snapshot().business.imported_at.max(Some(day_end.min(tx.now())));
        let business = Business { imported_at, ..tx.snapshot().business.clone() };
        tx.save_business(&business).await?;
    }
    Ok(cuts)
}

/// Refuses the import if, since it was planned, one of its new invoices was raised by hand (it would be owed twice) or
/// one of its customers was merged (their invoices would be no one's).
async fn check_no_conflicts(tx: &mut Tx, export: &Export, plan: &Plan, staged: &Staged) -> Result<()> {
    let merged = tx.merged_customers().await?;
    if plan.contacts.iter().map(|contact| &contact.id).chain(plan.extracts.keys()).any(|id| merged.contains(id)) {
        return Err(conflict("Two customers were merged during the import. Nothing was imported; try again."));
    }
    let raised = tx.numbers_raised_since(staged.since).await?;
    if raised.is_empty() {
        return Ok(());
    }
    let mut added = export.invoices.iter().zip(&plan.found).filter(|(_, found)| found.is_none());
    added.find(|(invoice, _)| raised.contains(&number_key(&invoice.number))).map_or(Ok(()), |(twin, _)| {
        Err(conflict(format!(
            "Invoice {} was raised here during the import. Nothing was imported; try again.",
            twin.number
        )))
    })
}

async fn settle_identities(tx: &mut Tx, export: &Export, plan: &Plan, origin: &Origin) -> Result<()> {
    for (planned, after) in &plan.updated {
        // Any detail that the owner has changed since the plan was made is kept.
        let now = present(tx.customer(&planned.id).await?)?;
        let pick =
            |was: &Option<String>, is: &Option<String>, new: &Option<String>| if was == is { new } else { is }.clone();
        let updated = Customer {
            name: if now.name == planned.name { after.name.clone() } else { now.name.clone() },
            email: pick(&planned.email, &now.email, &after.email),
            mobile: pick(&planned.mobile, &now.mobile, &after.mobile),
            postcode: pick(&planned.postcode, &now.postcode, &after.postcode),
            state: now.state.or(after.state),
            ..now.clone()
        };
        ledger::change_customer(tx, &now, &updated).await?;
    }
    for (index, customer_id) in &plan.other_names {
        let theirs = present(export.customers.get(*index))?;
        let known = with_blanks_filled(new_customer(&theirs.name, tx.now()), theirs);
        tx.remember_name(&known, customer_id).await?;
    }
    for (from, into) in &plan.merges {
        let (from, into) = (present(tx.customer(from).await?)?, present(tx.customer(into).await?)?);
        ledger::merge(tx, origin, &from, &into, false).await?;
    }
    Ok(())
}

/// Posts the file's changes to each account, which is read again because payments may have changed since the plan.
/// Accounts with credit or an open question are reviewed too, since a new invoice may affect them.
async fn post_extracts(tx: &mut Tx, plan: &Plan, origin: &Origin) -> Result<Vec<DebitCut>> {
    let mut ids: BTreeSet<CustomerId> = plan.extracts.keys().cloned().chain(tx.customers_in_excess().await?).collect();
    ids.extend(tx.all_question_lines().await?.into_iter().map(|line| line.customer_id));
    let mut cuts: Vec<DebitCut> = Vec::new();
    for ids in Vec::from_iter(&ids).chunks(CUSTOMERS_AT_ONCE) {
        let (mut accounts, mut posting) = (tx.accounts(ids).await?, Posting::default());
        for &id in ids {
            let event = plan.extract_of(id).map_or(Event::Reviewed, |extract| Event::Extracted(extract.into()));
            posting.append(post(event, accounts.remove(id).unwrap_or_default(), &origin.context(tx.snapshot()))?);
        }
        ledger::save(tx, &mut posting).await?;
        cuts.extend(posting.debit_cuts);
    }
    Ok(cuts)
}
