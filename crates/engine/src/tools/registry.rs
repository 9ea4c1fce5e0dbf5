//! What each tool is called, what it takes, and how it is described to a model.

use settlemate_domain::Tool;
use settlemate_domain::call::Flag;
use settlemate_domain::chase::Channel;
use settlemate_domain::fields::{Field, Kind, optional, required};
use settlemate_domain::page::{CURSOR, LIMIT};
use settlemate_domain::schedule::{FEWEST_INSTALMENTS, Frequency, MOST_INSTALMENTS};

#[derive(Clone, Copy, Debug)]
pub struct ToolSpec {
    pub title: &'static str,
    pub description: &'static str,
    pub fields: &'static [Field],
    pub is_read_only: bool,
}

const PAYER: Field = required("payerId", Kind::Id).about("The customer's id, from list_overdue or find_payer.");
const AMOUNT: Field = required("amountCents", Kind::Cents).about("Australian cents: 15050 is $150.50.");
const DESCRIPTION: Field = required("description", Kind::Text(500)).about("What it is for. The customer can see this.");
const SOURCE: Field = optional("sourceId", Kind::Id).about("The bank account to debit. Leave out for the newest.");
const INVOICES: Field =
    optional("invoiceIds", Kind::Ids).about("The invoices to pay, by id or number. Leave out to pay the oldest first.");
const AGREED: Field = optional("agreedBy", Kind::Text(200)).about(
    "Who at the customer agreed to this, and how. It is needed only to take the place of a debit that is already set, \
     and never on a call with them.",
);
const KEY: Field = optional("idempotencyKey", Kind::Id).about(
    "Any text unique to this payment. Send the same one when you retry, and a new one only when the customer has \
     agreed to another payment.",
);

const CREATE_PAYER: &[Field] = &[
    required("firstName", Kind::Text(100)).about("First name, or the business's name."),
    optional("lastName", Kind::Text(99)).about("Last name."),
    required("emailAddress", Kind::Email).about("E-mail address."),
    optional("mobileNumber", Kind::Phone).about("Australian phone number."),
];
const ADD_BANK_ACCOUNT: &[Field] = &[
    PAYER,
    required("accountName", Kind::AccountName).about("The name on the account."),
    required("bsb", Kind::Bsb).about("Six digits, like 062-000."),
    required("accountNumber", Kind::AccountNumber).about("Three to nine digits, with any leading zeros."),
];
const CREATE_INVOICE: &[Field] = &[
    PAYER,
    AMOUNT,
    required("dueDate", Kind::Date).about("YYYY-MM-DD, today or later. The account is debited on this day."),
    DESCRIPTION,
    SOURCE,
    KEY,
];
const CHARGE_NOW: &[Field] = &[PAYER, AMOUNT, DESCRIPTION, SOURCE, INVOICES, AGREED, KEY];
const CREATE_PLAN: &[Field] = &[
    PAYER,
    required("totalAmountCents", Kind::Cents).about("The whole plan, in Australian cents, not one instalment."),
    required("instalments", Kind::Whole(FEWEST_INSTALMENTS, MOST_INSTALMENTS)).about("How many debits."),
    required("frequency", Kind::OneOf(Frequency::WORDS)).about("How often."),
    required("startDate", Kind::Date).about("The first debit, YYYY-MM-DD, from today to 60 days ahead."),
    DESCRIPTION,
    SOURCE,
    INVOICES,
    AGREED,
    KEY,
];
const CANCEL_PLAN: &[Field] = &[required("subscriptionId", Kind::Id).about("The plan's subscriptionId or planId.")];
const CHECK_PAYMENT: &[Field] = &[required("paymentId", Kind::Id).about("The id of a payment or an instalment.")];
const LIST_OVERDUE: &[Field] =
    &[PAYER.made_optional().about("One customer's id. Leave out for every customer that you may see."), LIMIT, CURSOR];
const FIND_PAYER: &[Field] = &[
    required("query", Kind::Id).about("Part of a name, e-mail address or phone number, or a whole invoice number."),
    LIMIT,
    CURSOR,
];
const EXPLAIN_INVOICE: &[Field] = &[
    required("invoiceId", Kind::Id).about("The invoice's id or number."),
    PAYER.made_optional().about("The customer's id. It is needed only if two customers' invoices share a number."),
];
const SCHEDULE_PAYMENT: &[Field] = &[
    PAYER,
    AMOUNT,
    required("date", Kind::Date).about("The day of the debit, YYYY-MM-DD, from today to 60 days ahead."),
    DESCRIPTION,
    SOURCE,
    INVOICES,
    AGREED,
    KEY,
];
const RECORD_PROMISE: &[Field] = &[
    PAYER,
    AMOUNT.made_optional().about("Australian cents. Leave out for all that is overdue."),
    required("date", Kind::Date).about("The day that they will pay by, YYYY-MM-DD, from today to 60 days ahead."),
];
const FLAG_ACCOUNT: &[Field] = &[
    PAYER,
    required("reason", Kind::OneOf(Flag::WORDS)).about("What the customer said."),
    optional("note", Kind::Note(300)).about("Anything that the business should know, in a sentence."),
];
const VERIFY_IDENTITY: &[Field] = &[
    PAYER,
    optional("postcode", Kind::Answer).about("The postcode that they gave, as four digits."),
    optional("emailAddress", Kind::Answer).about("The e-mail address that they gave."),
    optional("invoiceNumber", Kind::Answer).about("The invoice number that they gave, with its letters."),
    optional("code", Kind::Answer)
        .about("The six digits that they were sent, after a payment was declined with code_needed."),
];
const SEND_PAYMENT_LINK: &[Field] =
    &[PAYER, optional("channel", Kind::OneOf(Channel::WRITTEN)).about("Leave out unless the customer has chosen.")];

