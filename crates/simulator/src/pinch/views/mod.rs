//! Records as Pinch writes them, in replies and in events.

pub mod dates;
mod payer;
mod payment;
mod transfer;

use serde_json::{Value, json};

pub use self::payer::{PayerView, SourceView};
pub use self::payment::PaymentView;
pub use self::transfer::{listed_transfer, transfer, transfer_item};
use crate::books::Books;
use crate::model::pinch::{Event, Payment, Plan, Refund, Subscription};

pub fn plan(plan: &Plan) -> Value {
    json!({"id": plan.id, "name": plan.name, "fixedPayments": plan.fixed_payments, "recurringPayment": null})
}

/// Like Pinch's, it does not give the ids of its payments.
pub fn subscription(books: &Books, subscription: &Subscription) -> Value {
    let fixed_payment = |payment: &Payment| {
        let date = dates::midnight(books, payment.date);
        json!({"amount": payment.amount, "description": payment.description, "transactionDate": date})
    };
    json!({
        "id": subscription.id,
        "payer": books.payers.get(&subscription.payer_id).map(PayerView::of),
        "planId": subscription.plan_id,
        "planName": books.plans.get(&subscription.plan_id).map(|plan| &plan.name),
        "status": books.subscription_status(subscription),
        "startDate": dates::midnight(books, subscription.start_date),
        "fixedPayments": books.instalments(subscription).map(fixed_payment).collect::<Value>(),
        "recurringPayment": null,
    })
}

pub fn refund(refund: &Refund, names_payment: bool) -> Value {
    json!({
        "id": refund.id,
        "amount": refund.amount,
        "currency": "AUD",
        "refundFeeCharged": 0,
        "requestedDate": dates::instant(refund.requested_at),
        "reasonForRefund": refund.reason,
        "status": refund.status,
        "paymentId": names_payment.then_some(&refund.payment_id),
        "transferId": refund.transfer_id,
        "nonce": refund.nonce,
    })
}

pub fn event_summary(event: &Event) -> Value {
    json!({"id": event.id, "type": event.kind, "eventDate": dates::zoneless_utc(event.at), "metadata": {}})
}

/// The event, with its records as they are now.
pub fn event(books: &Books, event: &Event) -> Value {
    let mut view = event_summary(event);
    if let Some(fields) = view.as_object_mut() {
        fields.insert("data".into(), event_data(books, event));
    }
    view
}

fn event_data(books: &Books, event: &Event) -> Value {
    let id = event.subject_ids.first().map_or("", String::as_str);
    match event.kind.split('-').next().unwrap_or_default() {
        "payer" => json!({"payer": books.payers.get(id).map(PayerView::of)}),
        "payment" | "realtime" => json!({"payment": books.payments.get(id).map(|it| PaymentView::detailed(books, it))}),
        "subscription" => json!({"subscription": books.subscriptions.get(id).map(|it| subscription(books, it))}),
        "transfer" => json!({"transfer": books.transfers.get(id).map(transfer)}),
        // Pinch does not document these, so the shapes are guesses.
        "refund" if id.starts_with("ref_") => json!({"refund": books.refunds.get(id).map(|it| refund(it, true))}),
        noun @ ("dispute" | "refund") => {
            json!({noun: {"paymentId": id, "amount": books.payments.get(id).map(|payment| payment.amount)}})
        }
        _ => {
            let payments = event.subject_ids.iter().filter_map(|id| books.payments.get(id));
            json!({"payments": payments.map(|payment| PaymentView::in_run(books, payment)).collect::<Vec<_>>()})
        }
    }
}
