//! Replies that Pinch may give and the simulator does not.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use settlemate_connectors::pinch::*;
use settlemate_domain::Cents;

use crate::rig::*;

fn grant(expires_in: u32) -> Json<Value> {
    Json(json!({"access_token": "token", "expires_in": expires_in}))
}

async fn answering(status: u16, body: impl ToString) -> Pinch {
    let answer = (StatusCode::from_u16(status).unwrap(), [("location", "/elsewhere")], body.to_string());
    client(&serve(Router::new().route("/connect/token", post(grant(3600))).fallback(answer)).await)
}

fn payment(status: &str) -> Value {
    json!({"id": "pmt_a", "amount": 100, "status": status, "transactionDate": "2027-05-04T14:00:00Z"})
}

fn order() -> NewPayment {
    let [payer_id, source_id, description, nonce] = ["pyr_a", "src_a", "Invoice", "n"].map(String::from);
    NewPayment { payer_id, source_id, amount: Cents(100), description, nonce, date: Some(TODAY) }
}

#[tokio::test]
async fn a_bare_replay_is_the_first_payment() {
    let pinch = answering(403, payment("approved")).await;
    assert_eq!(pinch.create_payment(&order()).await.unwrap().id, "pmt_a");
}

#[tokio::test]
async fn a_reply_that_may_hide_a_debit_is_unknown() {
    for (status, body) in [
        (403, r#"{"isNonceReplay":true,"data":null}"#),
        (403, r#"{"isNonceReplay":true,"data":{"id":"pmt_a"}}"#),
        (403, r#"{"id":"pmt_a"}"#),
        (201, "<html>"),
        (307, ""),
    ] {
        assert_eq!(class(answering(status, body).await.create_payment(&order()).await), "unknown", "{body}");
    }
}

#[tokio::test]
async fn a_nonce_is_unused_only_if_pinch_says_so() {
    assert_eq!(answering(200, r#"{"isNonceReplay":false}"#).await.payment_by_nonce("n").await, Ok(None));
    for body in ["{}", r#"{"isNonceReplay":true}"#] {
        assert_eq!(class(answering(200, body).await.payment_by_nonce("n").await), "unknown", "{body}");
    }
}

#[tokio::test]
async fn a_200_that_is_not_a_deletion_is_not_success() {
    assert_eq!(class(answering(200, r#"{"successful":false}"#).await.delete_payment("pmt_a").await), "rejected");
    assert_eq!(class(answering(200, "<html>").await.delete_payment("pmt_a").await), "unknown");
}

#[tokio::test]
async fn rare_statuses_are_read() {
    for (name, status) in [
        ("pending-action", PaymentStatus::Processing),
        ("cleared-settlements-disabled", PaymentStatus::Approved),
        ("transferred", PaymentStatus::Settled),
        ("cleared-pending-dispute", PaymentStatus::Disputed),
        ("returned-without-settlement", PaymentStatus::Returned),
        ("on-hold", PaymentStatus::Other("on-hold".into())),
    ] {
        assert_eq!(answering(200, payment(name)).await.payment("pmt_a").await.unwrap().status, status);
    }
}

#[test]
fn every_refund_status_is_read() {
    let read = |name: &str| serde_json::from_value::<RefundStatus>(json!(name)).unwrap();
    for name in ["requested", "pending-return", "pending-clearance", "processing"] {
        assert_eq!(read(name), RefundStatus::Pending, "{name}");
    }
    assert_eq!([read("failed"), read("cancelled-declined")], [RefundStatus::Failed, RefundStatus::Failed]);
    assert_eq!([read("completed"), read("pending")], [RefundStatus::Completed, RefundStatus::Other("pending".into())]);
}

#[tokio::test]
async fn the_dishonour_is_the_latest_attempts_and_unknown_codes_are_not_retried() {
    let mut body = payment("dishonoured");
    let bare = answering(200, &body).await.payment("pmt_a").await.unwrap().dishonour.unwrap();
    assert_eq!((bare.code.as_str(), bare.is_retryable()), ("unknown", false));

    body["attemptId"] = json!("att_2");
    body["attempts"] = json!([
        {"id": "att_2", "dishonour": {"type": "security-block"}},
        {"id": "att_1", "dishonour": {"type": "insufficient-funds"}},
    ]);
    let latest = answering(200, body).await.payment("pmt_a").await.unwrap().dishonour.unwrap();
    assert_eq!((latest.code.as_str(), latest.is_retryable()), ("security-block", false));
}

#[tokio::test]
async fn an_id_loses_its_stray_space() {
    let pinch = answering(200, r#"{"id":"src_a ","supportsRealtime":null}"#).await;
    assert_eq!(pinch.add_bank_account("pyr_a", &account("062000")).await.unwrap().id, "src_a");
}

#[tokio::test]
async fn events_come_oldest_first_and_once_each() {
    let event = |id, at| json!({"id": id, "type": "transfer", "eventDate": at});
    let data = [event("evt_b", "2027-05-04T00:00:00.5"), event("evt_a", "2027-05-03T23:00:00")];
    let events = answering(200, json!({"totalPages": 2, "data": data})).await.events("transfer", TODAY).await.unwrap();
    let read: Vec<_> = events.iter().map(|event| format!("{} {}", event.id, event.at)).collect();
    assert_eq!(read, ["evt_a 2027-05-03T23:00:00Z", "evt_b 2027-05-04T00:00:00.5Z"]);
}

#[tokio::test]
async fn an_expired_token_is_replaced_before_it_is_refused() {
    let issued = Arc::new(AtomicU32::new(0));
    let counter = issued.clone();
    let issue = async move || {
        counter.fetch_add(1, Ordering::SeqCst);
        grant(0)
    };
    let pinch = client(&serve(Router::new().route("/connect/token", post(issue)).fallback(StatusCode::OK)).await);
    for _ in 0..2 {
        pinch.check_auth().await.unwrap();
    }
    assert_eq!(issued.load(Ordering::SeqCst), 2);
}

#[tokio::test]
async fn bad_credentials_are_named() {
    let refusal = (StatusCode::BAD_REQUEST, r#"{"error":"invalid_client"}"#);
    let error = client(&serve(Router::new().fallback(refusal)).await).check_auth().await.unwrap_err();
    assert_eq!(error, PinchError::Auth { status: Some(400), message: "invalid_client".into() });
}

#[tokio::test]
async fn a_reply_is_read_only_up_to_a_limit() {
    let pinch = answering(200, format!("{}[]", " ".repeat(65 << 20))).await;
    assert!(pinch.payer_payments("pyr_a").await.unwrap_err().to_string().contains("too large"));
}

#[tokio::test]
async fn a_reply_that_is_not_the_change_leaves_it_unknown() {
    let rig = Rig::start().await;
    let pinch =
        answering(200, r#"{"id":"pmt_a","amount":100,"status":"scheduled","transactionDate":"2027-05-03"}"#).await;
    for (id, cents, outcome) in [("pmt_a", 100, "ok"), ("pmt_b", 100, "unknown"), ("pmt_a", 50, "unknown")] {
        assert_eq!(class(pinch.update_payment(id, &rig.change(cents, TODAY)).await), outcome);
    }
}
