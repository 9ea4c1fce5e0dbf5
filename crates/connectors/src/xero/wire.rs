//! Xero's replies, and what SettleMate keeps of them. Any field may be absent, and an amount may be a string.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use settlemate_domain::Cents;
use settlemate_domain::accounting as ours;
use settlemate_domain::accounting::{AccountClass, ChartAccount, Person, RecordKind, Settlement};
use settlemate_domain::contact::{self, State};
use settlemate_domain::sensitive::mask_bank_details;
use settlemate_domain::words::one_line;

use crate::accounting::{AccountingError, Records, Result};

const LONGEST_TEXT: usize = 300;

/// Someone's text, on one short line and without bank details.
pub(super) fn line(text: Option<&str>) -> String {
    mask_bank_details(&one_line(text.unwrap_or_default())).chars().take(LONGEST_TEXT).collect()
}

/// Whether text could be one of Xero's ids, and so is safe in a filter.
pub(super) fn is_id(text: &str) -> bool {
    text.len() == 36 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

/// The reasons in a 400.
pub(super) fn reasons(body: &[u8]) -> String {
    let reply: Value = serde_json::from_slice(body).unwrap_or_default();
    let elements = reply.get("Elements").and_then(Value::as_array).into_iter().flatten();
    let errors = elements.filter_map(|element| element.get("ValidationErrors")?.as_array()).flatten();
    let messages: Vec<&str> = errors.filter_map(|error| error.get("Message")?.as_str()).collect();
    let general = reply.get("Message").and_then(Value::as_str).unwrap_or("Xero gave no reason");
    line(Some(&if messages.is_empty() { general.to_owned() } else { messages.join("; ") }))
}

#[derive(Clone, Copy, Default)]
pub(super) struct Amount(pub Cents);

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let dollars = match Value::deserialize(deserializer)? {
            Value::String(text) => text.trim().parse().ok(),
            value => value.as_f64(),
        };
        // A double holds every cent of an amount this size.
        let cents = dollars.filter(|dollars| dollars.abs() < 1e12).map(|dollars| (dollars * 100.0).round() as i64);
        cents.map(|cents| Self(Cents(cents))).ok_or_else(|| D::Error::custom("not an amount"))
    }
}

/// `/Date(1439434356790+0000)/`, whose milliseconds may be negative.
#[derive(Clone, Copy, Default)]
pub(super) struct Instant(pub Timestamp);

impl Instant {
    /// The day that it stands for. That is UTC's midnight, or for a lock date sometimes the organisation's.
    pub fn day(self) -> Date {
        Offset::constant(14).to_datetime(self.0).date()
    }
}

impl<'de> Deserialize<'de> for Instant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let read = || {
            let inner = text.strip_prefix("/Date(")?.strip_suffix(")/")?;
            let offset = inner.rfind(['+', '-']).filter(|&at| at > 0);
            Timestamp::from_millisecond(inner.get(..offset.unwrap_or(inner.len()))?.parse().ok()?).ok()
        };
        let plain = || Offset::UTC.to_timestamp(text.parse().ok()?).ok();
        read().or_else(plain).map(Self).ok_or_else(|| D::Error::custom("not a date"))
    }
}

/// Declares replies whose fields are in PascalCase, and may all be left out.
macro_rules! replies {
    ($($reply:item)+) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "PascalCase")]
        $reply
    )+};
}

