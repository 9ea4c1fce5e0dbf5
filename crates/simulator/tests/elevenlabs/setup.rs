use reqwest::Method;
use secrecy::ExposeSecret;
use serde_json::json;
use settlemate_connectors::elevenlabs::*;
use settlemate_simulator::{Effect, Fault, Options, VoiceCounts};

use crate::rig::*;

fn secret_of(set_up: &SetUp) -> Option<String> {
    set_up.webhook_secret.as_ref().map(|secret| secret.expose_secret().to_owned())
}

#[tokio::test]
async fn twice_makes_one_of_each_and_updates_it() {
    let mut rig = Rig::start().await;
    let first = rig.set_up().await;
    assert_eq!(secret_of(&first), rig.simulator.voice_webhook_secret());
    rig.setup.transfer_number = None;
    let second = rig.set_up().await;
    assert_eq!((&second.agent_id, secret_of(&second)), (&first.agent_id, None));
    assert_eq!(rig.simulator.voice_counts(), ONE_OF_EACH);

    let agent = rig.get(&format!("/v1/convai/agents/{}", first.agent_id)).await;
    let built_in = &agent["conversation_config"]["agent"]["prompt"]["built_in_tools"];
    assert!(built_in["end_call"].is_object() && built_in["transfer_to_number"].is_null());
    assert_eq!(agent["platform_settings"]["auth"]["enable_auth"], true);
    assert_eq!(rig.simulator.request_count("PATCH", "/v1/convai/phone-numbers/phnum_1"), 2);
}

#[tokio::test]
async fn a_lost_reply_at_any_step_duplicates_nothing_and_loses_no_secret() {
    for (method, path) in [
        ("POST", "/v1/convai/secrets"),
        ("POST", "/v1/convai/tools"),
        ("POST", "/v1/workspace/webhooks"),
        ("PATCH", "/v1/workspace/webhooks"),
        ("POST", "/v1/convai/agents/create"),
        ("PATCH", "/v1/convai/phone-numbers"),
    ] {
        let rig = Rig::start().await;
        rig.simulator.inject(Fault::new(method, path, Effect::HandleThenHangUp));
        assert!(matches!(rig.voice.set_up(&rig.setup).await, Err(VoiceError::Unknown { .. })), "{path}");
        let secret = secret_of(&rig.set_up().await);
        assert_eq!(rig.simulator.voice_counts(), ONE_OF_EACH, "{path}");
        assert_eq!(secret, rig.simulator.voice_webhook_secret(), "{path}");
    }
}

#[tokio::test]
async fn a_new_url_replaces_the_webhook_and_a_retired_tool_goes() {
    let mut rig = Rig::start().await;
    let first = rig.set_up().await;
    rig.setup.public_url.set_path("/moved/");
    rig.setup.tools.pop();
    let second = rig.set_up().await;
    assert_ne!(secret_of(&second), secret_of(&first));
    assert_eq!(secret_of(&second), rig.simulator.voice_webhook_secret());
    assert_eq!(rig.simulator.voice_counts(), VoiceCounts { tools: 6, ..ONE_OF_EACH });
    let tools = rig.get("/v1/convai/tools").await;
    assert_eq!(tools["tools"][0]["tool_config"]["api_schema"]["url"], format!("{}voice/tool", rig.setup.public_url));
}

#[tokio::test]
async fn ours_are_found_behind_a_page_of_namesakes_which_are_left_alone() {
    let rig = Rig::start().await;
    let first = rig.set_up().await;
    let api_schema = json!({"url": "https://other.invalid/voice/tool"});
    let tool = json!({"type": "webhook", "name": "charge_now", "description": "Theirs", "api_schema": api_schema});
    for _ in 0..100 {
        rig.raw(Method::POST, "/v1/convai/tools", json!({"tool_config": tool})).await;
        rig.raw(Method::POST, "/v1/convai/secrets", json!({"type": "new", "name": "theirs", "value": "x"})).await;
        rig.raw(Method::POST, "/v1/convai/agents/create", json!({"name": "SettleMate", "conversation_config": {}}))
            .await;
    }
    assert_eq!(rig.set_up().await.agent_id, first.agent_id);
    assert_eq!(rig.simulator.voice_counts(), VoiceCounts { agents: 101, tools: 107, secrets: 101, webhooks: 1 });
    assert_eq!(rig.get("/v1/convai/tools").await["tools"][0]["tool_config"], tool);
}

#[tokio::test]
async fn a_wrong_agent_id_or_a_nested_schema_changes_nothing() {
    let rig = Rig::start().await;
    let wrong_id = AgentSetup { agent_id: Some("agent_none".into()), ..rig.setup.clone() };
    let nested = AgentSetup { tools: vec![tool("nested", json!({"a": {"type": "object"}}))], ..rig.setup.clone() };
    assert!(matches!(rig.voice.set_up(&wrong_id).await, Err(VoiceError::Refused { status: 404, .. })));
    assert!(matches!(rig.voice.set_up(&nested).await, Err(VoiceError::Refused { status: 400, .. })));
    assert_eq!(rig.simulator.request_count("POST", "/v1/"), 0);
}

#[tokio::test]
async fn a_validation_error_names_the_field() {
    let mut rig = Rig::start().await;
    rig.setup.tools.push(tool("two words", json!({})));
    let error = rig.voice.set_up(&rig.setup).await.unwrap_err();
    assert!(matches!(&error, VoiceError::Refused { status: 422, message } if message.contains("tool_config.name")));
}

#[tokio::test]
async fn a_restart_keeps_everything_but_our_secrets() {
    let folder = tempfile::tempdir().unwrap();
    let (file, copy) = (folder.path().join("before.jsonl"), folder.path().join("after.jsonl"));
    let before = Rig::with(Options { state_file: Some(file.clone()), start: None }).await;
    let first = before.set_up().await;
    let id = before.place(&new_call(&first.agent_id, "a1", "$300")).await;
    let saved = std::fs::read_to_string(file).unwrap();
    for text in [&saved, &before.get("/simulator/voice/requests").await.to_string()] {
        assert!(text.contains("secret__call_token") && !text.contains("token-of-a1") && !text.contains(VOICE_SECRET));
    }

    std::fs::write(&copy, saved).unwrap();
    let after = Rig::with(Options { state_file: Some(copy), start: None }).await;
    assert_eq!(after.simulator.voice_webhook_secret(), secret_of(&first));
    assert_eq!(after.set_up().await.agent_id, first.agent_id);
    assert_eq!(after.simulator.voice_counts(), ONE_OF_EACH);
    assert_eq!(after.voice.find_conversation("a1").await, Ok(Some(id.clone())));
    // Its token is gone, so it cannot use a tool.
    assert!(after.voice.practice_call(&id, None).await.unwrap().has_ended);
    assert!(after.inbox.tool_calls.lock().is_empty());
}
