//! `settlemate a2a`, scripted and against stand-ins for both kinds of model API.

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;

use super::commands::beside;
use crate::support::process::{run, settlemate};
use crate::support::*;

on_both_databases!(
    scripted_agents_pay_once_or_are_declined,
    claude_hears_its_own_turns_and_each_result,
    an_openai_model_recovers_from_bad_arguments,
    a_reasoning_model_gets_its_reasoning_back_through_the_responses_api,
    a_model_that_only_says_it_paid_or_is_cut_off_fails_the_run,
);

/// Out of order and oddly spaced, as no serialiser would write it back.
const THINKING: &str = r#"{"type":"thinking", "thinking":"Next.",  "signature":"c2ln"}"#;

type Heard = Arc<Mutex<Vec<(HeaderMap, String)>>>;

/// Serves `answer` at `path`, after one "overloaded".
async fn stand_in(path: &str, answer: fn(&Value) -> String) -> (String, Heard) {
    let heard = Heard::default();
    let log = heard.clone();
    let handle = async move |headers: HeaderMap, body: String| {
        let mut log = log.lock().unwrap();
        log.push((headers, body.clone()));
        let status = StatusCode::from_u16(if log.len() == 1 { 529 } else { 200 }).unwrap();
        (status, answer(&serde_json::from_str(&body).unwrap()))
    };
    let (listener, url) = listen().await;
    tokio::spawn(axum::serve(listener, axum::Router::new().route(path, post(handle))).into_future());
    (url, heard)
}

/// The call that a model that has read `request` would make at this step, if any.
fn next_call(request: &Value, step: usize) -> Option<(&'static str, Value)> {
    let said = request.get("input").unwrap_or(&request["messages"]).to_string();
    let word = |start: &str| {
        Some(format!(
            "{start}{}",
            said.split_once(start)?.1.split(|it: char| !it.is_alphanumeric() && it != '-').next()?
        ))
    };
    let (payer, cents) = (word("cus_"), if said.contains("900000") { 900_000 } else { 120_000 });
    let billing = [
        ("create_payer", json!({ "firstName": word("Sample Cafe "), "emailAddress": "accounts@example.com" })),
        (
            "add_bank_account",
            json!({ "payerId": payer, "accountName": "Cafe", "bsb": "000-000", "accountNumber": "91827364" }),
        ),
        (
            "create_invoice",
            json!({ "payerId": payer, "amountCents": cents, "dueDate": "2027-03-15", "description": "Work" }),
        ),
    ];
    let charge = (
        "charge_now",
        json!({ "payerId": payer, "amountCents": cents, "description": "Work", "agreedBy": "The customer" }),
    );
    let finance = [("get_agent_limits", json!({})), charge.clone(), charge];
    let is_billing = request["tools"].to_string().contains("\"create_payer\"");
    (if is_billing { billing } else { finance }).into_iter().nth(step)
}

fn turns_taken(request: &Value) -> usize {
    request["messages"].as_array().unwrap().iter().filter(|message| message["role"] == "assistant").count()
}

