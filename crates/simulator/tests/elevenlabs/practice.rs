use serde_json::{Value, json};
use settlemate_connectors::elevenlabs::*;

use crate::rig::*;

struct Call {
    rig: Rig,
    id: String,
}

impl Call {
    async fn answered(total_overdue: &str) -> Self {
        let rig = Rig::start().await;
        let id = rig.place(&new_call(&rig.set_up().await.agent_id, "a1", total_overdue)).await;
        let call = Self { rig, id };
        call.read().await;
        call
    }

    async fn read(&self) -> Practice {
        self.rig.voice.practice_call(&self.id, None).await.unwrap()
    }

    async fn say(&self, choice: &str) -> Practice {
        let answer = Some(IdentityAnswer { field: "email".into(), value: "zoe@example.com".into() });
        self.rig.voice.practice_call(&self.id, Some(&PracticeReply { choice: choice.into(), answer })).await.unwrap()
    }

    fn tool_calls(&self) -> Vec<Value> {
        self.rig.inbox.tool_calls.lock().iter().map(|(_, body)| body.clone()).collect()
    }
}

fn offered(practice: &Practice) -> Vec<&str> {
    practice.choices.iter().map(|choice| choice.id.as_str()).collect()
}

#[tokio::test]
async fn identity_comes_first_and_a_refusal_returns_to_the_choices() {
    let call = Call::answered("withheld until verified").await;
    let opening = call.read().await;
    assert!(opening.transcript[0].text.starts_with("Hello Zoë. This is a practice call: I am a script"));
    assert_eq!(offered(&opening), ["right_answer", "wrong_answer", "wrong_person"]);
    assert_eq!(call.say("pay_now").await, opening);
    assert!(call.tool_calls().is_empty());

    assert_eq!(call.say("wrong_answer").await.choices, opening.choices);
    let verified = call.say("right_answer").await;
    // The check's own reply is the last thing said: the list is asked for, but not read out after it.
    assert_eq!((verified.transcript.last().unwrap().text.as_str(), verified.choices.len()), ("Done.", 10));
    let refused = call.say("small_plan").await;
    assert_eq!(refused.transcript.last().unwrap().text, "Did you mean $300?");
    assert_eq!(refused.choices, verified.choices);

    let ended = call.say("plan").await;
    assert!(ended.has_ended && ended.choices.is_empty());
    let [delivered] = call.rig.deliveries().try_into().unwrap();
    assert_eq!((delivered.ending, delivered.transcript), (Some(Ending::Answered), ended.transcript));
    assert!(delivered.summary.unwrap().contains("asked for a plan"));
    for (headers, _) in call.rig.inbox.tool_calls.lock().iter() {
        assert_eq!(headers["x-voice-secret"], VOICE_SECRET);
        assert_eq!(headers["x-call-token"], "token-of-a1");
    }
}

#[tokio::test]
async fn each_choice_calls_its_tool_and_ends_the_call() {
    let description = "Overdue balance";
    let plan = json!({
        "tool": "create_payment_plan", "totalAmountCents": 30_000, "instalments": 3, "frequency": "fortnightly",
        "startDate": "2027-03-06", "description": description,
    });
    // Today is a Friday.
    let friday =
        json!({"tool": "schedule_payment", "amountCents": 30_000, "date": "2027-03-12", "description": description});
    let payments = [
        ("pay_now", json!({"tool": "charge_now", "amountCents": 30_000, "description": description})),
        ("pay_friday", friday),
        ("plan", plan),
        ("transfer", json!({"tool": "record_promise_to_pay", "amountCents": 30_000, "date": "2027-03-08"})),
        ("hang_up", json!({"tool": "list_overdue"})),
    ];
    let flags = ["dispute", "hardship", "already_paid", "stop_calling"];
    let flags = flags.map(|reason| (reason, json!({"tool": "flag_account", "reason": reason})));
    for (choice, last_tool_call) in payments.into_iter().chain(flags) {
        let call = Call::answered("$300").await;
        assert!(call.say(choice).await.has_ended, "{choice}");
        assert_eq!(call.tool_calls().last(), Some(&last_tool_call));
    }
}

#[tokio::test]
async fn a_stranger_never_hears_the_debt() {
    let verify = json!({"tool": "verify_identity", "postcode": "0000"});
    let flag = json!({"tool": "flag_account", "reason": "wrong_person"});
    for (choice, tool_calls) in [("wrong_answer", vec![verify; 3]), ("wrong_person", vec![flag])] {
        let call = Call::answered("withheld").await;
        for _ in 0..4 {
            call.say(choice).await;
        }
        let ended = call.read().await;
        assert!(ended.has_ended && ended.transcript.iter().all(|turn| !turn.text.contains("$300")), "{ended:?}");
        assert_eq!(call.tool_calls(), tool_calls);
    }
}

#[tokio::test]
async fn a_double_click_debits_once() {
    let call = Call::answered("$300").await;
    let inbox = &call.rig.inbox;
    inbox.tool_was_called.notified().await;
    let gate = inbox.gate.lock().await;
    let (first, second, ()) = tokio::join!(call.say("pay_now"), call.say("pay_now"), async {
        inbox.tool_was_called.notified().await;
        drop(gate);
    });
    assert_eq!(first, second);
    assert_eq!(call.tool_calls().iter().filter(|body| body["tool"] == "charge_now").count(), 1);
}

#[tokio::test]
async fn a_made_up_agent_has_no_script() {
    let rig = Rig::start().await;
    let id = rig.place(&new_call("made_up", "a1", "$300")).await;
    let silence = Practice { transcript: Vec::new(), choices: Vec::new(), has_ended: false };
    assert_eq!(rig.voice.practice_call(&id, None).await, Ok(silence));
    assert!(matches!(rig.voice.practice_call("conv_none", None).await, Err(VoiceError::Refused { status: 404, .. })));
}
