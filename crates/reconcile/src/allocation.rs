//! Allocates each receipt to the invoice that it names, and finds any reason not to credit it.

use crate::register::Register;
use crate::{Amount, FindingKind, Invoice, Receipt, Text, UtcTime};

/// A receipt that names no invoice in the batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Orphan {
    pub payment_id: Option<Text>,
    pub invoice_id: Option<Text>,
    pub amount: Amount,
    pub asset: Option<Text>,
    pub is_settled: bool,
    /// The receipt as it was written, as a JSON object.
    pub written: String,
}

/// What a receipt must agree with to be credited to an invoice. An orphan has the default, which accepts anything.
#[derive(Clone, Copy, Default)]
struct Terms<'a> {
    asset: Option<&'a str>,
    network: Option<&'a str>,
    expires_at: Option<UtcTime>,
}

impl<'a> Terms<'a> {
    fn of(invoice: &'a Invoice) -> Self {
        Self { asset: invoice.asset.as_deref(), network: invoice.network.as_deref(), expires_at: invoice.expires_at }
    }
}

/// Why a receipt is not credited.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Faults {
    pub not_settled: bool,
    pub wrong_asset: bool,
    pub wrong_network: bool,
    pub duplicate: bool,
    pub late: bool,
}

impl Faults {
    fn of(receipt: &Receipt, terms: Terms) -> Self {
        if receipt.is_unsettled {
            return Self { not_settled: true, ..Self::default() };
        }
        let differ =
            |ours: Option<&str>, theirs: Option<&str>| ours.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs);
        Self {
            wrong_asset: differ(terms.asset, receipt.asset.as_deref()),
            wrong_network: differ(terms.network, receipt.network.as_deref()),
            late: terms.expires_at.zip(receipt.paid_at).is_some_and(|(expiry, paid)| paid > expiry),
            ..Self::default()
        }
    }

    pub fn is_clean(self) -> bool {
        self == Self::default()
    }

    pub fn kinds(self) -> impl Iterator<Item = FindingKind> {
        let kinds = [
            (self.wrong_asset, FindingKind::WrongAsset),
            (self.wrong_network, FindingKind::WrongNetwork),
            (self.duplicate, FindingKind::DuplicatePayment),
            (self.late, FindingKind::PaidAfterExpiry),
            (self.not_settled, FindingKind::NotSettled),
        ];
        kinds.into_iter().filter_map(|(holds, kind)| holds.then_some(kind))
    }
}

/// A receipt, with its invoice and its faults. It keeps only the fields that are still needed, to save memory.
pub struct Allocation {
    /// Where its invoice is in the register. An orphan has none.
    pub invoice: Option<usize>,
    pub faults: Faults,
    pub amount: Amount,
    pub asset: Option<Text>,
    pub payment_id: Option<Text>,
    pub tx_hash: Option<Text>,
    pub log_index: Option<i64>,
    pub paid_at: Option<UtcTime>,
}

impl Allocation {
    /// Earliest first, then by id, with what is not stated last. The rest of the key settles ties by content, so that
    /// the order of the file never does.
    pub fn time_order(&self) -> impl Ord + '_ {
        let when = (self.paid_at.is_none(), self.paid_at, self.payment_id.is_none(), &self.payment_id);
        (when, self.invoice.is_none(), self.invoice, self.faults, self.amount, &self.asset, self.log_index)
    }
}

#[derive(Default)]
pub struct Allocations {
    /// In the batches that they were read in, since joining them would copy them all.
    pub batches: Vec<Vec<Allocation>>,
    pub orphans: Vec<Orphan>,
}

impl Allocations {
    /// `as_written` gives an orphan's original text, and is not called for other receipts.
    pub fn new<W>(
        register: &Register,
        receipts: Vec<(Receipt, W)>,
        as_written: impl Fn(&Receipt, W) -> String,
    ) -> Self {
        let positions = register.positions(receipts.iter().map(|(receipt, _)| receipt.invoice_id.as_deref()));
        // In a pass of their own, for the reason given at `Register::positions`.
        let terms: Vec<Option<Terms>> =
            positions.iter().map(|&position| register.get(position?).map(Terms::of)).collect();
        let mut orphans: Vec<Orphan> = Vec::new();
        let mut allocations: Vec<Allocation> = Vec::with_capacity(receipts.len());
        for (((receipt, written), invoice), terms) in receipts.into_iter().zip(positions).zip(terms) {
            if invoice.is_none() {
                orphans.push(Orphan {
                    payment_id: receipt.payment_id.clone(),
                    invoice_id: receipt.invoice_id.clone(),
                    amount: receipt.amount,
                    asset: receipt.asset.clone(),
                    is_settled: !receipt.is_unsettled,
                    written: as_written(&receipt, written),
                });
            }
            let faults = Faults::of(&receipt, terms.unwrap_or_default());
            let Receipt { amount, asset, payment_id, tx_hash, log_index, paid_at, .. } = receipt;
            allocations.push(Allocation { invoice, faults, amount, asset, payment_id, tx_hash, log_index, paid_at });
        }
        Self { batches: vec![allocations], orphans }
    }

    pub fn append(&mut self, later: Self) {
        self.batches.extend(later.batches);
        self.orphans.extend(later.orphans);
    }
}