fn claude(request: &Value) -> String {
    let (block, reason) = match turns_taken(request).checked_sub(1).map(|step| next_call(request, step)) {
        None => (json!({ "type": "text", "text": "One moment. " }), "pause_turn"),
        Some(Some((name, input))) => {
            (json!({ "type": "tool_use", "id": "toolu_1", "name": name, "input": input }), "tool_use")
        }
        Some(None) => (json!({ "type": "text", "text": "All \u{1b}[2J done." }), "end_turn"),
    };
    format!(r#"{{"content":[{THINKING},{block}],"stop_reason":"{reason}"}}"#)
}

fn chat_reply(call: Option<(&str, String)>, reason: &str) -> String {
    let calls =
        call.map(|(name, arguments)| json!([{ "id": "call_1", "function": { "name": name, "arguments": arguments } }]));
    json!({ "choices": [{ "message": { "role": "assistant", "content": "Paid.", "tool_calls": calls }, "finish_reason": reason }] }).to_string()
}

fn chat_call(request: &Value, step: usize) -> Option<(&'static str, String)> {
    next_call(request, step).map(|(name, arguments)| (name, arguments.to_string()))
}

async fn no_grant_is_left_active(world: &World) {
    assert!(world.get("grants").await["grants"].as_array().unwrap().iter().all(|grant| grant["active"] == false));
}

async fn scripted_agents_pay_once_or_are_declined(world: &mut World) {
    let (passed, output) = beside(world, &["a2a", "--scenario", "blocked"], &[]).await;
    assert!(
        passed && output.contains("scripted, with no model") && output.contains("finance: I could not"),
        "{output}"
    );
    assert!(world.debits().is_empty());

    let (passed, output) = beside(world, &["a2a", "--scenario", "normal"], &[]).await;
    assert!(passed && output.contains("one debit of $1,200.00"), "{output}");
    assert_eq!((world.debit_amounts(), world.debits()[0].date.to_string()), (vec![120_000], "2027-03-01".into()));
    no_grant_is_left_active(world).await;
}

#[test]
fn with_no_server_it_uses_a_demo_that_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let (passed, output) = run(settlemate(folder.path(), &["a2a"]).env("TMPDIR", folder.path()));
    assert!(passed && output.contains("in demo mode"), "{output}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

async fn claude_hears_its_own_turns_and_each_result(world: &mut World) {
    let (url, heard) = stand_in("/v1/messages", claude).await;
    let settings = [("ANTHROPIC_BASE_URL", url.as_str()), ("ANTHROPIC_API_KEY", "sk-test")];
    let last = || heard.lock().unwrap().pop().unwrap();

    let (passed, output) = beside(world, &["a2a"], &settings).await;

    // It charges twice, and pays once.
    assert!(passed && !output.contains(['\u{1b}']) && !output.contains("91827364"), "{output}");
    assert_eq!(world.debit_amounts(), [120_000]);
    let (headers, body) = last();
    assert!(headers["x-api-key"] == "sk-test" && headers.contains_key("anthropic-version"));
    assert_eq!(body.matches(THINKING).count(), 4);
    let request: Value = serde_json::from_str(&body).unwrap();
    let fields: Vec<&String> = request.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["max_tokens", "messages", "model", "system", "tools"]);
    assert_eq!(request["tools"][0]["input_schema"]["type"], "object");

    assert!(beside(world, &["a2a", "--scenario", "blocked"], &settings).await.0);
    let request: Value = serde_json::from_str(&last().1).unwrap();
    let result = &request["messages"].as_array().unwrap().last().unwrap()["content"][0];
    assert_eq!((&result["tool_use_id"], &result["is_error"]), (&json!("toolu_1"), &json!(true)));
}

async fn an_openai_model_recovers_from_bad_arguments(world: &mut World) {
    let (url, heard) = stand_in("/v1/chat/completions", |request| match turns_taken(request) {
        0 => chat_reply(Some(("charge_now", "{oops".into())), "tool_calls"),
        1 => chat_reply(Some(("refund", "{}".into())), "tool_calls"),
        turn => chat_reply(chat_call(request, turn - 2), "stop"),
    })
    .await;

    let (passed, output) =
        beside(world, &["a2a", "--openai-url", &format!("{url}/v1")], &[("OPENAI_API_KEY", "sk-test")]).await;

    assert!(passed && output.contains("must be a JSON object") && output.contains("no tool named refund"), "{output}");
    assert_eq!(world.debit_amounts(), [120_000]);
    let (headers, body) = heard.lock().unwrap().pop().unwrap();
    assert_eq!(headers["authorization"], "Bearer sk-test");
    let result = &serde_json::from_str::<Value>(&body).unwrap()["messages"][3];
    assert_eq!((&result["role"], &result["tool_call_id"]), (&json!("tool"), &json!("call_1")));
}

async fn a_model_that_only_says_it_paid_or_is_cut_off_fails_the_run(world: &mut World) {
    let boasts: fn(&Value) -> String = |request| {
        chat_reply(chat_call(request, turns_taken(request)).filter(|(name, _)| *name != "charge_now"), "stop")
    };
    let is_cut_off: fn(&Value) -> String = |request| {
        let call = chat_call(request, turns_taken(request));
        let reason = if call.as_ref().is_some_and(|(name, _)| *name == "charge_now") { "length" } else { "stop" };
        chat_reply(call, reason)
    };
    let loops: fn(&Value) -> String = |_| chat_reply(Some(("get_agent_limits", String::new())), "tool_calls");
    for (model, expected) in [(boasts, "paid $0.00 of $1,200.00"), (is_cut_off, "stopped early"), (loops, "12 turns")] {
        let (url, _) = stand_in("/chat/completions", model).await;
        let (passed, output) = beside(world, &["a2a", "--openai-url", &url], &[]).await;
        assert!(!passed && output.contains(expected), "{output}");
    }
    assert!(world.debits().is_empty());
    no_grant_is_left_active(world).await;
}

async fn a_reasoning_model_gets_its_reasoning_back_through_the_responses_api(world: &mut World) {
    let (url, heard) = stand_in("/v1/responses", |request| {
        let step = request["input"].as_array().unwrap().iter().filter(|item| item["type"] == "reasoning").count();
        let item = match chat_call(request, step) {
            Some((name, arguments)) => {
                json!({ "type": "function_call", "call_id": "call_1", "name": name, "arguments": arguments })
            }
            None => json!({ "type": "message", "content": [{ "type": "output_text", "text": "All paid." }] }),
        };
        json!({ "status": "completed", "output": [{ "type": "reasoning", "encrypted_content": "c2ln" }, item] })
            .to_string()
    })
    .await;

    let command = ["a2a", "--provider", "openai-responses", "--openai-url", &format!("{url}/v1")];
    let (passed, output) = beside(world, &command, &[("OPENAI_API_KEY", "sk-test")]).await;

    assert!(passed && output.contains("All paid."), "{output}");
    assert_eq!(world.debit_amounts(), [120_000]);
    let request: Value = serde_json::from_str(&heard.lock().unwrap().pop().unwrap().1).unwrap();
    assert_eq!(
        (&request["input"][3]["type"], &request["input"][3]["call_id"]),
        (&json!("function_call_output"), &json!("call_1"))
    );
    assert!(request["store"] == false && request["tools"][0]["name"].is_string());
}
