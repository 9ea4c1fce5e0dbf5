//! A payment as Pinch writes it. What every new payment has is typed and borrowed, because benchmarks make thousands
//! a second.

use jiff::civil::Date;
use serde::Serialize;
use serde_json::{Value, json};
use settlemate_domain::Cents;

use super::dates;
use super::payer::{PayerView, SourceView};
use crate::books::Books;
use crate::model::pinch::{Attempt, Dishonour, Payment, Settlement};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PaymentView<'a> {
    id: &'a str,
    attempt_id: &'a str,
    amount: Cents,
    currency: &'a str,
    description: &'a str,
    metadata: Option<&'a str>,
    total_fee: Cents,
    is_surcharged: bool,
    source_type: &'a str,
    transaction_date: Option<String>,
    status: &'a str,
    dishonour_type: Option<&'a str>,
    estimated_transfer_date: Option<String>,
    actual_transfer_date: Option<Date>,
    payer: Option<PayerView<'a>>,
    subscription: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attempts: Option<Vec<AttemptView<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dishonour: Option<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AttemptView<'a> {
    id: &'a str,
    amount: Cents,
    transaction_date: Option<String>,
    status: &'a str,
    source: Option<SourceView<'a>>,
    dishonour: Option<Value>,
    settlement: Option<Value>,
    fees: Fees,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fees {
    transaction_fee: Cents,
    total_fee: Cents,
}

impl<'a> PaymentView<'a> {
    pub fn detailed(books: &'a Books, payment: &'a Payment) -> Self {
        let attempts = Some(payment.attempts().map(|attempt| AttemptView::of(books, payment, attempt)).collect());
        Self { attempts, ..Self::common(books, payment, |day| day.to_string()) }
    }

    /// Paged lists have no attempts, and spell the estimate differently.
    pub fn listed(books: &'a Books, payment: &'a Payment) -> Self {
        Self::common(books, payment, dates::zoneless_day)
    }

    /// As it appears in a run's event.
    pub fn in_run(books: &'a Books, payment: &'a Payment) -> Self {
        Self { dishonour: dishonour(payment, &payment.attempt), ..Self::listed(books, payment) }
    }

    fn common(books: &'a Books, payment: &'a Payment, spell_estimate: fn(Date) -> String) -> Self {
        let attempt = &payment.attempt;
        let subscription = payment.subscription_id.as_ref().and_then(|id| {
            let plan = books.plans.get(&books.subscriptions.get(id)?.plan_id)?;
            Some(json!({"id": id, "planId": plan.id, "planName": plan.name}))
        });
        Self {
            id: &payment.id,
            attempt_id: &attempt.id,
            amount: payment.amount,
            currency: "AUD",
            description: &payment.description,
            metadata: payment.metadata.as_deref(),
            total_fee: payment.fee(),
            is_surcharged: false,
            source_type: if payment.is_card { "credit-card" } else { "bank-account" },
            transaction_date: transaction_date(books, payment, payment.date),
            status: attempt.status.name(&books.settings),
            dishonour_type: attempt.dishonour.as_ref().map(|dishonour| dishonour.code.as_str()),
            estimated_transfer_date: payment.payout_day(attempt).map(spell_estimate),
            actual_transfer_date: attempt.settlement.as_ref().map(|settlement| settlement.date),
            payer: books.payers.get(&payment.payer_id).map(PayerView::of),
            subscription,
            attempts: None,
            dishonour: None,
        }
    }
}

impl<'a> AttemptView<'a> {
    fn of(books: &'a Books, payment: &'a Payment, attempt: &'a Attempt) -> Self {
        let payer = books.payers.get(&payment.payer_id);
        let source = payer.and_then(|payer| payer.sources.iter().find(|source| source.id == payment.source_id));
        Self {
            id: &attempt.id,
            amount: payment.amount,
            transaction_date: transaction_date(books, payment, attempt.date),
            status: attempt.status.name(&books.settings),
            source: if payment.is_card {
                Some(SourceView::card(&payment.source_id))
            } else {
                source.map(SourceView::of)
            },
            dishonour: dishonour(payment, attempt),
            settlement: settlement(payment, attempt),
            fees: Fees { transaction_fee: payment.fee(), total_fee: payment.fee() },
        }
    }
}

fn dishonour(payment: &Payment, attempt: &Attempt) -> Option<Value> {
    let Dishonour { code, at, transfer_id } = attempt.dishonour.as_ref()?;
    Some(json!({"type": code, "date": dates::instant(*at), "fees": payment.dishonour_fee(), "transferId": transfer_id}))
}

fn settlement(payment: &Payment, attempt: &Attempt) -> Option<Value> {
    let Settlement { date, transfer_id } = attempt.settlement.as_ref()?;
    Some(json!({"date": dates::zoneless_day(*date), "fees": payment.fee(), "transferId": transfer_id}))
}

fn transaction_date(books: &Books, payment: &Payment, day: Date) -> Option<String> {
    payment.taken_at.filter(|_| day == payment.date).map(dates::instant).or_else(|| dates::midnight(books, day))
}
