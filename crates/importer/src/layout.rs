//! The kinds of file that are recognised, as data. Every column name here is a `text::key`.

use crate::Field;
use crate::header::Header;
use crate::vocabulary::is_age_band;

pub struct Layout {
    pub name: &'static str,
    /// A header with all the columns of any one of these is this layout's.
    pub signatures: &'static [&'static [&'static str]],
    /// The names that each field goes by. Contact details take the first usable one; for any other field, two
    /// matches are ambiguous.
    pub columns: &'static [(Field, &'static [&'static str])],
    pub extras: &'static [(Extra, &'static [&'static str])],
    /// Fields that the export always has, so that the owner is told if one has been removed.
    pub expected: &'static [Field],
    pub row_holds: RowHolds,
    /// Laid out for paper: titles may come again, and `Total:` ends a customer and not the file.
    pub is_printed: bool,
    /// A name such as `Builder:Lot 4` is a job of the customer before the colon, who owes for all of them.
    pub has_jobs: bool,
    /// What the owner should know of every such file.
    pub caution: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowHolds {
    Invoice,
    /// Each row repeats its invoice's totals.
    LineItem,
    /// The rows of a block add up to its invoice.
    LineOfSale,
    /// Something unpaid, among headings and totals.
    OpenItem,
    Contact,
}

/// A column of MYOB's, which the owner does not map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extra {
    FirstName,
    SaleStatus,
    Inclusive,
    Tax,
    TotalWithTax,
    Freight,
    FreightTax,
    FreightWithTax,
    TermsCode,
    TermsDays,
}

const EXPORT_FROM_XERO: &str = "In Xero, open the list of sales invoices and choose Export. \
                                That file has an InvoiceAmountDue column.";

const XERO_INVOICES: Layout = Layout {
    name: "Xero invoices export",
    signatures: &[&["contactname", "invoicenumber", "invoiceamountdue"]],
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
    ..SPREADSHEET
};

const XERO_CONTACTS: Layout = Layout {
    name: "Xero contacts export",
    signatures: &[&["contactname", "accountnumber", "poattentionto"], &["contactname", "mobilenumber", "ddinumber"]],
    columns: &[
        (Field::Customer, &["contactname"]),
        (Field::Email, &["emailaddress"]),
        (Field::Phone, &["mobilenumber", "phonenumber", "ddinumber"]),
        (Field::State, &["poregion", "saregion"]),
        (Field::Postcode, &["popostalcode", "sapostalcode"]),
    ],
    row_holds: RowHolds::Contact,
    ..SPREADSHEET
};

const XERO_AGED: Layout = Layout {
    name: "Xero Aged Receivables Detail",
    signatures: &[&["invoicenumber", "total", "older"], &["invoicenumber", "total", "1month"]],
    columns: &[
        (Field::Customer, &["contact", "contactname"]),
        (Field::Number, &["invoicenumber"]),
        (Field::DueDate, &["duedate"]),
        (Field::AmountDue, &["total"]),
        (Field::IssueDate, &["invoicedate"]),
        (Field::Description, &["invoicereference"]),
        (Field::Email, &["email"]),
        (Field::Phone, &["mobile", "phone"]),
        (Field::Currency, &["currency", "originalcurrency"]),
    ],
    row_holds: RowHolds::OpenItem,
    ..SPREADSHEET
};

const MYOB_SALES: Layout = Layout {
    name: "MYOB sales export",
    signatures: &[&["colastname", "invoiceno"], &["colastname", "invoice"]],
    columns: &[
        (Field::Customer, &["colastname"]),
        (Field::Number, &["invoiceno", "invoice"]),
        (Field::IssueDate, &["date"]),
        (Field::Amount, &["total", "amount"]),
        (Field::AmountPaid, &["amountpaid"]),
        (Field::Description, &["description"]),
        (Field::Currency, &["currencycode"]),
    ],
    extras: &[
        (Extra::FirstName, &["firstname"]),
        (Extra::SaleStatus, &["salestatus"]),
        (Extra::Inclusive, &["inclusive"]),
        (Extra::Tax, &["taxamount", "gstamount"]),
        (Extra::TotalWithTax, &["inctaxtotal", "inctaxamount", "incgsttotal"]),
        (Extra::Freight, &["freightamount"]),
        (Extra::FreightTax, &["freighttaxamount", "freightgstamount"]),
        (Extra::FreightWithTax, &["inctaxfreightamount"]),
        (Extra::TermsCode, &["termspaymentisdue"]),
        (Extra::TermsDays, &["balanceduedays", "termsbalanceduedays"]),
    ],
    row_holds: RowHolds::LineOfSale,
    caution: Some(
        "This export states no balances, so each sale owes its lines less its Amount Paid. Compare the total with \
         MYOB's receivables. If it is higher, import the Aged Receivables [Detail] report instead.",
    ),
    ..SPREADSHEET
};

/// AccountRight's older versions name the parts of an address without its number.
const MYOB_CARDS: Layout = Layout {
    name: "MYOB customer cards",
    signatures: &[&["colastname", "cardstatus"], &["colastname", "addr1phoneno1"], &["colastname", "addr1email"]],
    columns: &[
        (Field::Customer, &["colastname"]),
        (Field::Email, &["addr1email", "addr2email", "email"]),
        (Field::Phone, &["addr1phoneno1", "addr1phoneno2", "addr1phoneno3", "addr2phoneno1", "phone1", "phone2"]),
        (Field::State, &["addr1state", "state"]),
        (Field::Postcode, &["addr1postcode", "postcode"]),
    ],
    extras: &[(Extra::FirstName, &["firstname"])],
    row_holds: RowHolds::Contact,
    ..SPREADSHEET
};

const MYOB_AGED: Layout = Layout {
    name: "MYOB Aged Receivables",
    signatures: &[&["idno", "date", "totaldue"]],
    columns: &[
        (Field::Number, &["idno"]),
        (Field::IssueDate, &["date"]),
        (Field::AmountDue, &["totaldue"]),
        (Field::Currency, &["origcurr"]),
    ],
    row_holds: RowHolds::OpenItem,
    is_printed: true,
    ..SPREADSHEET
};

const MYOB_RECONCILIATION: Layout = Layout {
    name: "MYOB Receivables Reconciliation",
    signatures: &[&["idno", "date", "totaldue", "origcurr"]],
    ..MYOB_AGED
};

const QUICKBOOKS_AGEING: Layout = Layout {
    name: "QuickBooks A/R Ageing Detail",
    signatures: &[
        &["transactiontype", "openbalance", "num"],
        &["transactiontype", "openbalance", "no"],
        // QuickBooks Desktop, and Reckon Accounts.
        &["type", "openbalance", "num"],
    ],
    columns: &[
        (Field::Customer, &["customerfullname", "customer", "customerdisplayname", "client", "name"]),
        (Field::Number, &["num", "no"]),
        (Field::DueDate, &["duedate"]),
        (Field::Amount, &["amount"]),
        (Field::AmountDue, &["openbalance"]),
        (Field::IssueDate, &["date"]),
        (Field::Description, &["memodescription", "memo"]),
        (Field::Email, &["email", "nameemail"]),
        (Field::Phone, &["phone", "phonenumbers", "namephone"]),
        (Field::Type, &["transactiontype", "type"]),
        (Field::Currency, &["currency"]),
    ],
    has_jobs: true,
    row_holds: RowHolds::OpenItem,
    ..SPREADSHEET
};

/// Any other table. Only names that can mean one thing belong here: not `Date`, `Name`, `Due` or `Paid`.
#[rustfmt::skip]
pub const SPREADSHEET: Layout = Layout {
    name: "spreadsheet",
    signatures: &[],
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
    extras: &[],
    expected: &[],
    row_holds: RowHolds::Invoice,
    is_printed: false,
    has_jobs: false,
    caution: None,
};

/// A table with nothing but names and contact details.
pub const CONTACT_LIST: Layout = Layout { name: "list of contacts", row_holds: RowHolds::Contact, ..SPREADSHEET };

/// A table with a row for each line item, which repeats its invoice's total or balance.
pub const LINE_ITEMS: Layout = Layout { name: "list of line items", row_holds: RowHolds::LineItem, ..SPREADSHEET };

/// The same, with no total but the sum of the lines.
pub const LINES_TO_ADD: Layout = Layout {
    caution: Some("Each invoice's total is the sum of its lines. Check that their amounts include GST."),
    ..LINE_ITEMS
};

/// Columns that hold one line's amount. Only the first is known to include tax.
pub const LINE_AMOUNTS: [&str; 6] =
    ["linetotal", "itemtotal", "lineamount", "itemamount", "linesubtotal", "linetotalincgst"];
pub const ITEM_DESCRIPTIONS: [&str; 5] =
    ["itemdescription", "itemdesc", "linedescription", "itemname", "productservice"];

/// Recognised by their headers, in this order.
const EXPORTS: &[Layout] = &[
    XERO_INVOICES,
    XERO_CONTACTS,
    XERO_AGED,
    MYOB_SALES,
    MYOB_CARDS,
    MYOB_RECONCILIATION,
    MYOB_AGED,
    QUICKBOOKS_AGEING,
];

const XERO_TEMPLATE: &[&str] = &["contactname", "invoicenumber", "unitamount"];

/// Parts of the titles of reports of what the business owes. Their columns are those of what it is owed.
const PAYABLES_TITLES: &[&str] = &["agedpayables", "payablesreconciliation", "apaging", "apageing", "unpaidbills"];

pub fn recognise(header: &Header) -> Option<&'static Layout> {
    EXPORTS.iter().find(|layout| layout.signatures.iter().any(|signature| header.has_all(signature)))
}

/// Why a file that is easily mistaken for an export of invoices is not one.
pub fn lookalike(header: &Header, is_mapped: impl Fn(Field) -> bool) -> Option<String> {
    if PAYABLES_TITLES.iter().any(|title| header.has_title(title)) || header.has_all(&["colastname", "purchaseno"]) {
        return Some("This lists what you owe your suppliers. Export receivables, which customers owe you.".to_owned());
    }
    let bands = header.keys.iter().filter(|key| is_age_band(key)).count();
    let is_numbered = is_mapped(Field::Number) || header.keys.iter().any(|key| holds(key, Field::Number));
    if bands >= 3 && !is_numbered {
        return Some(
            "This is a summary, with a row for each customer and none for their invoices. Export the Aged Receivables \
             Detail report instead. QuickBooks calls it A/R Ageing Detail."
                .to_owned(),
        );
    }
    (!is_mapped(Field::AmountDue) && recognise(header).is_none() && header.has_all(XERO_TEMPLATE)).then(|| {
        format!(
            "This is Xero's template for importing invoices into Xero, which does not say what is still owing. \
             {EXPORT_FROM_XERO}"
        )
    })
}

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
    Field::ALL.iter().any(|&field| holds(column, field))
}

/// Whether any layout has a column of this name for `field`.
pub fn holds(column: &str, field: Field) -> bool {
    let mut fields = EXPORTS.iter().chain([&SPREADSHEET]).flat_map(|layout| layout.columns);
    fields.any(|(held, names)| *held == field && names.contains(&column))
}
