//! The one transaction in which an import takes effect.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Allocation, number_key};
use settlemate_domain::business::Business;
use settlemate_domain::calendar::add_days;
use settlemate_importer::{Contents, Export};
use settlemate_store::Tx;
use settlemate_store::imports::{Imported, Restated, Tracked};

use super::balance::{Paid, Standing};
use super::plan::{CreditHolder, News, Plan};
use super::staging::Staged;
use super::{conflict, credits};
use crate::Result;
use crate::ledger::{self, present};

const BATCH: usize = 2048;

pub(super) async fn apply(tx: &mut Tx, export: &Export, plan: &Plan, staged: &Staged) -> Result<()> {
    refuse_twins(tx, export, plan, staged).await?;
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
    tx.fill_customers(&plan.filled).await?;

    // Credits first: one that the accounts have since applied comes off here before its invoice is lowered.
    for credit in &plan.credits {
        let customer_id = match &credit.customer {
            CreditHolder::Listed(index) => present(staged.customer_ids.get(*index).and_then(Option::as_ref))?,
            CreditHolder::Ours(id) => id,
        };
        credits::restate(tx, customer_id, &credit.number, credit.remaining).await?;
    }
    restate_invoices(tx, plan).await?;
    crate::shared_pinch::void_superseded(tx).await?;
    crate::bank::match_again(tx).await?;
    for customer_id in tx.customers_in_excess().await? {
        ledger::rebalance(tx, &customer_id).await?;
    }
    if let Some(day) = plan.day {
        // Autopilot goes by this, so a report for an earlier day counts from the end of that day.
        let day_end = tx.head().zone.to_timestamp(add_days(day, 1).into()).unwrap_or(tx.now());
        let imported_at = tx.head().business.imported_at.max(Some(day_end.min(tx.now())));
        let business = Business { imported_at, ..tx.head().business.clone() };
        tx.save_business(&business).await?;
    }
    Ok(())
}

/// An invoice that was raised by hand since the plan was made would be owed twice.
async fn refuse_twins(tx: &mut Tx, export: &Export, plan: &Plan, staged: &Staged) -> Result<()> {
    let raised = tx.numbers_raised_since(staged.since).await?;
    if raised.is_empty() {
        return Ok(());
    }
    let mut added = plan.added.iter().filter_map(|&index| export.invoices.get(index));
    added.find(|invoice| raised.contains(&number_key(&invoice.number))).map_or(Ok(()), |twin| {
        Err(conflict(format!(
            "Invoice {} was raised here during the import. Nothing was imported; try again.",
            twin.number
        )))
    })
}

/// Payments may have come and gone since the plan was made, so each invoice is read again.
async fn restate_invoices(tx: &mut Tx, plan: &Plan) -> Result<()> {
    let mut with_payments: Vec<&(String, News)> = Vec::new();
    for batch in plan.news.chunks(BATCH) {
        let mut found = tx.tracked_by_id(&Vec::from_iter(batch.iter().map(|(id, _)| id.clone()))).await?;
        found.sort_unstable_by(|one, other| one.invoice.id.cmp(&other.invoice.id));
        let mut plain: Vec<Restated> = Vec::new();
        for entry @ (id, news) in batch {
            let ours =
                present(found.binary_search_by(|ours| ours.invoice.id.cmp(id)).ok().and_then(|at| found.get(at)))?;
            if (ours.invoice.paid_cents + ours.invoice.pending_cents).is_positive() {
                with_payments.push(entry);
            } else {
                plain.push(restated(ours, *news, plan.dated));
            }
        }
        tx.restate_invoices(&plain).await?;
    }
    // One at a time, because each may move a payment on to the next.
    for (id, news) in with_payments {
        let ours = present(tx.tracked_by_id(std::slice::from_ref(id)).await?.pop())?;
        let change = restated(&ours, *news, plan.dated);
        let lowered = change.credited - ours.invoice.credited_cents;
        if lowered.is_positive() {
            lift_credits(tx, &ours, lowered - ours.invoice.balance()).await?;
            let invoice = present(tx.invoice(id).await?)?;
            ledger::credit_invoice(tx, invoice, lowered).await?;
        }
        tx.restate_invoices(&[change]).await?;
    }
    Ok(())
}

fn restated(ours: &Tracked, news: News, dated: Option<Date>) -> Restated {
    let (invoice, before, paid) = (&ours.invoice, Standing::of(ours), Paid::of(ours, dated));
    let (after, due) = match news {
        _ if invoice.is_void => (before, None),
        News::Unlisted => (before.unlisted(), None),
        News::Owes { owing, due, is_confirmed: false } => (before.following(owing, &paid), due),
        News::Owes { owing, due, is_confirmed: true } => (before.following(owing, &paid).confirmed(owing, &paid), due),
    };
    Restated {
        id: invoice.id.clone(),
        due_date: due,
        credited: invoice.credited_cents + before.balance - after.balance,
        stated: after.stated,
        doubted: after.doubted,
        is_overrun: after.is_overrun,
    }
}

/// Takes `amount` of the accounts' credits off an invoice that has been paid without them, so the customer keeps them.
async fn lift_credits(tx: &mut Tx, ours: &Tracked, mut amount: Cents) -> Result<()> {
    for share in ours.shares.iter().filter(|share| share.is_imported) {
        let allocation = Allocation { invoice_id: ours.invoice.id.clone(), amount_cents: share.cents.min(amount) };
        if allocation.amount_cents.is_positive() {
            amount -= allocation.amount_cents;
            let mut credit = present(tx.payment(&share.payment_id).await?)?;
            ledger::uncover(tx, &mut credit, &[allocation]).await?;
            tx.save_payment(&mut credit).await?;
        }
    }
    Ok(())
}
