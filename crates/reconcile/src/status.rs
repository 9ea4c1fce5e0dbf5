//! An invoice's status, and the kinds of finding that decide it.

use settlemate_domain::words;

words! {
    /// In order of precedence: an invoice has the first that holds.
    pub enum Status {
        WrongAsset,
        WrongNetwork,
        DuplicatePayment,
        PaidAfterExpiry,
        Unpaid,
        Underpaid,
        Overpaid,
        PaidNotDelivered,
        Reconciled,
    }
}

impl Status {
    pub fn label(self) -> &'static str {
        match self {
            Self::WrongAsset => "Wrong asset",
            Self::WrongNetwork => "Wrong network",
            Self::DuplicatePayment => "Duplicate payment",
            Self::PaidAfterExpiry => "Paid after expiry",
            Self::Unpaid => "Unpaid",
            Self::Underpaid => "Underpaid",
            Self::Overpaid => "Overpaid",
            Self::PaidNotDelivered => "Paid, not delivered",
            Self::Reconciled => "Reconciled",
        }
    }

    pub fn needs_person(self) -> bool {
        !matches!(self, Self::Unpaid | Self::Reconciled)
    }
}

words! {
    /// In the order in which an entry lists them.
    pub enum FindingKind {
        WrongAsset,
        WrongNetwork,
        DuplicatePayment,
        PaidAfterExpiry,
        Unpaid,
        Underpaid,
        Overpaid,
        PaidNotDelivered,
        NotSettled,
    }
}

impl FindingKind {
    /// The status of an invoice whose first finding this is.
    pub fn status(self) -> Status {
        match self {
            Self::WrongAsset => Status::WrongAsset,
            Self::WrongNetwork => Status::WrongNetwork,
            Self::DuplicatePayment => Status::DuplicatePayment,
            Self::PaidAfterExpiry => Status::PaidAfterExpiry,
            Self::Unpaid => Status::Unpaid,
            Self::Underpaid => Status::Underpaid,
            Self::Overpaid => Status::Overpaid,
            Self::PaidNotDelivered => Status::PaidNotDelivered,
            Self::NotSettled => Status::Reconciled,
        }
    }
}
