//! Splits one transfer between several customers, as when a strata manager or an estate agent pays for them.

use std::collections::{BTreeMap, HashSet};

use settlemate_domain::Cents;
use settlemate_domain::books::BankLine;
use settlemate_domain::id::CustomerId;

use super::{Evidence, Matcher, adding_up};
use crate::books::bank::text::Named;

impl Matcher {
    /// Each customer's id and share, or nothing if the line is not for several.
    pub(super) fn shares(
        &self,
        line: &BankLine,
        evidence: &BTreeMap<&CustomerId, Evidence>,
    ) -> Vec<(CustomerId, Cents)> {
        if evidence.len() < 2 || line.part_of.is_some() {
            return Vec::new();
        }
        let numbered = Vec::from_iter(evidence.iter().filter(|(_, it)| it.is_sure_of_number || it.has_long_number));
        let mut places: HashSet<usize> = HashSet::new();
        // A number that two customers both have is one invoice, and not two.
        let is_numbered =
            numbered.len() > 1 && numbered.iter().flat_map(|(_, it)| &it.places).all(|&at| places.insert(at));
        let mut shares: Vec<(CustomerId, Cents)> = if is_numbered {
            numbered.iter().map(|(id, it)| ((**id).to_owned(), self.asked_for(&it.numbered))).collect()
        } else {
            let named = evidence.iter().filter(|(_, it)| it.named > Named::Partly);
            named.map(|(id, _)| ((*id).to_owned(), self.owed_by(id))).filter(|(_, owed)| owed.is_positive()).collect()
        };
        let amounts: Vec<(usize, Cents)> = shares.iter().map(|&(_, amount)| amount).enumerate().collect();
        match adding_up(&amounts, line.amount_cents) {
            Some(picked) if picked.len() > 1 => picked.iter().filter_map(|&index| shares.get(index).cloned()).collect(),
            // The payer may have taken off a fee, or paid some on account. The credit is split in proportion, so that
            // every customer in it waits for the owner's decision.
            None if is_numbered && numbered.iter().all(|(_, it)| it.is_sure_of_number) => {
                in_proportion(&mut shares, line.amount_cents);
                if shares.iter().all(|(_, share)| share.is_positive()) { shares } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }

    /// What is owing on these invoices. A paid one counts in full, since this very transfer may have paid it.
    fn asked_for(&self, indexes: &[usize]) -> Cents {
        self.each(indexes)
            .map(|(_, it)| if it.balance_cents.is_positive() { it.balance_cents } else { it.amount_cents })
            .sum()
    }

    fn owed_by(&self, customer_id: &CustomerId) -> Cents {
        let theirs = self.customers.get(customer_id).map_or(&[][..], |debtor| &debtor.invoices);
        self.each(theirs).map(|(_, invoice)| invoice.balance_cents).sum()
    }
}

/// Scales the shares to come to `amount` exactly.
fn in_proportion(shares: &mut [(CustomerId, Cents)], mut amount: Cents) {
    let mut whole: Cents = shares.iter().map(|&(_, share)| share).sum();
    for (_, share) in shares {
        let part = i128::from(amount.0) * i128::from(share.0) / i128::from(whole.0.max(1));
        whole -= *share;
        *share = amount.take(Cents(part.try_into().unwrap_or_default()));
    }
}
