//! `/plans` of fixed payments, and the `/subscriptions` that turn them into debits.

use axum::Router;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::routing::{get, post};
use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;
use serde::de::IgnoredAny;
use settlemate_domain::Cents;

use super::error::{ApiError, Shape, ensure, non_blank, not_simulated, required};
use super::handler::{JsonBody, Reply, atomic, empty, ok, saved};
use super::paging::ListQuery;
use super::views::{self, PaymentView};
use crate::books::Books;
use crate::model::new_id;
use crate::model::pinch::{FixedPayment, Interval, Payment, Plan, Subscription};
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/plans", post(atomic(create_plan)).get(atomic(list_plans)))
        .route("/test/plans/{id}", get(atomic(fetch_plan)))
        .route("/test/subscriptions", post(atomic(subscribe)).get(atomic(list_subscriptions)))
        .route("/test/subscriptions/payer/{id}", get(atomic(of_payer)))
        .route("/test/subscriptions/{id}", get(atomic(fetch_subscription)).delete(atomic(cancel)))
        .route("/test/payments/subscription/{id}", get(atomic(instalments)))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PlanRequest {
    id: Option<String>,
    name: Option<String>,
    fixed_payments: Option<Vec<FixedPayment>>,
    recurring_payment: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SubscriptionRequest {
    plan_id: Option<String>,
    payer_id: Option<String>,
    source_id: Option<String>,
    start_date: Option<Date>,
    surcharge: Option<Vec<IgnoredAny>>,
}

fn create_plan(books: &mut Books, JsonBody(request): JsonBody<PlanRequest>) -> Reply {
    let plan = new_plan(request).map_err(|error| error.in_shape(Shape::Plan))?;
    books.plans.put(plan.id.clone(), plan.clone());
    saved(true, views::plan(&plan))
}

fn new_plan(request: PlanRequest) -> Result<Plan, ApiError> {
    not_simulated(non_blank(request.id).is_some(), "Id")?;
    not_simulated(request.recurring_payment.is_some(), "RecurringPayment")?;
    let fixed_payments = request.fixed_payments.unwrap_or_default();
    ensure(!fixed_payments.is_empty(), "FixedPayments", "A plan needs at least one payment.")?;
    for fixed in &fixed_payments {
        ensure(fixed.amount_in_cents > Some(0), "AmountInCents", "'AmountInCents' must be greater than 0.")?;
        let is_in_range = (0..=9999).contains(&fixed.scheduled_date_offset);
        ensure(is_in_range, "ScheduledDateOffset", "The offset must be between 0 and 9,999.")?;
    }
    Ok(Plan { id: new_id("pln"), name: required("Name", request.name)?, fixed_payments })
}

fn list_plans(books: &mut Books, Query(query): Query<ListQuery>) -> Reply {
    ok(query.page(books.plans.iter(), views::plan))
}

fn fetch_plan(books: &mut Books, Path(id): Path<String>) -> Reply {
    ok(views::plan(find_plan(books, &id)?))
}

/// There is no nonce: the same request twice makes two subscriptions.
fn subscribe(books: &mut Books, JsonBody(request): JsonBody<SubscriptionRequest>) -> Reply {
    not_simulated(request.surcharge.is_some_and(|kinds| !kinds.is_empty()), "Surcharge")?;
    let id = new_id("sub");
    let plan_id = required("PlanId", request.plan_id)?;
    let payer_id = required("PayerId", request.payer_id)?;
    let source_id = books.choose_source(&payer_id, request.source_id)?;
    let start_date = request.start_date.unwrap_or_else(|| books.today());
    let mut instalments = Vec::new();
    for fixed in &find_plan(books, &plan_id)?.fixed_payments {
        let amount = Cents(fixed.amount_in_cents.unwrap_or_default().into());
        let description = fixed.description.clone().unwrap_or_default();
        let date = due_date(fixed, start_date)?;
        let payment = Payment::new(payer_id.clone(), source_id.clone(), amount, description, date);
        books.check_payment(&payment)?;
        instalments.push(Payment { subscription_id: Some(id.clone()), ..payment });
    }
    let payment_ids = instalments.iter().map(|payment| payment.id.clone()).collect();
    let subscription = Subscription { id, plan_id, payer_id, start_date, payment_ids, is_cancelled: false };
    let row = books.subscriptions.put(subscription.id.clone(), subscription.clone());
    books.index.subscriptions_by_payer.add(&subscription.payer_id, row);
    books.raise_event("subscription-created", vec![subscription.id.clone()]);
    for payment in instalments {
        books.schedule_payment(payment);
    }
    saved(true, views::subscription(books, &subscription))
}

fn due_date(fixed: &FixedPayment, start: Date) -> Result<Date, ApiError> {
    let offset = match fixed.scheduled_date_interval {
        Interval::Days => fixed.scheduled_date_offset.days(),
        Interval::Months => fixed.scheduled_date_offset.months(),
        Interval::Years => fixed.scheduled_date_offset.years(),
    };
    start.checked_add(offset).map_err(|_| ApiError::new("StartDate", "A payment falls too far ahead."))
}

fn list_subscriptions(books: &mut Books, Query(query): Query<ListQuery>) -> Reply {
    ok(query.page(books.subscriptions.iter(), |subscription| views::subscription(books, subscription)))
}

fn of_payer(books: &mut Books, (Path(id), Query(query)): (Path<String>, Query<ListQuery>)) -> Reply {
    books.payer(&id)?;
    let subscriptions = books.subscriptions.select(books.index.subscriptions_by_payer.get(&id));
    ok(query.page(subscriptions, |subscription| views::subscription(books, subscription)))
}

fn fetch_subscription(books: &mut Books, Path(id): Path<String>) -> Reply {
    ok(views::subscription(books, find_subscription(books, &id)?))
}

fn instalments(books: &mut Books, (Path(id), Query(query)): (Path<String>, Query<ListQuery>)) -> Reply {
    let instalments = books.instalments(find_subscription(books, &id)?).filter(|payment| books.is_visible(payment));
    ok(query.page(instalments, |payment| PaymentView::listed(books, payment)))
}

fn cancel(books: &mut Books, Path(id): Path<String>) -> Reply {
    let subscription = find_subscription(books, &id).map_err(|error| error.in_shape(Shape::Deletion))?;
    if books.subscription_status(subscription) == "complete" {
        return Err(ApiError::new("", "A complete subscription cannot be cancelled.").in_shape(Shape::Deletion));
    }
    books.cancel_subscription(&id);
    empty(StatusCode::OK)
}

fn find_plan<'a>(books: &'a Books, id: &str) -> Result<&'a Plan, ApiError> {
    books.plans.get(id).ok_or_else(|| ApiError::not_found("a plan", id))
}

fn find_subscription<'a>(books: &'a Books, id: &str) -> Result<&'a Subscription, ApiError> {
    books.subscriptions.get(id).ok_or_else(|| ApiError::not_found("a subscription", id))
}
