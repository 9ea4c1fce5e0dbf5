//! The parts of a transaction, and what banks call their columns. Every name here is a `text::key`.

use serde::{Deserialize, Serialize};

settlemate_domain::words! {
    /// Something that a statement's column can hold.
    pub enum Part {
        Date,
        Description,
        /// Negative for money out, unless the direction says which.
        Amount,
        Debit,
        Credit,
        Direction,
        Balance,
        Account,
        Id,
        Status,
        Currency,
    }
}

/// The columns of every statement that has these names, and which holds what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatementColumns {
    pub signature: String,
    pub names: Vec<String>,
    /// An empty name means that no column holds the part. A part that is left out is found by its name.
    pub chosen: Vec<(Part, String)>,
}

impl Part {
    /// For a sentence or a label.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Debit => "money out",
            Self::Credit => "money in",
            Self::Direction => "debit or credit mark",
            Self::Id => "transaction id",
            part => part.as_str(),
        }
    }

    /// The best first. A description is made of all that a file has.
    #[rustfmt::skip]
    pub(super) fn names(self) -> &'static [&'static str] {
        match self {
            Self::Date => &[
                "date", "transactiondate", "trandate", "transdate", "txndate", "dateposted", "posteddate", "postingdate",
                "postdate", "bookingdate", "processdate", "processeddate", "dateprocessed", "entereddate", "effectivedate",
                "valuedate", "datetime", "time", "completeddate", "settleddate",
            ],
            Self::Description => &[
                "description", "transactiondescription", "originaldescription", "longdescription", "narrative",
                "narration", "transactiondetails", "details", "particulars", "memo", "payee", "payer", "payername",
                "name", "counterparty", "otherparty", "reference", "paymentreference", "lodgementreference", "message",
            ],
            Self::Amount => &["amount", "transactionamount", "tranamount", "amt", "total"],
            Self::Debit => &[
                "debit", "debits", "debitamount", "dr", "withdrawal", "withdrawals", "withdrawalamount", "moneyout",
                "paidout", "amountout", "out", "spent",
            ],
            Self::Credit => &[
                "credit", "credits", "creditamount", "cr", "deposit", "deposits", "depositamount", "moneyin", "paidin",
                "amountin", "in", "received",
            ],
            Self::Direction => &[
                "drcr", "crdr", "dc", "cd", "debitcredit", "creditdebit", "debitcreditindicator", "creditdebitindicator",
                "direction", "inout", "transactiontype", "trantype", "type",
            ],
            Self::Balance => &["balance", "runningbalance", "runningbal", "accountbalance", "closingbalance", "closingbal"],
            Self::Account => &["accountnumber", "accountno", "bankaccount", "bsbaccountnumber", "account"],
            Self::Id => &["transactionid", "banktransactionid", "txnid", "fitid", "uniqueid"],
            Self::Status => &["status", "transactionstatus"],
            Self::Currency => &["currency", "currencycode", "ccy"],
        }
    }
}

/// The layouts that are one bank's own, by the columns that they all have.
pub const BANKS: [(&str, &[&str]); 4] = [
    ("NAB", &["date", "amount", "transactiondetails"]),
    ("Westpac", &["narrative", "debitamount", "creditamount"]),
    ("Westpac", &["trandate", "narrative", "closingbal"]),
    ("Bankwest", &["bsbnumber", "narration"]),
];
