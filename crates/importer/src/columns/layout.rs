//! The kinds of file that are recognised, as data. Every column name here is a `text::key`.

use enum_map::Enum;

use crate::Field;

/// One kind of file: how to recognise it, and what its columns and rows hold.
pub struct Layout {
    pub name: &'static str,
    /// A header with all the columns of any one of these is this layout's.
    pub signatures: &'static [&'static [&'static str]],
    /// The names that each field goes by. Contact details take the first usable one; for any other field, two
    /// matches are ambiguous.
    pub columns: &'static [(Field, &'static [&'static str])],
    pub myob_columns: &'static [(MyobField, &'static [&'static str])],
    /// Fields that the export always has, so that the owner is told if one has been removed.
    pub expected: &'static [Field],
    pub row_kind: RowKind,
    /// Laid out for paper: titles may come again, and `Total:` ends a customer and not the file.
    pub is_printed: bool,
    /// A name such as `Builder:Lot 4` is a job of the customer before the colon, who owes for all of them.
    pub has_jobs: bool,
    /// What the owner should know of every such file.
    pub caution: Option<&'static str>,
}

/// What each row of a layout is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Invoice,
    /// Each row repeats its invoice's totals.
    LineItem,
    /// The rows of a block add up to its invoice.
    SaleLine,
    /// An unpaid item in an aged receivables report, among headings and totals.
    OpenItem,
    Contact,
}

/// A column of MYOB's, which the owner does not map.
#[derive(Clone, Copy, Enum)]
pub enum MyobField {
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
    row_kind: RowKind::LineItem,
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
    row_kind: RowKind::Contact,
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
    row_kind: RowKind::OpenItem,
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
    myob_columns: &[
        (MyobField::FirstName, &["firstname"]),
        (MyobField::SaleStatus, &["salestatus"]),
        (MyobField::Inclusive, &["inclusive"]),
        (MyobField::Tax, &["taxamount", "gstamount"]),
        (MyobField::TotalWithTax, &["inctaxtotal", "inctaxamount", "incgsttotal"]),
        (MyobField::Freight, &["freightamount"]),
        (MyobField::FreightTax, &["freighttaxamount", "freightgstamount"]),
        (MyobField::FreightWithTax, &["inctaxfreightamount"]),
        (MyobField::TermsCode, &["termspaymentisdue"]),
        (MyobField::TermsDays, &["balanceduedays", "termsbalanceduedays"]),
    ],
    row_kind: RowKind::SaleLine,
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
    myob_columns: &[(MyobField::FirstName, &["firstname"])],
    row_kind: RowKind::Contact,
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
    row_kind: RowKind::OpenItem,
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
    row_kind: RowKind::OpenItem,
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
    myob_columns: &[],
    expected: &[],
    row_kind: RowKind::Invoice,
    is_printed: false,
    has_jobs: false,
    caution: None,
};

/// A table with nothing but names and contact details.
pub const CONTACT_LIST: Layout = Layout { name: "list of contacts", row_kind: RowKind::Contact, ..SPREADSHEET };

/// A table with a row for each line item, which repeats its invoice's total or balance.
pub const LINE_ITEMS: Layout = Layout { name: "list of line items", row_kind: RowKind::LineItem, ..SPREADSHEET };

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
pub const EXPORTS: &[Layout] = &[
    XERO_INVOICES,
    XERO_CONTACTS,
    XERO_AGED,
    MYOB_SALES,
    MYOB_CARDS,
    MYOB_RECONCILIATION,
    MYOB_AGED,
    QUICKBOOKS_AGEING,
];

/// The columns of Xero's template for importing invoices, which is easily mistaken for its export.
pub const XERO_TEMPLATE: &[&str] = &["contactname", "invoicenumber", "unitamount"];

/// Parts of the titles of payables reports, whose columns are the same as those of receivables.
pub const PAYABLES_TITLES: &[&str] = &["agedpayables", "payablesreconciliation", "apaging", "apageing", "unpaidbills"];

/// Columns that say whether, or how much, an invoice has been paid: only the owner knows which.
pub const PAID_COLUMNS: &[&str] = &["paid", "ispaid", "settled"];

/// Parts of a column's name that suggest it bears on what is owed.
#[rustfmt::skip]
pub const BALANCE_WORDS: &[&str] = &[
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
