//! The four tools that debit, each of which builds an [`Instruction`], and the tool that checks on a payment.

use jiff::civil::Date;
use settlemate_domain::decision::{DebitRequest, DebitRequestKind};
use settlemate_domain::id::{CustomerId, PaymentId};
use settlemate_domain::input::Text;
use settlemate_domain::json::Day;
use settlemate_domain::schedule::{Debit, FEWEST_INSTALMENTS, Frequency, MOST_INSTALMENTS, instalments};
use settlemate_domain::{Cents, Tool, input};
use settlemate_store::Tx;

use super::Collecting;
use super::money::{Instruction, MoneyTool, Override};
use super::receipt::{Arranged, PaymentView, PlanView};
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::operation::{Hints, Operation};

input! {
    #[derive(Default)]
    pub struct DebitDetails {
        /// The customer's id, from list_overdue or find_payer.
        pub payer_id: CustomerId,
        /// What it is for. The customer can see this.
        pub description: Text<500>,
        /// The bank account to debit. Leave out for the newest.
        pub source_id: Option<String>,
        /// Any text unique to this payment. Send the same one when you retry, and a new one only when the customer has
        /// agreed to another payment.
        pub idempotency_key: Option<String>,
    }
}

input! {
    #[derive(Default)]
    pub struct Debts {
        /// The invoices to pay, by id or number. Leave out to pay the oldest first.
        #[serde(default)]
        pub invoice_ids: Vec<String>,
        /// Who at the customer agreed to this, and how. It is needed only to take the place of a debit that is already
        /// set, and never on a call with them.
        pub agreed_by: Option<Text<200>>,
    }
}

impl DebitDetails {
    fn instruction(&self, kind: DebitRequestKind, debits: Vec<Debit>, debts: &Debts) -> Instruction<'_> {
        Instruction {
            payer_id: &self.payer_id,
            description: &self.description,
            idempotency_key: self.idempotency_key.as_deref(),
            frequency: None,
            is_agreed: debts.agreed_by.is_some(),
            requested: DebitRequest {
                kind,
                debits,
                invoice_ids: debts.invoice_ids.clone(),
                source_id: self.source_id.clone(),
            },
        }
    }
}

input! {
    /// # Take a payment
    /// Debits a customer today for all or part of what they already owe. Confirm the amount with them first, and read
    /// them the summary after. If the status is unknown, do not charge again: check it later with check_payment_status.
    pub struct ChargeNow {
        pub amount_cents: Cents,
        #[serde(flatten)]
        pub details: DebitDetails,
        #[serde(flatten)]
        pub debts: Debts,
    }
}

impl Operation for ChargeNow {
    type Area = Collecting;
    type Output = Arranged<PaymentView>;
    const ACCESS: Access = Access::Tool(Tool::ChargeNow);

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Arranged<PaymentView>> {
        Ok(collecting.collect(attempt, self, Override::None).await?.of_debit())
    }
}

impl MoneyTool for ChargeNow {
    fn instruction(&self, today: Date) -> Result<Instruction<'_>> {
        Ok(self.details.instruction(
            DebitRequestKind::Charge,
            vec![Debit { date: today, amount: self.amount_cents }],
            &self.debts,
        ))
    }
}

input! {
    /// # Schedule a payment
    /// Debits a customer on a day that they choose, for all or part of what they already owe: "take it on Friday".
    /// Confirm the amount and the day with them first.
    pub struct SchedulePayment {
        pub amount_cents: Cents,
        /// The day of the debit, YYYY-MM-DD, from today to 60 days ahead.
        #[schemars(with = "Day")]
        pub date: Date,
        #[serde(flatten)]
        pub details: DebitDetails,
        #[serde(flatten)]
        pub debts: Debts,
    }
}

impl Operation for SchedulePayment {
    type Area = Collecting;
    type Output = Arranged<PaymentView>;
    const ACCESS: Access = Access::Tool(Tool::SchedulePayment);

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Arranged<PaymentView>> {
        Ok(collecting.collect(attempt, self, Override::None).await?.of_debit())
    }
}

