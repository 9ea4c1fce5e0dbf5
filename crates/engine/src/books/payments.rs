//! Payments: listing them, recording one that came another way, and reversing one that was a mistake.

use jiff::civil::Date;
use settlemate_domain::books::{Payment, PaymentFilter, PaymentKind, PaymentState, Reversal, ReversalKind};
use settlemate_domain::decision::named_invoices;
use settlemate_domain::id::{CustomerId, PaymentId};
use settlemate_domain::input::Text;
use settlemate_domain::json::Day;
use settlemate_domain::ledger::Event;
use settlemate_domain::page::PageRequest;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Error, input, page, replies};
use settlemate_store::Tx;

use super::{Books, bank};
use crate::attempt::{Access, Attempt};
use crate::idempotency::key_conflict;
use crate::ledger::Origin;
use crate::lookups::{customer_filter, known_customer};
use crate::operation::{Operation, Route};
use crate::{Actor, Result, ledger};

input! {
    /// List every customer's payments, with the last to be made first.
    pub struct ListPayments {
        #[serde(flatten)]
        pub filter: PaymentFilter,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

impl Operation for ListPayments {
    type Area = Books;
    type Output = Payments;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payments");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Payments> {
        let (mut db, Self { mut filter, page }) = (books.store.read().await?, self);
        filter.payer_id = customer_filter(&mut db, filter.payer_id).await?;
        Ok(db.filtered_payments(&filter, &page).await?.into())
    }
}

input! {
    /// List a customer's payments, latest first.
    pub struct ListCustomerPayments {
        pub payer_id: CustomerId,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Payments { payments: Vec<Payment> }
}

impl Operation for ListCustomerPayments {
    type Area = Books;
    type Output = Payments;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payers/{payerId}/payments");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Payments> {
        let mut db = books.store.read().await?;
        let customer_id = known_customer(&mut db, &self.payer_id).await?.id;
        Ok(db.payment_page(&customer_id, &self.page).await?.into())
    }
}

input! {
    /// Record a transfer, cash, a credit note or a write-off.
    pub struct RecordPayment {
        pub payer_id: CustomerId,
        #[schemars(extend("enum" = ["transfer", "cash", "credit", "write_off"]))]
        pub kind: PaymentKind,
        pub amount_cents: Cents,
        /// Today, unless given.
        #[schemars(with = "Option<Day>")]
        pub date: Option<Date>,
        #[serde(default)]
        pub description: Text<300>,
        /// By id or number. Leave out for the oldest.
        #[serde(default)]
        pub invoice_ids: Vec<String>,
        /// Sending the same key again does nothing more.
        pub idempotency_key: Option<String>,
    }
}

impl Operation for RecordPayment {
    type Area = Books;
    type Output = Payment;
    const ACCESS: Access = Access::Bookkeeper("admin_record_payment");
    const ROUTE: Route = Route::Create("/payments");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Payment> {
        let payment = attempt.commit(&books.store, self, record).await?;
        books.collecting.confirm_stops(&payment.customer_id).await?;
        Ok(payment)
    }
}

async fn record(tx: &mut Tx, attempt: &mut Attempt, record: &RecordPayment) -> Result<Payment> {
    attempt.entry.amount_cents = record.amount_cents;
    let customer = attempt.customer(tx, &record.payer_id).await?;
    if let Some(key) = &record.idempotency_key
        && let Some(first) = tx.payment_with_key(key).await?
    {
        let is_same =
            (&first.customer_id, first.kind, first.amount_cents) == (&customer.id, record.kind, record.amount_cents);
        if !is_same {
            return Err(key_conflict());
        }
        attempt.is_a_repeat_of(&first.id);
        return Ok(first);
    }
    let date = record.date.unwrap_or(tx.today());
    if date > tx.today() {
        return Err(Error::invalid_field("date", "cannot be in the future").into());
    }
    let debit = Debit { date, amount: record.amount_cents };
    let mut payment = ledger::paid(tx, &customer.id, record.kind, debit, &record.description);
    payment.entry_key = Some(record.idempotency_key.clone().unwrap_or_else(|| payment.id.to_string()));
    attempt.entry.result_id = Some(payment.id.to_string());
    let open = tx.open_invoices(&customer.id).await?;
    let named = named_invoices(&open, &record.invoice_ids)?.into_iter().filter(|_| !record.invoice_ids.is_empty());
    let payment =
        ledger::receive(tx, &Origin::of(attempt), payment, named.map(|invoice| invoice.id.clone()).collect()).await?;
    ledger::match_again(tx).await?;
    Ok(payment)
}

input! {
    /// Reverse something that was recorded by hand.
    ///
    /// What it paid is owing again. Debits that it stopped stay stopped.
    pub struct ReversePayment {
        pub payment_id: PaymentId,
        pub reason: Text<300>,
    }
}

impl Operation for ReversePayment {
    type Area = Books;
    type Output = Reversal;
    const ACCESS: Access = Access::Bookkeeper("admin_reverse_payment");
    const ROUTE: Route = Route::Post("/payments/{paymentId}/reverse");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Reversal> {
        attempt.commit(&books.store, self, reverse).await
    }
}

async fn reverse(tx: &mut Tx, attempt: &mut Attempt, reverse: &ReversePayment) -> Result<Reversal> {
    let found = tx.payment(&reverse.payment_id).await?;
    let payment = attempt.authorise_for(tx, "payment", found, |payment| &payment.customer_id).await?;
    attempt.entry.amount_cents = payment.amount_cents;
    if payment.entry_key.is_none() {
        return Err(Error::conflict("Only something that was recorded by hand can be reversed.").into());
    }
    let earlier = tx.reversals_of(&[&payment.id]).await?;
    if let Some(first) = earlier.into_iter().find(|earlier| earlier.kind == ReversalKind::Correction) {
        attempt.is_a_repeat_of(&first.id);
        return Ok(first);
    }
    if payment.state != PaymentState::Settled || payment.received_cents <= payment.refunded_cents {
        return Err(Error::conflict("Nothing is left of that entry to reverse.").into());
    }
    let reversal = ledger::new_reversal(
        tx,
        &payment,
        ReversalKind::Correction,
        payment.received_cents - payment.refunded_cents,
        &reverse.reason,
    );
    let reversal = Reversal { reopens: true, ..reversal };
    tx.add_reversal(&reversal).await?;
    let event =
        Event::Reversed { payment_id: payment.id.clone(), reason: reverse.reason.to_string(), is_still_paid: false };
    ledger::post(tx, &Origin::of(attempt), &payment.customer_id, event).await?;
    bank::reopen_line_behind(tx, &payment.id).await?;
    attempt.entry.result_id = Some(reversal.id.to_string());
    Ok(reversal)
}

input! {
    /// List a payment's refunds and reversals.
    pub struct ListReversals {
        pub payment_id: PaymentId,
    }
}

replies! {
    pub struct Reversals { reversals: Vec<Reversal> }
}

impl Operation for ListReversals {
    type Area = Books;
    type Output = Reversals;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/payments/{paymentId}/reversals");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Reversals> {
        let payment = books.payment(&attempt.actor, &self.payment_id).await?;
        Ok(Reversals { reversals: books.reversals(&attempt.actor, &[payment]).await? })
    }
}

impl Books {
    /// The corrections and refunds of these payments.
    pub async fn reversals(&self, actor: &Actor, payments: &[Payment]) -> Result<Vec<Reversal>> {
        let ids: Vec<&PaymentId> = payments.iter().map(|payment| &payment.id).collect();
        Ok(actor.read(&self.store).await?.0.reversals_of(&ids).await?)
    }
}
