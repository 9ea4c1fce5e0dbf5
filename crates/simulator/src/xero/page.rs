//! A page on which to pay, edit or void an invoice as a bookkeeper would, and an invoice's online copy.

use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use html_escape::encode_quoted_attribute as escaped;
use serde::Deserialize;
use serde_json::json;
use settlemate_domain::Cents;

use super::views::dollars;
use crate::books::xero::Organisation;
use crate::error::ControlError;
use crate::model::xero::{Document, text};
use crate::simulator::Simulator;

const PAGE: &str = include_str!("page.html");
const MOST_SHOWN: usize = 100;

#[derive(Deserialize)]
struct Change {
    id: String,
    action: String,
    amount: String,
}

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/xero", get(async |simulator: Simulator| Html(invoices(&simulator, ""))).post(change))
        .route("/xero/invoices/{id}", get(online_copy))
}

fn heading(xero: &Organisation, invoice: &Document) -> String {
    let name = xero.contacts.get(&invoice.contact_id).map_or("", |contact| text(&contact.fields, "Name"));
    let (due, total) = (Cents(xero.open(invoice)), Cents(invoice.total));
    format!("<h2>{} · {}</h2><p>{due} due of {total}</p>", escaped(&invoice.number), escaped(name))
}

fn invoices(simulator: &Simulator, problem: &str) -> String {
    let content: String = simulator.transact(|books| {
        let xero = &books.xero;
        let unpaid = xero.documents.iter().filter(|it| it.kind == "ACCREC" && xero.status(it) == "AUTHORISED");
        let row = |invoice: &Document| {
            format!(
                r#"<form method="post" aria-label="{}"><div>{}</div><input type="hidden" name="id" value="{}">
                <input name="amount" aria-label="Amount" inputmode="decimal" value="{}">
                <button name="action" value="pay">Pay</button><button name="action" value="edit">Set total</button>
                <button name="action" value="void">Void</button></form>"#,
                escaped(&invoice.number),
                heading(xero, invoice),
                invoice.id,
                Cents(xero.open(invoice)).plain(),
            )
        };
        unpaid.take(MOST_SHOWN).map(row).collect()
    });
    let problem =
        if problem.is_empty() { String::new() } else { format!(r#"<p role="alert">{}</p>"#, escaped(problem)) };
    let content = if content.is_empty() { "<p>No invoice is unpaid.</p>" } else { &content };
    PAGE.replace("{content}", &format!("<h1>Unpaid invoices</h1>{problem}{content}"))
}

async fn change(simulator: Simulator, Form(Change { id, action, amount }): Form<Change>) -> Response {
    let (invoice, amount) = (format!("Invoices/{id}"), Cents::from_dollars(&amount).map(|amount| dollars(amount.0)));
    let changed = match (action.as_str(), amount) {
        ("void", _) => simulator.xero("POST", &invoice, json!({ "Status": "VOIDED" })),
        (_, None) => Err(ControlError::Invalid("The amount must be in dollars, such as 150.50".to_owned())),
        ("pay", _) => {
            let payment = json!({ "Invoice": { "InvoiceID": id }, "Account": { "Code": "090" }, "Amount": amount });
            simulator.xero("PUT", "Payments", payment)
        }
        _ => {
            let line = json!({ "Description": "Work done", "UnitAmount": amount, "AccountCode": "200" });
            simulator.xero("POST", &invoice, json!({ "LineAmountTypes": "Inclusive", "LineItems": [line] }))
        }
    };
    simulator.deliver_xero_webhooks().await;
    match changed {
        Ok(_) => Redirect::to("/xero").into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, Html(invoices(&simulator, &error.to_string()))).into_response(),
    }
}

async fn online_copy(simulator: Simulator, Path(id): Path<String>) -> Result<Html<String>, StatusCode> {
    let content =
        simulator.transact(|books| books.xero.documents.get(&id).map(|invoice| heading(&books.xero, invoice)));
    Ok(Html(PAGE.replace("{content}", &format!("<h1>Invoice</h1>{}", content.ok_or(StatusCode::NOT_FOUND)?))))
}
