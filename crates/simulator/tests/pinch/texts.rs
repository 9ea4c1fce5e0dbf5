use std::time::Duration;

use axum::body::Bytes;
use axum::http::HeaderMap;
use jiff::Timestamp;
use settlemate_connectors::sms::*;
use settlemate_simulator::{Effect, Fault};

use crate::rig::*;

pub const CUSTOMER: &str = "+61491570156";

fn config(rig: &Rig) -> SmsConfig {
    SmsConfig {
        signing_key: None,
        simulator: rig.url.parse().ok(),
        account_sid: "ACtest".into(),
        auth_token: "token".into(),
        from: "+61 491 570 006".into(),
        timeout: Duration::from_secs(60),
    }
}

pub fn sms(rig: &Rig) -> Sms {
    Sms::new(config(rig)).unwrap()
}

#[tokio::test]
async fn stop_blocks_a_number_until_start_and_both_are_found_by_polling() {
    let rig = Rig::start().await;
    let (sms, since) = (sms(&rig), rig.simulator.now());
    sms.check().await.unwrap();
    let sent = sms.send(CUSTOMER, "Zoë, $5 & more is due").await.unwrap();
    assert_eq!((sent.status, sms.text(&sent.id).await.unwrap().status), (TextStatus::Pending, TextStatus::Delivered));
    rig.simulator.text_back(CUSTOMER, "stop").await;
    assert_eq!(sms.send(CUSTOMER, "Again").await, Err(SmsError::Unsubscribed));
    rig.simulator.text_back(CUSTOMER, "START").await;
    sms.send(CUSTOMER, "Welcome back").await.unwrap();
    let bodies: Vec<_> = rig.simulator.texts().into_iter().map(|text| text.body).collect();
    assert_eq!(bodies, ["Zoë, $5 & more is due", "Welcome back"]);
    let keywords: Vec<_> = sms.received(since).await.unwrap().iter().map(InboundText::keyword).collect();
    assert_eq!(keywords, [Some(Keyword::Stop), Some(Keyword::Start)]);
}

#[tokio::test]
async fn a_list_is_read_past_its_first_page() {
    let rig = Rig::start().await;
    rig.simulator.text_back(CUSTOMER, "too early").await;
    rig.end_of(5, 3).await;
    let since = rig.simulator.now();
    for number in 0..1_001 {
        rig.simulator.text_back(CUSTOMER, &number.to_string()).await;
    }
    let received = sms(&rig).received(since).await.unwrap();
    assert!(received.iter().map(|text| text.body.parse::<u32>().unwrap()).eq(0..1_001));
}

#[tokio::test]
async fn a_refusal_is_told_from_a_lost_reply() {
    let rig = Rig::start().await;
    let sms = sms(&rig);
    assert!(matches!(sms.send("+61255509988", "Hi").await, Err(SmsError::Rejected { code: Some(21614), .. })));
    assert!(matches!(sms.send("0491570156", "Hi").await, Err(SmsError::Rejected { code: None, .. })));
    for effect in [Effect::Status(429), Effect::Status(401), Effect::HandleThenStatus(503)] {
        rig.simulator.inject(Fault::post("/2010-04-01/", effect));
    }
    assert!(matches!(sms.send(CUSTOMER, "One").await, Err(SmsError::NotSent { .. })));
    assert!(matches!(sms.send(CUSTOMER, "Two").await, Err(SmsError::Auth { .. })));
    assert!(matches!(sms.send(CUSTOMER, "Three").await, Err(SmsError::Unknown { .. })));
    let log = rig.simulator.texts();
    assert_eq!((log.len(), log[0].body.as_str()), (1, "Three"));
    let named = Sms::new(SmsConfig { from: "Plumber".into(), ..config(&rig) });
    assert!(named.unwrap_err().to_string().contains("a name cannot get STOP"));
}

#[tokio::test]
async fn a_reply_is_delivered_signed() {
    let rig = Rig::start().await;
    let (heard, mut deliveries) = tokio::sync::mpsc::unbounded_channel();
    let hear = async move |headers: HeaderMap, form: Bytes| heard.send((headers, form)).unwrap();
    let url = format!("{}/sms", serve(axum::Router::new().fallback(hear)).await);
    rig.simulator.configure(|settings| settings.sms_webhook = Some(url.clone()));
    sms(&rig).send(CUSTOMER, "Hi").await.unwrap();
    let id = rig.simulator.text_back(CUSTOMER, "Stop + 1").await.id;

    let (headers, form) = deliveries.recv().await.unwrap();
    let signature = headers[SIGNATURE_HEADER].to_str().unwrap();
    let read = |sms: Sms| sms.verified_text(&url.parse().unwrap(), signature, &form, Timestamp::MIN);
    let text = read(sms(&rig)).unwrap();
    assert_eq!((text.id, text.from.as_str(), text.body.as_str()), (id, CUSTOMER, "Stop + 1"));
    assert_eq!(read(Sms::new(SmsConfig { auth_token: "other".into(), ..config(&rig) }).unwrap()), None);

    rig.simulator.configure(|settings| settings.sms_signing_key = Some("shared".into()));
    rig.simulator.text_back(CUSTOMER, "Stop").await;
    let (headers, form) = deliveries.recv().await.unwrap();
    let signature = headers[SIGNATURE_HEADER].to_str().unwrap();
    let is_read = |key: &str| {
        let sms = Sms::new(SmsConfig { signing_key: Some(key.into()), ..config(&rig) }).unwrap();
        sms.verified_text(&url.parse().unwrap(), signature, &form, Timestamp::MIN).is_some()
    };
    assert_eq!((signature.len(), is_read("shared"), is_read("other")), (44, true, false));
}

#[tokio::test]
async fn a_service_with_a_named_sender_sends_nothing() {
    let rig = Rig::start().await;
    let service = Sms::new(SmsConfig { from: "MGtest".into(), ..config(&rig) }).unwrap();
    service.send(CUSTOMER, "From a number").await.unwrap();

    rig.simulator.configure(|settings| settings.sms_sender_name = Some("Plumber".into()));

    assert!(service.send(CUSTOMER, "From a name").await.unwrap_err().to_string().contains("named sender"));
    assert_eq!(rig.simulator.texts().len(), 1);
}