impl MoneyTool for SchedulePayment {
    fn instruction(&self, _: Date) -> Result<Instruction<'_>> {
        let debit = Debit { date: self.date, amount: self.amount_cents };
        Ok(self.details.instruction(DebitRequestKind::Scheduled, vec![debit], &self.debts))
    }
}

input! {
    /// # Bill new work
    /// Creates a new debt and schedules a debit for it on the due date. Never use it for money that is already owed:
    /// that would bill the customer twice. Use charge_now or create_payment_plan for that.
    pub struct CreateInvoice {
        pub amount_cents: Cents,
        /// YYYY-MM-DD, today or later. The account is debited on this day.
        #[schemars(with = "Day")]
        pub due_date: Date,
        #[serde(flatten)]
        pub details: DebitDetails,
    }
}

impl Operation for CreateInvoice {
    type Area = Collecting;
    type Output = Arranged<PaymentView>;
    const ACCESS: Access = Access::Tool(Tool::CreateInvoice);

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Arranged<PaymentView>> {
        Ok(collecting.collect(attempt, self, Override::None).await?.of_debit())
    }
}

impl MoneyTool for CreateInvoice {
    fn instruction(&self, _: Date) -> Result<Instruction<'_>> {
        let debit = Debit { date: self.due_date, amount: self.amount_cents };
        Ok(self.details.instruction(DebitRequestKind::NewInvoice, vec![debit], &Debts::default()))
    }
}

input! {
    /// # Set up a payment plan
    /// Spreads what a customer already owes over 2 to 6 direct debits. The total should be what is overdue, all that
    /// they owe, or that of the invoices you name. Confirm it with them first, and read them the summary after.
    pub struct CreatePaymentPlan {
        /// The whole plan, in Australian cents, not one instalment.
        pub total_amount_cents: Cents,
        /// How many debits.
        #[schemars(range(min = FEWEST_INSTALMENTS, max = MOST_INSTALMENTS))]
        pub instalments: i64,
        /// How often.
        pub frequency: Frequency,
        /// The first debit, YYYY-MM-DD, from today to 60 days ahead.
        #[schemars(with = "Day")]
        pub start_date: Date,
        #[serde(flatten)]
        pub details: DebitDetails,
        #[serde(flatten)]
        pub debts: Debts,
    }
}

impl Operation for CreatePaymentPlan {
    type Area = Collecting;
    type Output = Arranged<PlanView>;
    const ACCESS: Access = Access::Tool(Tool::CreatePaymentPlan);

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Arranged<PlanView>> {
        collecting.collect(attempt, self, Override::None).await?.of_plan()
    }
}

impl MoneyTool for CreatePaymentPlan {
    fn instruction(&self, _: Date) -> Result<Instruction<'_>> {
        let debits = instalments(self.total_amount_cents, self.instalments, self.frequency, self.start_date)?;
        Ok(Instruction {
            frequency: Some(self.frequency),
            ..self.details.instruction(DebitRequestKind::Plan, debits, &self.debts)
        })
    }
}

input! {
    /// # Check a payment
    /// Says where a payment is: held, unknown, scheduled, processing, approved, settled, dishonoured or cancelled. Only
    /// approved and settled mean that the customer has paid.
    pub struct CheckPaymentStatus {
        /// The id of a payment or an instalment.
        pub payment_id: PaymentId,
    }
}

impl Operation for CheckPaymentStatus {
    type Area = Collecting;
    type Output = PaymentView;
    const ACCESS: Access = Access::Tool(Tool::CheckPaymentStatus);
    const HINTS: Hints = Hints::READS;

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<PaymentView> {
        let find = async |tx: &mut Tx, attempt: &mut Attempt, check: &Self| {
            let found = tx.payment(&check.payment_id).await?;
            let payment = attempt.authorise_for(tx, "payment", found, |payment| &payment.customer_id).await?;
            attempt.entry.result_id = Some(payment.id.to_string());
            Ok(payment)
        };
        Ok(PaymentView::of(&attempt.commit(&collecting.store, self, find).await?))
    }
}
