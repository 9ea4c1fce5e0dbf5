//! Taking into the books the payments that others made in the Pinch account, so that nothing is debited on top of them.

use serde_json::json;
use settlemate_connectors::pinch;
use settlemate_connectors::pinch::PaymentStatus;
use settlemate_domain::audit::{PINCH, SYSTEM};
use settlemate_domain::books::{AlertKind, Claim, Invoice, InvoiceOrigin, Payment, PaymentKind, PaymentState};
use settlemate_domain::calendar::add_days;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::{Event, Source};
use settlemate_domain::schedule::Debit;
use settlemate_domain::sensitive::mask_bank_details;
use settlemate_store::{JobKind, NewAuditEntry, Tx};

use crate::attempt::system_entry;
use crate::collecting::upstream::CHECKOUT;
use crate::ids::new_id;
use crate::ledger::{NewInvoice, Origin};
use crate::{Result, ledger};

/// A bounce that is older than this has most likely been settled some other way.
const BOUNCES_WITHIN_DAYS: i16 = 365;
const MAX_DESCRIPTION_CHARS: usize = 500;

/// Records the payments in `at_pinch` that the books lack. It must include none of ours whose Pinch id is still
/// unknown.
pub(crate) async fn adopt(tx: &mut Tx, customer_id: &CustomerId, at_pinch: &[pinch::Payment]) -> Result<()> {
    let zone = tx.snapshot().zone.clone();
    let day = |payment: &pinch::Payment| payment.transaction_date.day(&zone);
    let since = add_days(tx.today(), -BOUNCES_WITHIN_DAYS);
    let (lost_days, was_pulled) = (tx.lost_days().await?, tx.was_pulled(customer_id).await?);
    let is_lost = |payment: &pinch::Payment| lost_days.iter().any(|days| days.contains(&day(payment)));
    let ours = tx.all_payments(customer_id).await?;
    let is_known = |seen: &pinch::Payment| ours.iter().any(|ours| ours.pinch_id.as_ref() == Some(&seen.id));
    let is_news = |seen: &&pinch::Payment| match seen.status {
        PaymentStatus::Scheduled | PaymentStatus::Processing | PaymentStatus::Approved => true,
        PaymentStatus::Dishonoured => is_lost(seen) || (was_pulled && day(seen) >= since),
        PaymentStatus::Settled | PaymentStatus::Disputed | PaymentStatus::Other(_) => is_lost(seen),
        _ => false,
    };
    let mut news: Vec<&pinch::Payment> =
        at_pinch.iter().filter(is_news).filter(|seen| seen.amount.is_positive() && !is_known(seen)).collect();
    // Bounces first, since they make the debts that the others may be collecting.
    news.sort_by_key(|seen| (seen.status != PaymentStatus::Dishonoured, day(seen)));
    for seen in news {
        let is_our_plan = tx.plan(&seen.subscription_id.clone().unwrap_or_default().into()).await?.is_some();
        let is_our_checkout = match seen.metadata.get(CHECKOUT) {
            Some(id) => !is_lost(seen) || tx.checkout(id).await?.is_some(),
            None => false,
        };
        if is_our_plan || is_our_checkout || tx.payment(&seen.id.as_str().into()).await?.is_some() {
            continue;
        }
        let was_paid_later = at_pinch.iter().any(|later| {
            later.status == PaymentStatus::Settled && later.amount == seen.amount && day(later) >= day(seen)
        });
        // A debit of ours that a restore lost raises no invoice: the books may well have its debt, in any amount.
        let may_be_debt = !was_paid_later && !is_lost(seen);
        // A payer that was not pulled in from Pinch was made by SettleMate, so a lost debit of theirs is ours.
        let maker = if is_lost(seen) && !was_pulled { SYSTEM } else { PINCH };
        take_in(tx, (customer_id, maker), seen, Debit { date: day(seen), amount: seen.amount }, may_be_debt).await?;
    }
    Ok(())
}

