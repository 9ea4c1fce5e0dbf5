//! `/pay/{id}`: what a payer sees in place of Pinch's payment page. It has nowhere to type a card.

use axum::extract::{Path, State};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use html_escape::encode_text;
use serde::Deserialize;

use super::Sim;
use crate::{Card, ControlError, Simulator};

pub fn routes() -> Router<Simulator> {
    Router::new().route("/pay/{id}", get(show).post(pay))
}

#[derive(Deserialize)]
pub struct Choice {
    #[serde(default)]
    pub card: Card,
}

async fn show(State(simulator): Sim, Path(id): Path<String>) -> Response {
    match simulator.transact(|books| books.payable_link(&id).cloned()) {
        Ok(link) => page(&format!(
            r#"<h1>Pay {}</h1><p>{}</p><form method="post">
<button name="card" value="approved">Pay by card</button>
<button name="card" value="declined">Decline the card</button></form>"#,
            link.amount,
            encode_text(&link.description)
        ))
        .into_response(),
        Err(error) => closed(&error),
    }
}

async fn pay(State(simulator): Sim, Path(id): Path<String>, Form(choice): Form<Choice>) -> Response {
    match simulator.pay_link(&id, choice.card).await {
        Ok(payment) => Redirect::to(&payment.return_url).into_response(),
        Err(error) => closed(&error),
    }
}

fn closed(error: &ControlError) -> Response {
    let reason = error.to_string();
    (error.status(), page(&format!("<h1>Nothing to pay here</h1><p>Sorry, {}.</p>", encode_text(&reason))))
        .into_response()
}

fn page(content: &str) -> Html<String> {
    Html(include_str!("hosted_page.html").replace("{content}", content))
}
