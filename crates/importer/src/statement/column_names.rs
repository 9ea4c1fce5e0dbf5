//! What banks call their columns. Every name here is a `text::key`.

use crate::Part;

/// The names that a part's column goes by, best first. A description is made of all that a file has.
#[rustfmt::skip]
pub fn names_of(part: Part) -> &'static [&'static str] {
    match part {
        Part::Date => &[
            "date", "transactiondate", "trandate", "transdate", "txndate", "dateposted", "posteddate", "postingdate",
            "postdate", "bookingdate", "processdate", "processeddate", "dateprocessed", "entereddate", "effectivedate",
            "valuedate", "datetime", "time", "completeddate", "settleddate",
        ],
        Part::Description => &[
            "description", "transactiondescription", "originaldescription", "longdescription", "narrative",
            "narration", "transactiondetails", "details", "particulars", "memo", "payee", "payer", "payername",
            "name", "counterparty", "otherparty", "reference", "paymentreference", "lodgementreference", "message",
        ],
        Part::Amount => &["amount", "transactionamount", "tranamount", "amt", "total"],
        Part::Debit => &[
            "debit", "debits", "debitamount", "dr", "withdrawal", "withdrawals", "withdrawalamount", "moneyout",
            "paidout", "amountout", "out", "spent",
        ],
        Part::Credit => &[
            "credit", "credits", "creditamount", "cr", "deposit", "deposits", "depositamount", "moneyin", "paidin",
            "amountin", "in", "received",
        ],
        Part::Direction => &[
            "drcr", "crdr", "dc", "cd", "debitcredit", "creditdebit", "debitcreditindicator", "creditdebitindicator",
            "direction", "inout", "transactiontype", "trantype", "type",
        ],
        Part::Balance => &["balance", "runningbalance", "runningbal", "accountbalance", "closingbalance", "closingbal"],
        Part::Account => &["accountnumber", "accountno", "bankaccount", "bsbaccountnumber", "account"],
        Part::Id => &["transactionid", "banktransactionid", "txnid", "fitid", "uniqueid"],
        Part::Status => &["status", "transactionstatus"],
        Part::Currency => &["currency", "currencycode", "ccy"],
    }
}

/// The layouts that are one bank's own, by the columns that they all have.
pub const BANKS: [(&str, &[&str]); 4] = [
    ("NAB", &["date", "amount", "transactiondetails"]),
    ("Westpac", &["narrative", "debitamount", "creditamount"]),
    ("Westpac", &["trandate", "narrative", "closingbal"]),
    ("Bankwest", &["bsbnumber", "narration"]),
];