replies! {
    /// Any reply of the Accounting API. It has one of the lists.
    pub(super) struct Reply {
        #[serde(rename = "DateTimeUTC")]
        pub at: Option<Instant>,
        #[serde(rename = "pagination")]
        pub pagination: Option<Pagination>,
        pub contacts: Option<Vec<Contact>>,
        #[serde(rename = "Invoices", alias = "CreditNotes", alias = "Overpayments", alias = "Prepayments")]
        pub documents: Option<Vec<Document>>,
        #[serde(rename = "Payments", alias = "BankTransactions", alias = "BankTransfers")]
        pub movements: Option<Vec<Movement>>,
        pub accounts: Option<Vec<Account>>,
        pub organisations: Vec<Organisation>,
        pub history_records: Vec<HistoryRecord>,
        pub online_invoices: Vec<OnlineInvoice>,
    }

    pub(super) struct Pagination {
        #[serde(rename = "itemCount")]
        pub item_count: i64,
    }

    pub(super) struct Contact {
        #[serde(rename = "ContactID")]
        pub id: String,
        name: Option<String>,
        contact_number: Option<String>,
        contact_status: Option<String>,
        email_address: Option<String>,
        phones: Vec<Phone>,
        addresses: Vec<Address>,
        contact_persons: Vec<ContactPerson>,
        #[serde(rename = "MergedToContactID")]
        merged_to: Option<String>,
        #[serde(rename = "UpdatedDateUTC")]
        pub updated: Instant,
        pub validation_errors: Vec<Problem>,
    }

    struct Phone {
        phone_type: Option<String>,
        phone_country_code: Option<String>,
        phone_area_code: Option<String>,
        phone_number: Option<String>,
    }

    struct Address { address_type: Option<String>, region: Option<String>, postal_code: Option<String> }

    struct ContactPerson {
        first_name: Option<String>,
        last_name: Option<String>,
        email_address: Option<String>,
        include_in_emails: bool,
    }

    /// An invoice, credit note, overpayment or prepayment, whole or as another record mentions it.
    pub(super) struct Document {
        #[serde(rename = "InvoiceID", alias = "CreditNoteID", alias = "OverpaymentID", alias = "PrepaymentID")]
        pub id: String,
        r#type: Option<String>,
        status: Option<String>,
        contact: Option<Contact>,
        #[serde(rename = "InvoiceNumber", alias = "CreditNoteNumber")]
        number: Option<String>,
        reference: Option<String>,
        line_items: Vec<LineItem>,
        date: Option<Instant>,
        due_date: Option<Instant>,
        currency_code: Option<String>,
        total: Option<Amount>,
        #[serde(rename = "AmountDue", alias = "RemainingCredit")]
        open: Option<Amount>,
        applied_amount: Amount,
        payments: Vec<Movement>,
        credit_notes: Vec<Document>,
        overpayments: Vec<Document>,
        prepayments: Vec<Document>,
        allocations: Vec<Allocation>,
        #[serde(rename = "UpdatedDateUTC")]
        pub updated: Instant,
        pub validation_errors: Vec<Problem>,
    }

    struct LineItem { description: Option<String> }

    struct Allocation {
        #[serde(rename = "AllocationID")]
        id: Option<String>,
        invoice: Document,
        amount: Amount,
        is_deleted: bool,
    }

    /// A payment, a bank transaction or a bank transfer.
    pub(super) struct Movement {
        #[serde(rename = "PaymentID", alias = "BankTransactionID", alias = "BankTransferID")]
        pub id: String,
        #[serde(rename = "PaymentType", alias = "Type")]
        pub kind: Option<String>,
        status: Option<String>,
        pub date: Instant,
        amount: Amount,
        reference: Option<String>,
        line_items: Vec<LineItem>,
        /// Whatever a payment is on, even if that is a credit.
        pub invoice: Option<Document>,
        #[serde(rename = "OverpaymentID")]
        pub overpayment_id: Option<String>,
        #[serde(rename = "UpdatedDateUTC")]
        pub updated: Instant,
        pub validation_errors: Vec<Problem>,
    }

    pub(super) struct Problem { pub message: String }

    pub(super) struct Account {
        #[serde(rename = "AccountID")]
        id: String,
        code: Option<String>,
        name: Option<String>,
        r#type: Option<String>,
        status: Option<String>,
        currency_code: Option<String>,
        system_account: Option<String>,
        enable_payments_to_account: bool,
    }

    pub(super) struct Organisation {
        #[serde(rename = "OrganisationID")]
        id: String,
        name: Option<String>,
        base_currency: String,
        is_demo_company: bool,
        period_lock_date: Option<Instant>,
        end_of_year_lock_date: Option<Instant>,
    }

    pub(super) struct HistoryRecord { pub details: Option<String> }

    pub(super) struct OnlineInvoice { pub online_invoice_url: String }
}

