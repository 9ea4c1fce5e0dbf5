//! Recomputes one customer's stored amounts from their entries.

use std::collections::BTreeMap;

use super::{Accounts, Entry, EntryKind};
use crate::Cents;
use crate::books::{Claim, Invoice, Payment};
use crate::id::{InvoiceId, PaymentId};

/// Checks one customer's whole account against their entries, and returns a sentence for each discrepancy.
pub fn verify(account: &Accounts, entries: &[Entry]) -> Vec<String> {
    let mut problems: Vec<String> = Vec::new();
    let mut expect = |what: &dyn Fn() -> String, stored: Cents, computed: Cents| {
        if stored != computed {
            problems.push(format!("{} is stored as {stored}, but comes to {computed}.", what()));
        }
    };

    let (mut effects, mut allocated) = (BTreeMap::<&str, Cents>::new(), BTreeMap::<(&str, &str), Cents>::new());
    for entry in entries {
        let amount = entry.amount_cents;
        match (entry.payment_id.as_deref(), entry.invoice_id.as_deref()) {
            (Some(payment), Some(invoice)) => {
                let amount = if entry.kind == EntryKind::Unallocated { -amount } else { amount };
                *allocated.entry((payment, invoice)).or_default() += amount;
            }
            (payment, invoice) => {
                *effects.entry(payment.or(invoice).unwrap_or_default()).or_default() += entry.kind.effect(amount)
            }
        }
    }

    let payments: BTreeMap<&PaymentId, &Payment> = account.payments.iter().map(|it| (&it.id, it)).collect();
    let mut invoices: BTreeMap<&InvoiceId, Invoice> =
        account.invoices.iter().map(|it| (&it.id, it.uncovered())).collect();
    let mut placed: BTreeMap<&PaymentId, Cents> = BTreeMap::new();
    for share in &account.shares {
        let (payment_id, invoice_id, amount) = (&share.payment_id, &share.invoice_id, share.amount_cents);
        let name = || format!("The share of payment {payment_id} on invoice {invoice_id}");
        let (Some(payment), Some(invoice)) = (payments.get(payment_id), invoices.get_mut(invoice_id)) else {
            expect(&name, amount, Cents::ZERO);
            continue;
        };
        if payment.claim() == Claim::Paid {
            expect(&name, amount, allocated.remove(&(payment_id, invoice_id)).unwrap_or_default());
        }
        if let Some(covered) = invoice.covered_by(payment.claim(), payment.kind) {
            *covered += amount;
            *placed.entry(payment_id).or_default() += amount;
        }
    }
    for ((payment, invoice), amount) in allocated {
        expect(&|| format!("The share of payment {payment} on invoice {invoice}"), Cents::ZERO, amount);
    }

    for stored in &account.invoices {
        let Some(computed) = invoices.get(&stored.id) else { continue };
        for (what, stored_amount, computed) in [
            ("billed", stored.owed(), effects.remove(&*stored.id).unwrap_or_default()),
            ("paid", stored.paid_cents, computed.paid_cents),
            ("credited", stored.credited_cents, computed.credited_cents),
            ("written off", stored.written_off_cents, computed.written_off_cents),
            ("being collected", stored.pending_cents, computed.pending_cents),
        ] {
            expect(&|| format!("What is {what} on invoice {}", stored.number), stored_amount, computed);
        }
    }
    for payment in &account.payments {
        let id = &payment.id;
        let value = -effects.remove(&**id).unwrap_or_default();
        let (value_due, worth) = match payment.claim() {
            Claim::Paid => (value, value),
            Claim::Pending => (Cents::ZERO, payment.expected()),
            Claim::Released => (Cents::ZERO, Cents::ZERO),
        };
        expect(&|| format!("What is left of payment {id}"), payment.value(), value);
        expect(&|| format!("What payment {id} is worth while {}", payment.state), payment.value(), value_due);
        let unallocated = worth - placed.get(id).copied().unwrap_or_default();
        expect(&|| format!("What is on no invoice of payment {id}"), payment.unallocated_cents, unallocated);
    }
    for (id, effect) in effects {
        expect(&|| format!("Their part of {id}"), Cents::ZERO, effect);
    }

    let undisputed = account.invoices.iter().filter(|invoice| invoice.stated_customer_id.is_none());
    let (debt, credit): (Cents, Cents) =
        (undisputed.map(Invoice::balance).sum(), account.payments.iter().map(Payment::credit).sum());
    if debt.is_positive() && credit.is_positive() {
        problems.push(format!("They have {credit} in credit beside a debt of {debt}."));
    }
    problems
}