async fn take_in(
    tx: &mut Tx,
    (customer_id, maker): (&CustomerId, &str),
    seen: &pinch::Payment,
    debit: Debit,
    may_be_debt: bool,
) -> Result<()> {
    let description = mask_bank_details(
        &seen.description.iter().flat_map(|it| it.chars()).take(MAX_DESCRIPTION_CHARS).collect::<String>(),
    );
    let (is_bounce, origin) = (seen.status == PaymentStatus::Dishonoured, Origin::pinch(Some(&seen.id)));
    let mut invoices = tx.all_invoices(customer_id).await?;
    let is_for = |invoice: &Invoice| {
        let is_named = description.split([' ', ',', '#', ':']).any(|word| word.eq_ignore_ascii_case(&invoice.number));
        let is_alike = invoice.origin != InvoiceOrigin::Pinch || invoice.description == description;
        is_named || (invoice.amount_cents == debit.amount && is_alike)
    };
    // Where the accounts are imported, they say what is owed; a second record of the debt could be collected twice.
    let is_listed = invoices.iter().any(|invoice| invoice.origin == InvoiceOrigin::Import || is_for(invoice));
    if is_bounce && !is_listed && may_be_debt {
        let invoice = NewInvoice {
            customer_id,
            number: Some(&seen.id),
            description: &description,
            due_date: debit.date,
            amount: debit.amount,
            origin: InvoiceOrigin::Pinch,
        };
        let invoice = Invoice { issued_on: Some(debit.date), ..invoice.issued(tx.snapshot().moment) };
        ledger::post(tx, &origin, customer_id, Event::Invoiced(invoice.clone().into())).await?;
        invoices.push(invoice);
    }
    let invoice_ids: Vec<InvoiceId> =
        invoices.iter().filter(|invoice| is_for(invoice)).map(|invoice| invoice.id.clone()).collect();
    let held = Payment::new(new_id("pay"), customer_id, maker, PaymentKind::External, debit, &description, tx.now());
    // It is added as it is at Pinch, so that an old bounce never takes the place of a debit of ours.
    let state = match seen.status {
        PaymentStatus::Scheduled => PaymentState::Scheduled,
        _ if is_bounce && !ledger::may_be_retried(tx.snapshot(), &held, seen) => PaymentState::Dishonoured,
        _ => PaymentState::Processing,
    };
    let event = Event::DebitFound {
        payment: Payment { state, pinch_id: Some(seen.id.clone()), ..held.clone() }.into(),
        invoice_ids,
    };
    ledger::post(tx, &origin, customer_id, event).await?;
    let payment = ledger::current(tx, &held.id).await?;
    let entry = system_entry("payment_found", Some(customer_id), json!({ "pinchId": seen.id }));
    tx.audit(NewAuditEntry { amount_cents: debit.amount, result_id: Some(payment.id.to_string()), ..entry });

    let payment = ledger::observe(tx, &payment, Some(seen), None).await?;
    if payment.claim() == Claim::Released {
        return Ok(tx.clear_alert(AlertKind::Dishonoured, &payment.id).await?);
    }
    // Read the payment again, since the list that showed it was read before this transaction began.
    Ok(tx.enqueue_now(JobKind::SyncPayment, &payment.id).await?)
}

/// Closes the invoices that were made from bounces, once their customer's invoices are imported and would duplicate
/// them.
pub(crate) async fn void_superseded(tx: &mut Tx) -> Result<()> {
    let superseded = tx.superseded_invoices().await?;
    for Invoice { id, customer_id, amount_cents, .. } in superseded {
        ledger::post(tx, &Origin::system(Source::Import), &customer_id, Event::Superseded { invoice_id: id.clone() })
            .await?;
        let message = format!(
            "A debt of {amount_cents} came from a payment that bounced in Pinch. It was closed, because their invoices \
             now come from your accounts, and any money towards it has gone to those. If it is owing and not there, \
             raise it again."
        );
        ledger::alert(tx, AlertKind::DiffersAtPinch, &id, Some(&customer_id), message).await?;
    }
    Ok(())
}