/// A list that a reply has to have. Its absence is never taken for an empty one.
pub(super) fn listed<T>(list: Option<T>) -> Result<T> {
    list.ok_or_else(|| AccountingError::Unavailable("Xero's reply lacks its list".to_owned()))
}

impl Reply {
    pub fn records(self, kind: RecordKind) -> Result<Records> {
        Ok(match kind {
            RecordKind::Contact => {
                Records { contacts: listed(self.contacts)?.into_iter().map(Into::into).collect(), ..Records::default() }
            }
            _ => {
                let documents = listed(self.documents)?.into_iter().filter_map(|it| it.read(kind).transpose());
                Records { documents: documents.collect::<Result<_>>()?, ..Records::default() }
            }
        })
    }
}

/// A reference, or else the text of the first line, since an overpayment may not keep the one that it was given.
fn reference(reference: Option<&str>, lines: &[LineItem]) -> String {
    let first_line = || lines.first()?.description.as_deref();
    line(reference.filter(|text| !text.trim().is_empty()).or_else(first_line))
}

impl From<Contact> for ours::Contact {
    fn from(contact: Contact) -> Self {
        let person = |it: &ContactPerson| Person {
            name: line(Some(&[&it.first_name, &it.last_name].map(|it| it.as_deref().unwrap_or_default()).join(" "))),
            email: it.email_address.as_deref().and_then(contact::email),
            gets_invoices: it.include_in_emails,
        };
        let people: Vec<Person> = contact.contact_persons.iter().map(person).collect();
        let copied = || people.iter().filter(|person| person.gets_invoices).find_map(|person| person.email.clone());
        let phones = contact.phones.iter().filter(|it| it.phone_type.as_deref() != Some("FAX")).filter_map(Phone::read);
        let addresses = || {
            let (street, postal): (Vec<&Address>, Vec<&Address>) =
                contact.addresses.iter().partition(|it| it.address_type.as_deref() == Some("STREET"));
            street.into_iter().chain(postal)
        };
        Self {
            name: line(contact.name.as_deref()),
            email: contact.email_address.as_deref().and_then(contact::email).or_else(copied),
            phone: phones.min_by_key(|number| !number.starts_with("04")),
            state: addresses().find_map(|it| State::read(it.region.as_deref()?)),
            postcode: addresses().find_map(|it| contact::postcode(it.postal_code.as_deref()?)),
            is_archived: contact.contact_status.as_deref().is_some_and(|status| status != "ACTIVE"),
            people,
            id: contact.id,
            code: contact.contact_number,
            merged_into: contact.merged_to,
        }
    }
}

impl Phone {
    /// People spread a number over Xero's three boxes in any way.
    fn read(&self) -> Option<String> {
        let [country, area, number] = [&self.phone_country_code, &self.phone_area_code, &self.phone_number]
            .map(|part| part.as_deref().unwrap_or_default().trim());
        let is_australian = matches!(country, "" | "61" | "+61" | "0061");
        let spellings = [format!("{area}{number}"), format!("61{area}{number}"), number.to_owned()];
        spellings.iter().filter(|_| is_australian).find_map(|spelling| contact::phone(spelling))
    }
}

