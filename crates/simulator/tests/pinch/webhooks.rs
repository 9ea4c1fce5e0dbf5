use axum::body::Bytes;
use axum::http::HeaderMap;
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use reqwest::Method;
use secrecy::{ExposeSecret, SecretString};
use serde_json::{Value, json};
use settlemate_connectors::pinch::{Event, SIGNATURE_HEADER, verify_signature};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::rig::*;

/// A URL, and the signature and body of each delivery to it.
async fn inbox() -> (String, UnboundedReceiver<(String, Bytes)>) {
    let (sender, deliveries) = unbounded_channel();
    let receive = async move |headers: HeaderMap, body: Bytes| {
        sender.send((headers[SIGNATURE_HEADER].to_str().unwrap().to_owned(), body)).unwrap();
    };
    (serve(axum::Router::new().fallback(receive)).await, deliveries)
}

fn second(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

fn header(secret: &str, at: i64, body: &[u8]) -> String {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes()).unwrap();
    format!("t={at},v2={}", hex::encode(mac.chain_update(format!("{at}.")).chain_update(body).finalize().into_bytes()))
}

#[test]
fn the_signature_vectors_hold_for_five_minutes_either_way() {
    let file: Value = serde_json::from_str(include_str!("signature-vectors.json")).unwrap();
    for vector in file["vectors"].as_array().unwrap() {
        let [secret, header, body] = ["secret", "header", "body"].map(|key| vector[key].as_str().unwrap());
        for (skew, is_valid) in [(0, true), (300, true), (-300, true), (301, false), (-301, false)] {
            let now = second(vector["timestamp"].as_i64().unwrap() + skew);
            assert_eq!(verify_signature(&secret.into(), header, body.as_bytes(), now), is_valid, "{header} {skew}");
        }
    }
}

#[test]
fn a_signature_covers_every_raw_byte() {
    let body = "{\"a\":\"é\",\"b\":\"\\u00E9\",\"c\":10.50}\n".as_bytes();
    let (secret, signed) = (SecretString::from("whsec_a"), header("whsec_a", 1_000, body));
    assert!(verify_signature(&secret, &signed, body, second(1_000)));
    for at in 0..body.len() {
        let mut changed = body.to_vec();
        changed[at] ^= 1;
        assert!(!verify_signature(&secret, &signed, &changed, second(1_000)), "byte {at}");
    }
    let (cut_short, other_time) = (signed.split_at(signed.len() - 2).0, signed.replace("t=1000", "t=1001"));
    for bad in ["", "t=1000", "t=1000,v2=", "t=-9223372036854775808,v2=00", cut_short, &other_time] {
        assert!(!verify_signature(&secret, bad, body, second(1_000)), "{bad}");
    }
    assert!(!verify_signature(&"".into(), &header("", 1_000, body), body, second(1_000)));
}

#[tokio::test]
async fn deliveries_are_signed_by_the_simulators_clock_and_made_before_an_advance_returns() {
    let rig = Rig::start().await;
    let (uri, mut deliveries) = inbox().await;
    let webhook = rig.pinch.register_webhook(&uri).await.unwrap();
    let again = rig.pinch.register_webhook(&uri).await.unwrap();
    assert_eq!((&again.id, again.secret.expose_secret()), (&webhook.id, webhook.secret.expose_secret()));

    let id = rig.debit(100).await;
    let (signature, body) = deliveries.recv().await.unwrap();
    assert!(verify_signature(&webhook.secret, &signature, &body, rig.simulator.now()));
    assert_eq!(serde_json::from_slice::<Value>(&body).unwrap()["Data"]["Payment"]["Id"], id);

    rig.end_of(5, 10).await;
    for kind in ["scheduled-process", "bank-results", "transfer"] {
        let (signature, body) = deliveries.try_recv().unwrap();
        assert!(verify_signature(&webhook.secret, &signature, &body, rig.simulator.now()));
        assert_eq!(Event::from_webhook(&body).unwrap(), rig.events(kind).await[0]);
    }
    assert!(deliveries.is_empty());
}

#[tokio::test]
async fn deliveries_can_come_early_repeated_or_never() {
    let rig = Rig::start().await;
    let (uri, deliveries) = inbox().await;
    rig.pinch.register_webhook(&uri).await.unwrap();
    rig.simulator.configure(|settings| (settings.webhooks_before_reply, settings.webhook_copies) = (true, 3));
    rig.debit(100).await;
    assert_eq!(deliveries.len(), 3);

    rig.simulator.configure(|settings| settings.deliver_webhooks = false);
    rig.end_of(5, 10).await;
    assert_eq!((deliveries.len(), rig.events("transfer").await.len()), (3, 1));
}

#[tokio::test]
async fn a_webhook_chooses_its_casing_and_its_events() {
    let rig = Rig::start().await;
    let (uri, mut deliveries) = inbox().await;
    let request = json!({"uri": uri, "webhookFormat": "camel-case", "eventTypes": ["transfer"]});
    assert_eq!(rig.send(Method::POST, "/test/webhooks", request).await.0, 201);
    rig.debit(1_000).await;
    rig.end_of(5, 10).await;
    let body: Value = serde_json::from_slice(&deliveries.try_recv().unwrap().1).unwrap();
    assert_eq!((&body["data"]["transfer"]["amount"], deliveries.len()), (&json!(960), 0));
}
