use std::time::Duration;

use axum::extract::Request;
use jiff::Timestamp;
use serde_json::json;
use settlemate_connectors::elevenlabs::*;
use settlemate_simulator::{Effect, Fault};

use crate::rig::*;

#[test]
fn the_signature_matches_a_known_vector() {
    let header = "t=1700000000,v0=4558277ea3dca2ecc5b44ec0ab321d3fcd9649de21a713dff9a3fa9c741c8375";
    let verifies = |secret: &str, body: &str, age: i64| {
        verify_signature(&secret.into(), header, body.as_bytes(), Timestamp::from_second(1_700_000_000 + age).unwrap())
    };
    let body = r#"{"type":"x"}"#;
    assert!(verifies("wsec_test", body, 1800));
    assert!(!verifies("wsec_test", body, 1801) && !verifies("wsec_test", body, -1801));
    assert!(!verifies("wsec_other", body, 0) && !verifies("wsec_test", "{}", 0));
    assert_eq!(Conversation::from_webhook(body.as_bytes()), Ok(None));
    assert!(Conversation::from_webhook(br#"{"type":"post_call_transcription"}"#).is_err());
}

#[test]
fn a_simulator_must_be_on_loopback() {
    let simulator = "http://simulator.invalid".parse().ok();
    let config = VoiceConfig { simulator, api_key: "xi_test".into(), timeout: Duration::from_secs(1) };
    assert!(ElevenLabs::new(config).unwrap_err().to_string().contains("loopback"));
}

#[tokio::test]
async fn success_false_is_a_refusal_without_the_number() {
    let rig = Rig::start().await;
    rig.simulator.configure(|settings| settings.refuse_calls = true);
    let error = rig.voice.place_call(&new_call("made_up", "a1", "$300")).await.unwrap_err();
    assert!(matches!(&error, VoiceError::Refused { status: 200, message } if !message.contains("491570")), "{error}");
    assert!(rig.simulator.calls().is_empty());
}

#[tokio::test]
async fn after_a_time_out_the_call_is_found_by_its_attempt_id() {
    let rig = Rig::start().await;
    rig.place(&new_call("made_up", "a1", "$300")).await;
    rig.simulator.inject(Fault::post(CALLS, Effect::Delay(600_000)));
    let result = client(&rig.url, Duration::from_secs(2)).place_call(&new_call("made_up", "a2", "$300")).await;
    assert!(matches!(result, Err(VoiceError::Unknown { .. })), "{result:?}");
    assert_eq!(rig.voice.find_conversation("a2").await, Ok(None));
    rig.simulator.finish_delayed_requests().await;
    assert_eq!(rig.voice.find_conversation("a2").await, Ok(Some(rig.simulator.calls()[1].conversation_id.clone())));
    assert_eq!(rig.simulator.request_count("POST", CALLS), 2);
}

#[tokio::test]
async fn an_ignored_filter_never_gives_another_call() {
    let rig = Rig::start().await;
    let wanted = rig.place(&new_call("made_up", "a1", "$300")).await;
    rig.place(&new_call("made_up", "a2", "$300")).await;
    let drop_query = |mut request: Request| async {
        *request.uri_mut() = request.uri().path().parse().unwrap();
        request
    };
    let url = serve(rig.simulator.router().layer(axum::middleware::map_request(drop_query))).await;
    let voice = client(&url, Duration::from_secs(60));
    assert_eq!(voice.find_conversation("a1").await, Ok(Some(wanted)));
    assert_eq!(voice.find_conversation("a3").await, Ok(None));
}

#[tokio::test]
async fn each_ending_reads_the_same_by_webhook_and_by_poll() {
    let rig = Rig::start().await;
    let agent_id = rig.set_up().await.agent_id;
    for (result, ending, lines) in [
        ("answered", Ending::Answered, &[("agent", "Hello."), ("user", "Hi.")][..]),
        ("voicemail", Ending::Voicemail, &[("user", "Leave a message.")]),
        ("busy", Ending::Busy, &[]),
        ("no_answer", Ending::NoAnswer, &[]),
        ("failed", Ending::Failed, &[]),
    ] {
        let id = rig.place(&new_call(&agent_id, result, "$300")).await;
        assert_eq!(rig.voice.conversation(&id).await.unwrap().ending, None);
        rig.simulator.end_call(&id, result, lines, "A summary.").await.unwrap();
        assert!(rig.simulator.end_call(&id, result, lines, "Again.").await.is_err());
        let polled = rig.voice.conversation(&id).await.unwrap();
        let [delivered] = rig.deliveries().try_into().unwrap();
        assert_eq!((polled.ending, polled.attempt_id.as_deref()), (Some(ending), Some(result)));
        assert_eq!((delivered.id, delivered.ending, &delivered.transcript), (id, Some(ending), &polled.transcript));
        let heard = polled.transcript.iter().map(|turn| (if turn.is_agent { "agent" } else { "user" }, &*turn.text));
        assert_eq!(heard.collect::<Vec<_>>(), lines);
    }
}

#[test]
fn the_ending_is_worked_out_when_twilio_gives_no_result() {
    let (greeting, answer) = (json!({"role": "agent", "message": "Hello."}), json!({"role": "user", "message": "Hi."}));
    for (metadata, transcript, ending) in [
        (json!({"termination_reason": "voicemail_detection tool was called."}), json!([answer]), Ending::Voicemail),
        (json!({"error": {"code": 1011}}), json!([greeting, answer]), Ending::Answered),
        (json!({"error": {"code": 1008}}), json!([greeting]), Ending::Failed),
        (json!({"error": null}), json!([greeting]), Ending::Answered),
        (json!({}), json!([{"role": "agent", "message": null}]), Ending::Failed),
    ] {
        let data = json!({"conversation_id": "c", "status": "done", "metadata": metadata, "transcript": transcript});
        let body = json!({"type": "post_call_transcription", "data": data}).to_string();
        assert_eq!(Conversation::from_webhook(body.as_bytes()).unwrap().unwrap().ending, Some(ending), "{body}");
    }
}

#[tokio::test]
async fn a_missing_variable_kills_the_call_though_its_status_is_done() {
    let rig = Rig::start().await;
    let agent_id = rig.set_up().await.agent_id;
    for name in ["payer_name", "total_overdue", "secret__call_token"] {
        let mut call = new_call(&agent_id, "a1", "$300");
        call.variables.remove(name);
        let id = rig.place(&call).await;
        assert_eq!(rig.get(&format!("/v1/convai/conversations/{id}")).await["status"], "done");
        assert_eq!(rig.voice.conversation(&id).await.unwrap().ending, Some(Ending::Failed), "{name}");
    }
}

#[tokio::test]
async fn the_token_is_in_the_webhook_but_not_in_a_poll_or_a_conversation() {
    let rig = Rig::start().await;
    let id = rig.place(&new_call(&rig.set_up().await.agent_id, "a1", "$300")).await;
    rig.simulator.end_call(&id, "answered", &[("user", "Hi.")], "").await.unwrap();
    let polled = rig.get(&format!("/v1/convai/conversations/{id}")).await;
    assert_eq!(polled["conversation_initiation_client_data"]["dynamic_variables"]["secret__call_token"], "<REDACTED>");
    assert!(String::from_utf8_lossy(&rig.inbox.webhooks.lock()[0].1).contains("token-of-a1"));
    assert!(!format!("{:?}", rig.deliveries()).contains("token-of-a1"));
}

#[tokio::test]
async fn deliveries_follow_the_settings() {
    let rig = Rig::start().await;
    let agent_id = rig.set_up().await.agent_id;
    for (delivers, expected) in [(true, 3), (false, 0)] {
        rig.simulator.configure(|settings| (settings.deliver_webhooks, settings.webhook_copies) = (delivers, 3));
        let id = rig.place(&new_call(&agent_id, "a1", "$300")).await;
        rig.simulator.end_call(&id, "busy", &[], "").await.unwrap();
        assert_eq!(rig.deliveries().len(), expected);
    }
}