impl Document {
    /// `None` for a draft, a purchase, or a sale in another currency.
    pub fn read(self, kind: RecordKind) -> Result<Option<ours::Document>> {
        let is_sale = self
            .r#type
            .as_deref()
            .is_some_and(|it| ["ACCREC", "RECEIVE", "AR"].iter().any(|start| it.starts_with(start)));
        let is_void = match self.status.as_deref() {
            _ if !is_sale || self.currency_code.as_deref().is_some_and(|code| code != "AUD") => return Ok(None),
            Some("AUTHORISED" | "PAID") => false,
            Some("VOIDED") => true,
            _ => return Ok(None),
        };
        // A missing amount is not zero: that would void the invoice, or call it paid.
        let lacking = || AccountingError::Unavailable(format!("Xero sent a {} without its amounts", kind.noun()));
        let amounts = if is_void { Some(Default::default()) } else { self.total.zip(self.open) };
        let (Amount(total_cents), Amount(open_cents)) = amounts.ok_or_else(lacking)?;
        let credits = [&self.credit_notes, &self.overpayments, &self.prepayments];
        let applied = RecordKind::DOCUMENTS
            .into_iter()
            .zip(credits)
            .flat_map(|(kind, credits)| credits.iter().map(move |it| (None, kind, it.id.clone(), it.applied_amount)));
        let allocated = self.allocations.iter().filter(|it| !it.is_deleted);
        let allocated = allocated.map(|it| (it.id.clone(), RecordKind::Invoice, it.invoice.id.clone(), it.amount));
        let allocation = |(id, kind, document_id, Amount(amount))| ours::Allocation { id, kind, document_id, amount };
        let payment = |it: &Movement| Settlement {
            id: it.id.clone(),
            date: it.date.day(),
            amount: it.amount.0,
            reference: it.reference(),
        };
        let (issued_on, number) =
            (self.date.unwrap_or(self.updated).day(), one_line(self.number.as_deref().unwrap_or_default()));
        Ok(Some(ours::Document {
            kind,
            number: if number.is_empty() { self.id.chars().take(8).collect() } else { number },
            reference: reference(self.reference.as_deref(), &self.line_items),
            issued_on,
            due_date: self.due_date.map_or(issued_on, Instant::day),
            total_cents,
            open_cents,
            payments: self.payments.iter().filter(|it| !is_void && !it.is_deleted()).map(payment).collect(),
            allocations: applied.chain(allocated).filter(|_| !is_void).map(allocation).collect(),
            updated_at: self.updated.0,
            contact_id: self.contact.ok_or_else(lacking)?.id,
            id: self.id,
        }))
    }
}

impl Movement {
    pub fn is_deleted(&self) -> bool {
        matches!(self.status.as_deref(), Some("DELETED" | "VOIDED"))
    }

    pub fn reference(&self) -> String {
        reference(self.reference.as_deref(), &self.line_items)
    }

    /// The document that a customer's payment or refund is on.
    pub fn document(&self) -> Option<(RecordKind, String)> {
        let kind = match self.kind.as_deref()? {
            "ACCRECPAYMENT" => RecordKind::Invoice,
            "ARCREDITPAYMENT" => RecordKind::CreditNote,
            "AROVERPAYMENTPAYMENT" => RecordKind::Overpayment,
            "ARPREPAYMENTPAYMENT" => RecordKind::Prepayment,
            _ => return None,
        };
        Some((kind, self.invoice.as_ref()?.id.clone()))
    }
}

impl Account {
    /// `None` for one that SettleMate cannot post to. A line of a document names its account by code.
    pub fn read(self) -> Option<ChartAccount> {
        let code = self.code.filter(|code| !code.is_empty());
        let class = match self.r#type.as_deref()? {
            "BANK" if self.currency_code.as_deref().is_none_or(|code| code == "AUD") => AccountClass::Bank,
            "EXPENSE" | "OVERHEADS" | "DIRECTCOSTS" if code.is_some() => AccountClass::Expense,
            "REVENUE" | "SALES" | "OTHERINCOME" if code.is_some() => AccountClass::Revenue,
            _ if self.enable_payments_to_account => AccountClass::TakesPayments,
            _ => return None,
        };
        let is_usable = self.status.as_deref() == Some("ACTIVE") && self.system_account.is_none_or(|it| it.is_empty());
        is_usable.then(|| ChartAccount { id: self.id, code, name: line(self.name.as_deref()), class })
    }
}

impl From<Organisation> for ours::Organisation {
    fn from(it: Organisation) -> Self {
        Self {
            name: line(it.name.as_deref()),
            locked_until: it.period_lock_date.into_iter().chain(it.end_of_year_lock_date).map(Instant::day).max(),
            id: it.id,
            currency: it.base_currency,
            is_demo: it.is_demo_company,
        }
    }
}
