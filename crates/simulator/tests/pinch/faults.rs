use std::time::Duration;

use futures::future::join_all;
use settlemate_connectors::pinch::NewPayment;
use settlemate_domain::Cents;
use settlemate_simulator::{Effect, Fault};

use crate::rig::*;

/// Longer than any test, so that only `finish_delayed_requests` ends the delay.
const AN_HOUR: u64 = 3_600_000;

#[tokio::test]
async fn each_fault_has_its_error_and_a_resend_makes_one_debit() {
    for (effect, expected, debits) in [
        (Effect::Delay(1), "ok", 1),
        (Effect::DelayReply(1), "ok", 1),
        (Effect::Status(400), "rejected", 0),
        (Effect::Status(429), "not sent", 0),
        (Effect::Status(408), "unknown", 0),
        (Effect::Status(503), "unknown", 0),
        (Effect::HangUp, "unknown", 0),
        (Effect::HandleThenStatus(504), "unknown", 1),
        (Effect::HandleThenStatus(200), "unknown", 1),
        (Effect::HandleThenHangUp, "unknown", 1),
    ] {
        let rig = Rig::start().await;
        let order = rig.order(30_000);
        rig.simulator.inject(Fault::post("payments", effect));
        assert_eq!(class(rig.pinch.create_payment(&order).await), expected, "{effect:?}");
        assert_eq!(rig.simulator.request_count("POST", "payments"), 1, "{effect:?}");
        assert_eq!(rig.simulator.payments().len(), debits, "{effect:?}");

        let resent = rig.pinch.create_payment(&order).await.unwrap();
        assert_eq!(rig.simulator.payments().into_iter().map(|it| it.id).collect::<Vec<_>>(), [resent.id]);
    }
}

#[tokio::test]
async fn a_hang_up_sends_no_status() {
    let rig = Rig::start().await;
    rig.simulator.inject(Fault::get("payers", Effect::HangUp));
    assert!(rig.raw(reqwest::Method::GET, "/test/payers").await.send().await.unwrap_err().is_request());
}

#[tokio::test]
async fn a_request_can_land_after_its_nonce_was_not_found() {
    let rig = Rig::start().await;
    let order = rig.order(30_000);
    rig.simulator.inject(Fault::post("payments", Effect::HandleLate(AN_HOUR)).exact().always());
    assert_eq!(class(rig.pinch.create_payment(&order).await), "unknown");
    assert_eq!(rig.pinch.payment_by_nonce(&order.nonce).await, Ok(None));

    rig.simulator.finish_delayed_requests().await;
    assert_eq!(rig.pinch.payment_by_nonce(&order.nonce).await.unwrap().unwrap().amount, Cents(30_000));
}

#[tokio::test]
async fn a_time_out_is_unknown_and_the_debit_still_happens() {
    let rig = Rig::start().await;
    let impatient = client_with_timeout(&rig.url, Duration::from_secs(2));
    // On a busy machine, signing in could be what times out.
    for _ in 0..10 {
        if impatient.check_auth().await.is_ok() {
            break;
        }
    }
    rig.simulator.inject(Fault::post("payments", Effect::Delay(AN_HOUR)));
    assert_eq!(class(impatient.create_payment(&rig.order(30_000)).await), "unknown");
    rig.simulator.finish_delayed_requests().await;
    assert_eq!(rig.simulator.payments().len(), 1);
}

#[tokio::test]
async fn a_refused_connection_was_not_sent() {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let pinch = client(&format!("http://{}", socket.local_addr().unwrap()));
    assert_eq!(class(pinch.simulator_now().await), "not sent");
    assert_eq!(class(pinch.check_auth().await), "auth");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_revoked_token_is_refreshed_once_for_all_waiting_requests() {
    for is_forbidden in [false, true] {
        let rig = Rig::start().await;
        rig.simulator.configure(|settings| settings.bad_token_is_forbidden = is_forbidden);
        rig.simulator.revoke_tokens();
        join_all((0..30).map(|_| rig.debit(100))).await;
        assert_eq!(rig.simulator.tokens_issued(), 2);
        assert_eq!(rig.simulator.payments().len(), 30);
    }
}

#[tokio::test]
async fn the_health_routes_404_refreshes_the_token() {
    let rig = Rig::start().await;
    rig.simulator.revoke_tokens();
    assert_eq!(rig.pinch.check_auth().await, Ok(()));
    assert_eq!(rig.simulator.tokens_issued(), 2);
}

#[tokio::test]
async fn a_404_for_a_bad_token_is_not_taken_for_a_deleted_payment() {
    let rig = Rig::start().await;
    let id = rig.debit(100).await;
    rig.simulator.revoke_tokens();
    rig.simulator.inject(Fault::get("payments/", Effect::Status(404)));
    assert_eq!(class(rig.pinch.payment(&id).await), "ok");
}

#[tokio::test]
async fn a_fresh_token_that_is_refused_is_not_tried_again() {
    let rig = Rig::start().await;
    rig.simulator.inject(Fault::post("payments", Effect::Status(401)).always());
    assert_eq!(class(rig.pinch.create_payment(&rig.order(100)).await), "auth");
    assert_eq!((rig.simulator.request_count("POST", "/test/payments"), rig.simulator.tokens_issued()), (2, 2));
}

#[tokio::test]
async fn waiting_requests_share_a_failed_sign_in_and_the_next_tries_again() {
    let rig = Rig::start().await;
    let pinch = client(&rig.url);
    rig.simulator.inject(Fault::token(Effect::Status(503)));
    let results = join_all((0..10).map(|_| pinch.check_auth())).await;
    assert_eq!(results.into_iter().map(class).collect::<Vec<_>>(), ["auth"; 10]);
    assert_eq!(pinch.check_auth().await, Ok(()));
}

#[tokio::test(flavor = "multi_thread")]
async fn one_nonce_makes_one_payment_and_is_never_taken_for_a_bad_token() {
    let rig = Rig::start().await;
    let order = rig.order(12_000);
    let results = join_all((0..20).map(|_| rig.pinch.create_payment(&order))).await;
    assert!(results.iter().all(|result| result.is_ok() && *result == results[0]));

    let other_amount = NewPayment { amount: Cents(13_000), ..order.clone() };
    let other_payer = NewPayment { payer_id: "pyr_other".into(), ..order };
    for changed in [other_amount, other_payer] {
        assert_eq!(class(rig.pinch.create_payment(&changed).await), "unknown");
    }
    assert_eq!((rig.simulator.payments().len(), rig.simulator.tokens_issued()), (1, 1));
}

#[tokio::test]
async fn blanks_that_pinch_would_fill_in_are_never_sent() {
    let rig = Rig::start().await;
    for order in [
        NewPayment { source_id: String::new(), ..rig.order(100) },
        NewPayment { nonce: " ".into(), ..rig.order(100) },
        rig.order(0),
        rig.order(1 << 32),
    ] {
        assert_eq!(class(rig.pinch.create_payment(&order).await), "rejected");
    }
    assert_eq!(class(rig.pinch.update_payer("", &new_payer("Al")).await), "rejected");
    assert_eq!(class(rig.pinch.delete_payment("..").await), "rejected");
    assert_eq!(rig.simulator.request_count("POST", "payments") + rig.simulator.request_count("DELETE", "/"), 0);
}
