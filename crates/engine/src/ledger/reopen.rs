//! A payment that comes undone on an invoice which the accounts also keep.

use std::collections::HashSet;

use settlemate_domain::Cents;
use settlemate_domain::books::Allocation;
use settlemate_store::Tx;
use settlemate_store::imports::{Restated, Tracked};

use super::{credit_invoice, present};
use crate::Result;

/// Past this many ways to share payments out, a match would prove little.
const MAX_WAYS: usize = 10_000;

/// Whether some of these come to `first`, and others to `second`.
pub(crate) fn divide_into(payments: &[Cents], first: Cents, second: Cents) -> bool {
    let mut ways = HashSet::from([(Cents::ZERO, Cents::ZERO)]);
    for &share in payments {
        let further = ways.iter().flat_map(|&(one, other)| [(one + share, other), (one, other + share)]);
        let further: Vec<(Cents, Cents)> = further.filter(|&(one, other)| one <= first && other <= second).collect();
        ways.extend(further);
        if ways.len() > MAX_WAYS {
            break;
        }
    }
    ways.contains(&(first, second))
}

/// The most of what the accounts have taken off that was not taken off here for them.
fn entered(Tracked { invoice, doubted, .. }: &Tracked, stated: Cents) -> Cents {
    invoice.amount_cents.min(invoice.amount_cents - invoice.credited_cents + *doubted) - stated
}

/// A balance stops at nothing, so money that the accounts showed after that was never taken off.
fn may_be_overpaid(ours: &Tracked, stated: Cents) -> bool {
    let paid: Vec<Cents> = ours.shares.iter().filter(|share| !share.is_imported).map(|share| share.cents).collect();
    let entered = entered(ours, stated);
    let is_unexplained = entered.is_positive() && !divide_into(&paid, entered, Cents::ZERO);
    ours.invoice.balance() == Cents::ZERO && (ours.is_overrun || is_unexplained)
}

/// Call it while these still count as paid. Returns those that other money may have paid as well, for [`hold_back`].
///
/// The accounts may now show more owing, so the next import measures from that higher figure. Otherwise a transfer
/// could hide in the rise. A fall that only means "not reversed yet" is then within the doubt.
pub(super) async fn expect_reversal(tx: &mut Tx, unpaid: &[Allocation]) -> Result<Vec<Allocation>> {
    let mut paid_twice: Vec<Allocation> = Vec::new();
    for allocation in unpaid {
        let found = tx.tracked_by_id(std::slice::from_ref(&allocation.invoice_id)).await?.pop();
        let Some(ours @ Tracked { stated: Some(stated), .. }) = found.filter(|ours| !ours.invoice.is_void) else {
            continue;
        };
        let (amount, entered) = (allocation.amount_cents, entered(&ours, stated));
        let (stated, doubted) = if may_be_overpaid(&ours, stated) {
            paid_twice.push(allocation.clone());
            (stated, ours.doubted + amount)
        } else if entered.is_positive() && amount <= entered + ours.doubted {
            // An earlier failure may have been taken for the payment that they had entered, when it was this one.
            (stated + amount.min(entered), ours.doubted + amount.min(entered))
        } else {
            continue;
        };
        let (id, credited, is_overrun) = (ours.invoice.id, ours.invoice.credited_cents, ours.is_overrun);
        tx.restate_invoices(&[Restated { id, due_date: None, credited, stated, doubted, is_overrun }]).await?;
    }
    Ok(paid_twice)
}

/// Keeps these from being collected again until the owner says that an import is up to date.
pub(super) async fn hold_back(tx: &mut Tx, paid_twice: &[Allocation]) -> Result<()> {
    for allocation in paid_twice {
        let invoice = present(tx.invoice(&allocation.invoice_id).await?)?;
        let amount = allocation.amount_cents.min(invoice.balance());
        credit_invoice(tx, invoice, amount).await?;
    }
    Ok(())
}
