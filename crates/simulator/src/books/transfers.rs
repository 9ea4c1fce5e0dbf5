//! Payouts: what has cleared, less fees and what has been dishonoured or refunded since the last one.

use std::collections::BTreeSet;

use settlemate_domain::Cents;

use super::Books;
use crate::model::new_id;
use crate::model::pinch::{Item, ItemKind, Settlement, Status, Transfer};
use crate::settings::{ExtraTransferItem, Settings};

impl Books {
    /// Settles these payments, in one transfer.
    pub fn pay_out(&mut self, rows: &[usize]) {
        let Settings { transfer_fee: fee, next_transfer_error: error, .. } = self.settings;
        let mut transfer = Transfer { id: new_id("tra"), date: self.today(), items: Vec::new(), fee, error };
        let mut subscription_ids = BTreeSet::new();
        for &row in rows {
            self.set_status(row, Status::Settled);
            // A payment that comes back from a dispute may have been paid out before it.
            let Some(payment) = self.payments.edit_at(row).filter(|it| it.attempt.settlement.is_none()) else {
                continue;
            };
            payment.attempt.settlement = Some(Settlement { date: transfer.date, transfer_id: transfer.id.clone() });
            let (id, gross, fees) = (payment.id.clone(), payment.amount, payment.fee());
            transfer.items.push(Item { id, kind: ItemKind::Settlement, gross, fees });
            subscription_ids.extend(payment.subscription_id.clone());
        }
        if transfer.items.is_empty() {
            return;
        }
        self.deduct_dishonours(&mut transfer);
        self.deduct_refunds(&mut transfer);
        if let Some(ExtraTransferItem { kind, gross }) = self.settings.next_transfer_item.clone() {
            transfer.items.push(Item { id: new_id("itm"), kind: ItemKind::Other(kind), gross, fees: Cents::ZERO });
        }
        self.configure(|settings| (settings.next_transfer_item, settings.next_transfer_error) = (None, Cents::ZERO));
        let id = transfer.id.clone();
        self.transfers.put(id.clone(), transfer);
        self.raise_event("transfer", vec![id]);
        self.raise_for_completed(subscription_ids);
    }

    /// A refund waits until its payment has been paid out. One that returned the payment before that never appears.
    fn deduct_refunds(&mut self, transfer: &mut Transfer) {
        self.index.refunds_to_deduct.retain(|&row| {
            let payment = self.refunds.at(row).and_then(|refund| self.payments.get(&refund.payment_id));
            let waits = payment.is_none_or(|payment| payment.attempt.settlement.is_none());
            if !waits && let Some(refund) = self.refunds.edit_at(row) {
                refund.transfer_id = Some(transfer.id.clone());
                let (id, gross) = (refund.id.clone(), -refund.amount);
                transfer.items.push(Item { id, kind: ItemKind::Refund, gross, fees: Cents::ZERO });
            }
            waits
        });
    }

    fn deduct_dishonours(&mut self, transfer: &mut Transfer) {
        for row in std::mem::take(&mut self.index.dishonours_to_deduct) {
            let Some(payment) = self.payments.edit_at(row) else { continue };
            let fees = payment.dishonour_fee();
            for attempt in payment.earlier_attempts.iter_mut().chain([&mut payment.attempt]) {
                let Some(dishonour) = attempt.dishonour.as_mut().filter(|it| it.transfer_id.is_none()) else {
                    continue;
                };
                dishonour.transfer_id = Some(transfer.id.clone());
                let gross = if attempt.settlement.is_some() { -payment.amount } else { Cents::ZERO };
                if gross != Cents::ZERO || fees != Cents::ZERO {
                    transfer.items.push(Item { id: payment.id.clone(), kind: ItemKind::Dishonour, gross, fees });
                }
            }
        }
    }
}
