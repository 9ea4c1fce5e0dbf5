//! Payouts: what has cleared, less fees and what has failed since the last one.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::payments::Settlement;
use super::table::new_id;
use super::{Books, Status};

pub const DISHONOUR_FEE: Cents = Cents(500);

#[derive(Clone, Serialize, Deserialize)]
pub struct Transfer {
    pub id: String,
    pub date: Date,
    pub items: Vec<Item>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    pub payment_id: String,
    pub kind: ItemKind,
    pub gross: Cents,
    pub fees: Cents,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemKind {
    Settlement,
    Dishonour,
}

impl Books {
    pub(super) fn pay_out(&mut self, rows: &[usize]) {
        let mut transfer = Transfer { id: new_id("tra"), date: self.today(), items: Vec::new() };
        let mut subscription_ids = Vec::new();
        for &row in rows {
            self.move_to(row, Status::Settled);
            // A payment that comes back from a dispute may have been paid out before it.
            let Some(payment) = self.payments.edit_at(row).filter(|it| it.attempt.settlement.is_none()) else {
                continue;
            };
            payment.attempt.settlement = Some(Settlement { date: transfer.date, transfer_id: transfer.id.clone() });
            let (payment_id, gross, fees) = (payment.id.clone(), payment.amount, payment.fee());
            transfer.items.push(Item { payment_id, kind: ItemKind::Settlement, gross, fees });
            subscription_ids.extend(payment.subscription_id.clone());
        }
        if transfer.items.is_empty() {
            return;
        }
        self.deduct_dishonours(&mut transfer);
        let id = transfer.id.clone();
        self.transfers.put(id.clone(), transfer);
        self.raise("transfer", vec![id]);
        self.announce_completed(subscription_ids);
    }

    fn deduct_dishonours(&mut self, transfer: &mut Transfer) {
        for row in std::mem::take(&mut self.index.to_deduct) {
            let Some(payment) = self.payments.edit_at(row) else { continue };
            for attempt in payment.earlier_attempts.iter_mut().chain([&mut payment.attempt]) {
                let Some(dishonour) = attempt.dishonour.as_mut().filter(|it| it.transfer_id.is_none()) else {
                    continue;
                };
                dishonour.transfer_id = Some(transfer.id.clone());
                transfer.items.push(Item {
                    payment_id: payment.id.clone(),
                    kind: ItemKind::Dishonour,
                    gross: if attempt.settlement.is_some() { -payment.amount } else { Cents::ZERO },
                    fees: DISHONOUR_FEE,
                });
            }
        }
    }
}
