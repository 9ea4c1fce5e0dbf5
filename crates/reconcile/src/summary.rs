//! The ledger's totals. One asset is never added to another, nor owed to held.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Amount, Entry, RiskDirection, Status, Text, UNSPECIFIED_ASSET};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exposure {
    pub owed: Amount,
    pub held: Amount,
}

/// A status that no invoice has, and an asset with nothing at risk, are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub invoices: usize,
    pub escalations: usize,
    pub by_status: BTreeMap<Status, usize>,
    pub amount_at_risk_by_asset: BTreeMap<Text, Exposure>,
    pub amount_uncredited_by_asset: BTreeMap<Text, Amount>,
}

impl Summary {
    pub(crate) fn count(&mut self, entry: Entry) {
        self.invoices += 1;
        self.escalations += usize::from(entry.escalation_required);
        *self.by_status.entry(entry.status).or_default() += 1;
        self.add_uncredited(entry.amount_uncredited);
        let exposure = match entry.risk_direction {
            RiskDirection::Owed => Exposure { owed: entry.amount_at_risk, held: Amount::ZERO },
            RiskDirection::Held => Exposure { owed: Amount::ZERO, held: entry.amount_at_risk },
            RiskDirection::None => return,
        };
        self.add_exposure(entry.asset.unwrap_or_else(|| UNSPECIFIED_ASSET.into()), exposure);
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.invoices += other.invoices;
        self.escalations += other.escalations;
        for (status, count) in other.by_status {
            *self.by_status.entry(status).or_default() += count;
        }
        for (asset, exposure) in other.amount_at_risk_by_asset {
            self.add_exposure(asset, exposure);
        }
        self.add_uncredited(other.amount_uncredited_by_asset);
        self
    }

    fn add_exposure(&mut self, asset: Text, exposure: Exposure) {
        let total = self.amount_at_risk_by_asset.entry(asset).or_default();
        total.owed += exposure.owed;
        total.held += exposure.held;
    }

    fn add_uncredited(&mut self, amounts: BTreeMap<Text, Amount>) {
        for (asset, amount) in amounts {
            *self.amount_uncredited_by_asset.entry(asset).or_default() += amount;
        }
    }
}