pub fn spec(tool: Tool) -> ToolSpec {
    let (title, fields, description): (&str, &[Field], &str) = match tool {
        Tool::CreatePayer => (
            "Add a customer",
            CREATE_PAYER,
            "Adds a new customer and returns their payerId. Customers who owe money already exist: find them with \
             find_payer instead.",
        ),
        Tool::AddBankAccount => (
            "Add a bank account",
            ADD_BANK_ACCOUNT,
            "Saves a customer's bank account for direct debits of their invoices. Use it only after they have agreed to \
             that. If the reply has awaitsConfirmation, they are e-mailed a link and must confirm it first. It moves no money.",
        ),
        Tool::CreateInvoice => (
            "Bill new work",
            CREATE_INVOICE,
            "Creates a new debt and schedules a debit for it on the due date. Never use it for money that is already \
             owed: that would bill the customer twice. Use charge_now or create_payment_plan for that.",
        ),
        Tool::ChargeNow => (
            "Take a payment",
            CHARGE_NOW,
            "Debits a customer today for all or part of what they already owe. Confirm the amount with them first, \
             and read them the summary after. If the status is unknown, do not charge again: check it later with \
             check_payment_status.",
        ),
        Tool::CreatePaymentPlan => (
            "Set up a payment plan",
            CREATE_PLAN,
            "Spreads what a customer already owes over 2 to 6 direct debits. The total should be what is overdue, \
             all that they owe, or that of the invoices you name. Confirm it with them first, and read them the summary after.",
        ),
        Tool::CancelPaymentPlan => (
            "Cancel a payment plan",
            CANCEL_PLAN,
            "Stops a plan's remaining debits. Those already with the bank stand, and the rest is owing again.",
        ),
        Tool::CheckPaymentStatus => (
            "Check a payment",
            CHECK_PAYMENT,
            "Says where a payment is: held, unknown, scheduled, processing, approved, settled, dishonoured or \
             cancelled. Only approved and settled mean that the customer has paid.",
        ),
        Tool::ListOverdue => (
            "List overdue invoices",
            LIST_OVERDUE,
            "Lists invoices that are past due and that nothing is collecting yet, oldest first. The count and total \
             cover every page. Collect no more than an invoice's collectableCents.",
        ),
        Tool::GetAgentLimits => (
            "Check your limits",
            &[],
            "Shows your limits, what is left of them today, your tools, and today's date for the business.",
        ),
        Tool::FindPayer => (
            "Find a customer",
            FIND_PAYER,
            "Finds customers, with what each has overdue. If more than one matches, ask which is meant before you act.",
        ),
        Tool::ExplainInvoice => (
            "Explain an invoice",
            EXPLAIN_INVOICE,
            "Says whether an invoice is unpaid, underpaid, overpaid or reconciled, which payments went towards it, and \
             what is still owed or held. Use it when someone asks why they owe what they do. It changes nothing.",
        ),
        Tool::SchedulePayment => (
            "Schedule a payment",
            SCHEDULE_PAYMENT,
            "Debits a customer on a day that they choose, for all or part of what they already owe: \"take it on \
             Friday\". Confirm the amount and the day with them first.",
        ),
        Tool::RecordPromiseToPay => (
            "Record a promise to pay",
            RECORD_PROMISE,
            "Notes that a customer will pay another way, such as by bank transfer, by a given day. It debits nothing.",
        ),
        Tool::FlagAccount => (
            "Put an account on hold",
            FLAG_ACCOUNT,
            "Use it at once when someone disputes the debt, is in hardship, has already paid, is not the customer, has \
             a representative, or asks not to be called. It stops the chasing and tells the business. It needs no \
             identity check.",
        ),
        Tool::SendPaymentLink => (
            "Send a payment link",
            SEND_PAYMENT_LINK,
            "Sends the customer a link to their own page, where they can pay by card or set up a plan. Use it instead \
             of taking card or bank numbers. It goes only to the e-mail address or mobile that is on file.",
        ),
        Tool::VerifyIdentity => (
            "Check who is on the call",
            VERIFY_IDENTITY,
            "Checks one thing that the person on the call tells you against the business's records. Once it passes, \
             the reply gives what they owe. Never guess, suggest or complete an answer: they get three tries in all.",
        ),
    };
    let is_read_only = matches!(
        tool,
        Tool::CheckPaymentStatus | Tool::ListOverdue | Tool::GetAgentLimits | Tool::FindPayer | Tool::ExplainInvoice
    );
    ToolSpec { title, description, fields, is_read_only }
}
