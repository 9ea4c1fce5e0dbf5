//! Runs the reconciler on the books, as invoices and receipts, and explains each result in words. No invoice has an
//! expiry, and delivery is not judged.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{BookStatus, Claim, Invoice, Payment, PaymentKind, PaymentState, ReconciledRow};
use settlemate_domain::calendar::long_date;
use settlemate_domain::words::counted;
use settlemate_reconcile as reconcile;
use settlemate_reconcile::{Amount, Entry, Explanation, Receipt, RiskDirection};
use settlemate_store::{Db, Evidence};

use crate::Result;
use crate::ledger::present;

const MAX_LISTED: usize = 8;

fn amount(cents: Cents) -> Result<Amount> {
    present(Amount::from_cents(cents.0))
}

fn cents(amount: Amount) -> Result<Cents> {
    present(amount.to_cents().map(Cents))
}

fn of<'a, T>(lists: &'a std::collections::HashMap<String, Vec<T>>, id: &str) -> &'a [T] {
    lists.get(id).map_or(&[], Vec::as_slice)
}

/// The reconciled row for each of `ids`, in order. An id that is neither an invoice nor an orphan payment is left out.
pub(super) async fn judged(db: &mut Db, ids: &[&str], today: Date) -> Result<Vec<ReconciledRow>> {
    let evidence = db.evidence(ids).await?;
    let (mut invoices, mut receipts) = (Vec::<reconcile::Invoice>::new(), Vec::<Receipt>::new());
    for invoice in evidence.invoices.values() {
        invoices.push(reconcile::Invoice::new(&invoice.id, amount(invoice.amount_cents)?).asset("AUD"));
        let shares = of(&evidence.shares, &invoice.id).iter().filter(|(payment, _)| payment.claim() == Claim::Paid);
        let excess = of(&evidence.excess, &invoice.id).iter().map(|payment| payment.unallocated_cents);
        // The database has already made sure that each payment is here once, so a receipt needs no id.
        for received in shares.map(|(_, share)| *share).chain(excess).chain([invoice.amount_cents - invoice.owed()]) {
            receipts.push(Receipt::new(amount(received)?).invoice_id(&invoice.id));
        }
    }
    let report = present(reconcile::reconcile(invoices, receipts).ok())?;
    let mut rows: Vec<ReconciledRow> = Vec::new();
    for id in ids {
        let mut row = match (evidence.invoices.get(*id), of(&evidence.excess, id)) {
            (Some(invoice), _) => invoice_row(invoice, &present(report.entry(id))?, &evidence, today)?,
            (None, [payment]) => orphan_row(payment),
            (None, _) => continue,
        };
        let (resolutions, at_stake) = (of(&evidence.resolutions, id), row.owed_cents + row.held_cents);
        row.needs_person &= resolutions.iter().all(|resolution| resolution.at_stake_cents != at_stake);
        row.resolution = resolutions.last().cloned();
        row.payer_name = present(evidence.names.get(&*row.payer_id))?.clone();
        rows.push(row);
    }
    Ok(rows)
}

