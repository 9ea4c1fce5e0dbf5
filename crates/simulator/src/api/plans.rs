//! `/plans` and `/subscriptions`

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use serde_json::{Value, json};

use super::paging::Listing;
use super::payers::PayerView;
use super::{Input, Sim, dates, empty, ok, saved};
use crate::Simulator;
use crate::books::{Books, Payment, Plan, PlanRequest, Subscription, SubscriptionRequest};
use crate::refusal::Shape;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/plans", post(create_plan).get(list_plans))
        .route("/test/plans/{id}", get(fetch_plan))
        .route("/test/subscriptions", post(subscribe).get(list_subscriptions))
        .route("/test/subscriptions/payer/{id}", get(of_payer))
        .route("/test/subscriptions/{id}", get(fetch_subscription).delete(cancel))
}

async fn create_plan(State(simulator): Sim, Input(request): Input<PlanRequest>) -> Response {
    simulator
        .answer(|books| {
            let plan = books.create_plan(request).map_err(|refusal| refusal.shaped(Shape::Plan))?;
            saved(true, plan_view(&plan))
        })
        .await
}

async fn list_plans(State(simulator): Sim, Query(listing): Query<Listing>) -> Response {
    simulator.answer(|books| ok(listing.page(books.plans.iter(), plan_view))).await
}

async fn fetch_plan(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.answer(|books| ok(plan_view(books.plan(&id)?))).await
}

async fn subscribe(State(simulator): Sim, Input(request): Input<SubscriptionRequest>) -> Response {
    simulator
        .answer(|books| {
            let subscription = books.create_subscription(request)?;
            saved(true, subscription_view(books, &subscription))
        })
        .await
}

async fn list_subscriptions(State(simulator): Sim, Query(listing): Query<Listing>) -> Response {
    simulator.answer(|books| ok(listing.page(books.subscriptions.iter(), |it| subscription_view(books, it)))).await
}

async fn of_payer(State(simulator): Sim, Path(id): Path<String>, Query(listing): Query<Listing>) -> Response {
    simulator
        .answer(|books| {
            books.payer(&id)?;
            ok(listing.page(books.payer_subscriptions(&id), |it| subscription_view(books, it)))
        })
        .await
}

async fn fetch_subscription(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.answer(|books| ok(subscription_view(books, books.subscription(&id)?))).await
}

async fn cancel(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator
        .answer(|books| {
            books.delete_subscription(&id).map_err(|refusal| refusal.shaped(Shape::Deletion))?;
            empty(StatusCode::OK)
        })
        .await
}

fn plan_view(plan: &Plan) -> Value {
    json!({"id": plan.id, "name": plan.name, "fixedPayments": plan.fixed_payments, "recurringPayment": null})
}

/// Like Pinch's, it names none of its payments.
pub fn subscription_view(books: &Books, subscription: &Subscription) -> Value {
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
