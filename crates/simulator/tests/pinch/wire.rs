//! What the simulator puts on the wire, read without our client where the client would hide it.

use jiff::civil::date;
use reqwest::Method;
use serde_json::json;
use settlemate_connectors::pinch::{NewPayer, NewPayment, PaymentStatus};

use crate::rig::*;

#[tokio::test]
async fn a_date_comes_back_as_local_midnight_in_utc_and_is_read_as_the_day_we_sent() {
    let rig = Rig::start().await;
    for (day, written) in
        [(date(2027, 5, 5), "2027-05-04T14:00:00.0000000Z"), (date(2027, 10, 4), "2027-10-03T13:00:00.0000000Z")]
    {
        let payment = rig.pinch.create_payment(&NewPayment { date: Some(day), ..rig.order(100) }).await.unwrap();
        assert_eq!(payment.transaction_date.day(&sydney()), day);
        assert_eq!(rig.get(&format!("/test/payments/{}", payment.id)).await.1["transactionDate"], written);
    }
    rig.end_of(5, 5).await;
    assert_eq!(rig.get("/test/events").await.1["data"][0]["eventDate"], "2027-05-04T21:00:00.0000000");
}

#[tokio::test]
async fn lists_have_pinchs_shapes() {
    let rig = Rig::start().await;
    let id = rig.debit(100).await;
    rig.end_of(5, 3).await;
    for _ in 0..3 {
        rig.debit(100).await;
    }
    let (_, page) = rig.get("/test/payments/scheduled?page=2&pageSize=2").await;
    assert_eq!((&page["totalPages"], &page["totalItems"]), (&json!(2), &json!(3)));
    assert!(page["data"].as_array().unwrap().len() == 1 && page["data"][0].get("attempts").is_none());
    assert_eq!(rig.get("/test/payments/processed").await.1["data"][0]["id"], id);
    assert_eq!(rig.get("/test/payers?pageSize=9999").await.1["pageSize"], 500);
    assert_eq!(rig.get("/test/payers?page=&pageSize=").await.1["pageSize"], 50);
    for path in ["/test/transfers", "/test/webhooks", &format!("/test/payments/payer/{}", rig.payer_id)] {
        assert!(rig.get(path).await.1.is_array(), "{path}");
    }
}

#[tokio::test]
async fn each_error_shape_is_in_its_place() {
    let rig = Rig::start().await;
    for (method, path, body, message) in [
        (Method::POST, "/test/payers", json!({}), "/0/errorMessage"),
        (Method::DELETE, "/test/payments/pmt_none", json!({}), "/errorMessages/0/errorMessage"),
        (Method::DELETE, "/test/subscriptions/sub_none", json!({}), "/errorMessages/0/errorMessage"),
        (Method::POST, "/test/plans", json!({}), "/errors/0/errorMessage"),
        (Method::POST, "/test/payments", json!({"amount": 1.5}), "/errors/0/message"),
    ] {
        let (status, body) = rig.send(method, path, body).await;
        assert!(status == 400 && body.pointer(message).is_some(), "{path}: {body}");
    }
    assert_eq!(rig.get("/test/payers/pyr_none").await, (404, json!(null)));
}

#[tokio::test]
async fn an_unknown_id_is_not_found_only_when_it_is_read_or_deleted() {
    let rig = Rig::start().await;
    let (pinch, id) = (&rig.pinch, "none/../x");
    let classes = [
        class(pinch.payer(id).await),
        class(pinch.payment(id).await),
        class(pinch.payer_payments(id).await),
        class(pinch.subscription(id).await),
        class(pinch.payer_subscriptions(id).await),
        class(pinch.delete_subscription(id).await),
        class(pinch.event(id).await),
        class(pinch.transfer(id).await),
        class(pinch.transfer_items(id).await),
    ];
    assert_eq!(classes, ["not found"; 9]);
    assert_eq!(class(pinch.add_bank_account(id, &account("062000")).await), "rejected");
    assert_eq!(class(pinch.create_payment(&NewPayment { payer_id: id.into(), ..rig.order(100) }).await), "rejected");
}

#[tokio::test]
async fn what_pinch_would_refuse_is_refused() {
    let rig = Rig::start().await;
    for (order, expected) in [
        (rig.order(1_000_000), "ok"),
        (rig.order(1_000_001), "rejected"),
        (NewPayment { date: Some(date(2027, 4, 12)), ..rig.order(100) }, "ok"),
        (NewPayment { date: Some(date(2027, 4, 11)), ..rig.order(100) }, "rejected"),
        (NewPayment { description: "x".repeat(1_000), ..rig.order(100) }, "rejected"),
        (NewPayment { source_id: "src_other".into(), ..rig.order(100) }, "rejected"),
    ] {
        assert_eq!(class(rig.pinch.create_payment(&order).await), expected, "{order:?}");
    }
    let bad_email = NewPayer { email: "nobody".into(), ..new_payer("Al") };
    let bad_mobile = NewPayer { mobile: Some("+6421000000".into()), ..new_payer("Al") };
    for payer in [bad_email, bad_mobile, new_payer("")] {
        assert_eq!(class(rig.pinch.create_payer(&payer).await), "rejected", "{payer:?}");
    }
    let error = rig.pinch.add_bank_account(&rig.payer_id, &account("06200")).await.unwrap_err().to_string();
    assert!(error.contains("BSB") && !error.contains("06200"), "{error}");
}

#[tokio::test]
async fn time_travel_moves_the_clock_forwards_only() {
    let rig = Rig::start().await;
    let path = format!("/test/payments/{}", rig.debit(100).await);
    for instant in ["2027-05-10T00:00:00Z", "2020-01-01T00:00:00Z"] {
        let (_, payment) = reply(rig.raw(Method::GET, &path).await.header("Time-Travel", instant)).await;
        assert_eq!(payment["status"], "settled");
        assert!(rig.pinch.simulator_now().await.unwrap().to_string().starts_with("2027-05-10"));
    }
}

#[tokio::test]
async fn the_controls_work_over_http() {
    let rig = Rig::start().await;
    let id = rig.debit(100).await;
    let post = async |path: &str, body| rig.send(Method::POST, &format!("/simulator/{path}"), body).await.0;

    let fault = json!({"method": "GET", "path": "payments/", "times": 9, "effect": {"status": 503}});
    assert_eq!(post("faults", fault).await, 200);
    assert_eq!(class(rig.pinch.payment(&id).await), "unknown");
    rig.send(Method::DELETE, "/simulator/faults", json!({})).await;
    assert_eq!(rig.get("/simulator/requests?method=GET&path=payments/").await.1["count"], 1);

    assert_eq!(post(&format!("payments/{id}/reattempt"), json!({})).await, 409);
    assert_eq!(post("payments/pmt_none/dishonour", json!({"code": "invalid-account"})).await, 404);
    assert_eq!(post(&format!("payments/{id}/dishonour"), json!({"code": "invalid-account"})).await, 200);
    assert_eq!(rig.get("/simulator/payments").await.1[0]["status"], "dishonoured");
    assert_eq!(post(&format!("payments/{id}/reattempt"), json!({})).await, 200);
    assert_eq!(post(&format!("payments/{id}/status"), json!({"status": "approved"})).await, 200);
    assert_eq!(rig.status(&id).await, PaymentStatus::Approved);

    for (change, status) in [(json!({"webhookCopies": 3}), 200), (json!({"webhookCopys": 4}), 422), (json!({}), 200)] {
        assert_eq!(rig.send(Method::PATCH, "/simulator/settings", change).await.0, status);
    }
    assert_eq!(rig.simulator.settings().webhook_copies, 3);
}