fn invoice_row(invoice: &Invoice, entry: &Entry, evidence: &Evidence, today: Date) -> Result<ReconciledRow> {
    let at_risk = |direction: RiskDirection| {
        cents(if entry.risk_direction == direction { entry.amount_at_risk } else { Amount::ZERO })
    };
    let is_being_collected = invoice.balance().is_positive() && !invoice.collectable().is_positive();
    let Explanation { received, exposure, actions, .. } = entry.explain_in_dollars();
    let shares = of(&evidence.shares, &invoice.id);
    let is_all_money = shares.iter().all(|(payment, _)| payment.kind.is_money() || payment.claim() != Claim::Paid);
    let (amount_due, amount_paid) = (invoice.amount_cents, cents(entry.amount_paid)?);
    let so_far = match invoice {
        Invoice { is_void: true, .. } => format!("It was for {amount_due}, and was voided."),
        _ if !amount_paid.is_positive() => format!("Nothing has been paid of {amount_due}."),
        _ if is_all_money => received,
        _ => format!("{amount_due} was due, and {amount_paid} has been paid, credited or written off."),
    };
    let next = match entry.risk_direction {
        RiskDirection::Owed if invoice.doubt_cents.is_positive() => {
            format!("{} of it is being checked, and cannot be collected yet.", invoice.doubt_cents)
        }
        RiskDirection::Owed if is_being_collected => "All that is owed is being collected.".to_owned(),
        RiskDirection::Owed if invoice.due_date >= today => format!("It falls due on {}.", long_date(invoice.due_date)),
        RiskDirection::Owed if invoice.pending_cents.is_positive() => {
            format!("Collect the {} that nothing is collecting yet.", invoice.collectable())
        }
        RiskDirection::Held => format!("{exposure} {}", actions.join(" ")),
        RiskDirection::Owed | RiskDirection::None => actions.join(" "),
    };
    let mut payments: Vec<String> = shares.iter().filter_map(|(payment, share)| story(payment, *share)).collect();
    if payments.len() > MAX_LISTED {
        let earlier = payments.len() - MAX_LISTED;
        payments.splice(..earlier, [format!("{} came before these.", counted(earlier, "payment"))]);
    }
    let excess = of(&evidence.excess, &invoice.id).iter();
    payments.extend(excess.map(|it| format!("{} was {} more than was owing.", named(it), it.unallocated_cents)));
    Ok(ReconciledRow {
        id: invoice.id.to_string(),
        number: Some(invoice.number.clone()),
        payer_id: invoice.customer_id.clone(),
        payer_name: String::new(),
        date: invoice.due_date,
        status: present(entry.status.as_str().parse().ok())?,
        escalation_required: entry.escalation_required,
        needs_person: entry.escalation_required && !is_being_collected,
        amount_due_cents: amount_due,
        amount_paid_cents: amount_paid,
        owed_cents: at_risk(RiskDirection::Owed)?,
        held_cents: at_risk(RiskDirection::Held)?,
        explanation: format!("{so_far} {next}"),
        payments,
        resolution: None,
    })
}

fn named(payment: &Payment) -> String {
    format!("{} of {}", payment.kind.label(), long_date(payment.debit_date))
}

fn story(payment: &Payment, share: Cents) -> Option<String> {
    if payment.kind == PaymentKind::Unidentified {
        return Some(format!("Your accounts show {share} as paid or credited."));
    }
    let fate = match payment.state {
        PaymentState::Approved | PaymentState::Settled if !payment.kind.is_money() => "came off it",
        PaymentState::Approved | PaymentState::Settled => "was received",
        PaymentState::Held | PaymentState::Unknown => "is not confirmed yet",
        PaymentState::Scheduled if payment.cancel_reason.is_some() => "is being cancelled",
        PaymentState::Scheduled => "is scheduled",
        PaymentState::Processing => "is with the bank",
        PaymentState::Dishonoured if payment.retry_until.is_some() => "bounced, and Pinch may try it again",
        PaymentState::Dishonoured => "bounced",
        PaymentState::Cancelled if payment.entry_key.is_some() => "was reversed",
        PaymentState::Cancelled => return None,
    };
    Some(format!("{}: {share} {fate}.", named(payment)))
}

fn orphan_row(payment: &Payment) -> ReconciledRow {
    let held = payment.unallocated_cents;
    ReconciledRow {
        id: payment.id.to_string(),
        number: None,
        payer_id: payment.customer_id.clone(),
        payer_name: String::new(),
        date: payment.debit_date,
        status: BookStatus::Orphan,
        escalation_required: true,
        needs_person: true,
        amount_due_cents: Cents::ZERO,
        amount_paid_cents: held,
        owed_cents: Cents::ZERO,
        held_cents: held,
        explanation: format!(
            "{}: {held} is on no invoice. It goes towards their next, unless you match it to another or refund it.",
            named(payment)
        ),
        payments: Vec::new(),
        resolution: None,
    }
}
