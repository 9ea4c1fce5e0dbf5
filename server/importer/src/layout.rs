//! The kinds of file that are recognised, as data. Every column name here is a `text::key`.

use crate::Field;

pub struct Layout {
    pub name: &'static str,
    /// A header with all of these columns is this layout's.
    pub signature: &'static [&'static str],
    /// The names that each field goes by. Contact details take the first usable one; for any other field, two
    /// matches are ambiguous.
    pub columns: &'static [(Field, &'static [&'static str])],
    /// Fields that the export always has, so that the owner is told if one has been removed.
    pub expected: &'static [Field],
    pub row_holds: RowHolds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowHolds {
    Invoice,
    /// Each row repeats its invoice's totals.
    LineItem,
}

/// A file that is easily mistaken for an invoices export.
pub struct Lookalike {
    pub signature: &'static [&'static str],
    pub name: &'static str,
    pub advice: &'static str,
}

const EXPORT_FROM_XERO: &str = "In Xero, open the list of sales invoices and choose Export. \
                                That file has an InvoiceAmountDue column.";

const XERO_INVOICES: Layout = Layout {
    name: "Xero invoices export",
    signature: &["contactname", "invoicenumber", "invoiceamountdue"],
    columns: &[
        (Field::Customer, &["contactname"]),
        (Field::Number, &["invoicenumber"]),
        (Field::DueDate, &["duedate"]),
        (Field::Amount, &["total"]),
        (Field::AmountDue, &["invoiceamountdue"]),
        (Field::AmountPaid, &["invoiceamountpaid"]),
        (Field::IssueDate, &["invoicedate"]),
        (Field::Description, &["description"]),
        (Field::Email, &["emailaddress"]),
        (Field::State, &["poregion", "saregion"]),
        (Field::Postcode, &["popostalcode", "sapostalcode"]),
        (Field::Status, &["status"]),
        (Field::Type, &["type"]),
        (Field::Currency, &["currency"]),
    ],
    expected: &[Field::Status, Field::Type, Field::Currency],
    row_holds: RowHolds::LineItem,
};

/// Any other table. Only names that can mean one thing belong here: not `Date`, `Name`, `Due` or `Paid`.
#[rustfmt::skip]
pub const SPREADSHEET: Layout = Layout {
    name: "spreadsheet",
    signature: &[],
    columns: &[
        (Field::Customer, &[
            "customer", "customername", "customerfullname", "client", "clientname", "contactname", "debtor",
        ]),
        (Field::Number, &["invoicenumber", "invoiceno", "invoicenum", "invoice", "invno", "number"]),
        (Field::DueDate, &["duedate", "datedue", "paymentduedate"]),
        (Field::Amount, &[
            "amount", "total", "invoiceamount", "invoicetotal", "totalamount", "totalincgst", "amountincgst",
        ]),
        (Field::AmountDue, &[
            "amountdue", "invoiceamountdue", "dueamount", "totaldue", "balance", "balancedue", "balanceowing",
            "openbalance", "outstanding", "amountoutstanding", "outstandingamount", "outstandingbalance", "owing",
            "amountowing", "amountowed", "remaining", "amountremaining", "remainingbalance",
        ]),
        (Field::AmountPaid, &[
            "amountpaid", "invoiceamountpaid", "paidamount", "totalpaid", "paidtodate", "amountreceived",
        ]),
        (Field::IssueDate, &["issuedate", "invoicedate", "dateissued"]),
        (Field::Description, &["description"]),
        (Field::Email, &["email", "emailaddress", "customeremail"]),
        (Field::Phone, &["mobile", "mobilenumber", "phone", "phonenumber", "customerphone", "telephone"]),
        (Field::State, &["state"]),
        (Field::Postcode, &["postcode", "postalcode"]),
        (Field::Status, &["status", "invoicestatus", "paymentstatus"]),
        (Field::Type, &["type", "transactiontype", "documenttype"]),
        (Field::Currency, &["currency", "currencycode", "ccy"]),
    ],
    expected: &[],
    row_holds: RowHolds::Invoice,
};

/// Recognised by their headers, in this order.
pub const EXPORTS: &[Layout] = &[XERO_INVOICES];

pub const LOOKALIKES: &[Lookalike] = &[
    Lookalike {
        signature: &["contactname", "invoicenumber", "unitamount"],
        name: "Xero's template for importing invoices into Xero, which does not say what is still owing",
        advice: EXPORT_FROM_XERO,
    },
    Lookalike {
        signature: &["contactname", "accountnumber", "poattentionto"],
        name: "Xero's contacts export, which has no invoices",
        advice: EXPORT_FROM_XERO,
    },
    Lookalike {
        signature: &["invoicenumber", "invoicereference", "1month", "older"],
        name: "Xero's Aged Receivables Detail report",
        advice: EXPORT_FROM_XERO,
    },
];

/// Columns that say whether, or how much, an invoice has been paid: only the owner knows which.
pub const PAID_COLUMNS: &[&str] = &["paid", "ispaid", "settled"];

/// Parts of a column's name that suggest it bears on what is owed.
#[rustfmt::skip]
pub const TELLING_WORDS: &[&str] = &[
    "paid", "payment", "settled", "received", "deposit", "balance", "outstanding", "owing", "owed", "remaining", "due",
    "credit", "refund", "void", "cancel", "writ", "disput", "status", "curr", "ccy",
];

/// Whether any layout has a column of this name.
pub fn is_known(column: &str) -> bool {
    let mut fields = EXPORTS.iter().chain([&SPREADSHEET]).flat_map(|layout| layout.columns);
    fields.any(|(_, names)| names.contains(&column))
        || LOOKALIKES.iter().any(|lookalike| lookalike.signature.contains(&column))
}
