//! `/pay/{id}`: what a payer sees in place of Pinch's payment page. It has nowhere to type a card.

use axum::extract::Path;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use html_escape::encode_text;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::books::Books;
use crate::error::ControlError;
use crate::model::new_id;
use crate::model::pinch::{Link, Payment, Status};
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new().route("/pay/{id}", get(show).post(pay))
}

/// Whether the card that pays a link is approved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Card {
    #[default]
    Approved,
    Declined,
}

#[derive(Deserialize)]
pub struct CardChoice {
    #[serde(default)]
    pub card: Card,
}

/// The payment that paying a link made, whether or not the card was approved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LinkPayment {
    pub payment_id: String,
    /// Where the payer's browser is sent.
    pub return_url: String,
}

impl Simulator {
    /// Does what the payer does on a link's page, but does not follow the redirect.
    pub async fn pay_link(&self, link_id: &str, card: Card) -> Result<LinkPayment, ControlError> {
        self.transact_and_deliver(|books| charge_card(books, link_id, card)).await
    }
}

fn payable_link(books: &Books, id: &str) -> Result<Link, ControlError> {
    let link = books.links.get(id).filter(|link| !link.is_deleted);
    let link = link.ok_or_else(|| ControlError::NoSuch("payment link", id.to_owned()))?;
    link.payment_id.is_none().ok_or(ControlError::NotPossible("the link has been paid"))?;
    link.expires_at.is_none_or(|end| end > books.now).ok_or(ControlError::NotPossible("the link has expired"))?;
    Ok(link.clone())
}

fn charge_card(books: &mut Books, link_id: &str, card: Card) -> Result<LinkPayment, ControlError> {
    let link = payable_link(books, link_id)?;
    let mut return_url = Url::parse(&link.return_url).map_err(|_| ControlError::NotPossible("no way back"))?;
    let payment = Payment::new(link.payer_id, new_id("src"), link.amount, link.description, books.today());
    let payment_id = payment.id.clone();
    let decline = (card == Card::Declined).then_some("insufficient-funds");
    let row = books.charge_realtime(Payment { is_card: true, metadata: link.metadata, ..payment }, decline);
    if books.payments.at(row).is_some_and(|payment| payment.attempt.status == Status::Approved)
        && let Some(link) = books.links.edit(link_id)
    {
        link.payment_id = Some(payment_id.clone());
    }
    return_url.query_pairs_mut().append_pair("paymentLinkId", link_id).append_pair("paymentId", &payment_id);
    Ok(LinkPayment { payment_id, return_url: return_url.into() })
}

async fn show(simulator: Simulator, Path(id): Path<String>) -> Response {
    match simulator.transact(|books| payable_link(books, &id)) {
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

async fn pay(simulator: Simulator, Path(id): Path<String>, Form(choice): Form<CardChoice>) -> Response {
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
