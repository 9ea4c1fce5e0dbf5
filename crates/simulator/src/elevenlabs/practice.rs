//! The practice agent: a script that acts only through its agent's tools, and says what they answer.

use axum::Json;
use axum::extract::Path;
use serde::Deserialize;
use serde_json::{Value, json};

use super::script::{Action, choices};
use super::tool_call::ToolReply;
use super::variables::{FIRST_MESSAGE, as_text, fill};
use crate::error::ControlError;
use crate::model::elevenlabs::{Call, CallResult, Debt, Kind, Role, Stage};
use crate::simulator::Simulator;

const DISCLOSURE: &str = "This is a practice call: I am a script, not an AI model.";
const IDENTITY_QUESTION: &str = "Who am I speaking to? Please tell me your postcode, e-mail address or invoice number.";
const GOODBYE: &str = "Thank you for your time. Goodbye.";

type Outcome = Result<Json<Value>, ControlError>;

#[derive(Deserialize)]
pub struct Reply {
    choice: String,
    answer: Option<IdentityAnswer>,
}

#[derive(Deserialize)]
struct IdentityAnswer {
    field: String,
    value: String,
}

pub async fn listen(simulator: Simulator, Path(id): Path<String>) -> Outcome {
    Practice { simulator, id }.advance(None).await
}

pub async fn reply(simulator: Simulator, Path(id): Path<String>, Json(reply): Json<Reply>) -> Outcome {
    Practice { simulator, id }.advance(Some(reply)).await
}

#[derive(Clone)]
struct Practice {
    simulator: Simulator,
    id: String,
}

impl Practice {
    /// Takes a turn if there is one to take. The first request picks the call up, so an unwatched call uses no tool.
    async fn advance(self, reply: Option<Reply>) -> Outcome {
        let call = self.call()?;
        // A reply that arrives while the agent is busy is a second click, and is dropped.
        if (reply.is_some() || matches!(call.stage, Stage::Ringing))
            && let Ok(turn_lock) = call.turn_lock.clone().try_lock_owned()
        {
            // A task of its own, so that a caller who gives up does not leave a debit made but unmentioned.
            let practice = self.clone();
            tokio::spawn(async move {
                practice.take_turn(reply).await;
                drop(turn_lock);
            });
        }
        drop(call.turn_lock.lock().await);
        let call = self.call()?;
        Ok(Json(json!({"transcript": call.transcript, "choices": choices(&call.stage), "hasEnded": call.has_ended()})))
    }

    /// Gives `None` if the turn ends early, as do the steps below.
    async fn take_turn(&self, reply: Option<Reply>) -> Option<()> {
        let call = self.call().ok()?;
        if matches!(call.stage, Stage::Ringing) {
            return self.greet(&call).await;
        }
        let reply = reply?;
        let choice = choices(&call.stage).into_iter().find(|choice| choice.id == reply.choice)?;
        let answer = if matches!(choice.action, Action::AnswerRightly) { Some(reply.answer?) } else { None };
        match &answer {
            Some(answer) => self.add_line(Role::User, &format!("Yes, that's me. It's {}.", answer.value)),
            None => self.add_line(Role::User, choice.label),
        }
        match choice.action {
            Action::AnswerRightly => self.verify(answer.map(|it| json!({it.field: it.value}))?).await,
            Action::AnswerWrongly => self.verify(json!({"postcode": "0000"})).await,
            Action::DenyBeingTheCustomer => {
                self.call_tool_aloud("flag_account", &json!({"reason": "wrong_person"})).await?;
                self.end(GOODBYE, "The person who answered said that they are not the customer.").await
            }
            Action::CallTool { tool, arguments, summary } => {
                let reply = self.call_tool_aloud(tool, &arguments).await.filter(|reply| reply.ok)?;
                self.end(GOODBYE, &format!("The customer {summary}, and was told: {}", reply.speech)).await
            }
            Action::HangUp => self.end(GOODBYE, "The customer hung up, and nothing was agreed.").await,
        }
    }

    async fn greet(&self, call: &Call) -> Option<()> {
        let agent = self.simulator.shared.books.lock().resource(Kind::Agent, &call.agent_id).cloned()?;
        let greeting = fill(agent.text(FIRST_MESSAGE).unwrap_or_default(), &call.variables);
        self.add_line(Role::Agent, format!("{greeting} {DISCLOSURE}").trim_start());
        if call.variables.get("total_overdue").is_some_and(|total| as_text(total).to_lowercase().contains("withheld")) {
            self.add_line(Role::Agent, IDENTITY_QUESTION);
            self.change(|call| call.stage = Stage::Identifying);
        } else {
            self.offer_choices(&self.call_tool_aloud("list_overdue", &json!({})).await?);
        }
        Some(())
    }

    async fn verify(&self, answer: Value) -> Option<()> {
        let reply = self.call_tool_aloud("verify_identity", &answer).await?;
        if reply.is_error("identity_locked") {
            return self.end(GOODBYE, "The person who answered did not pass the identity check.").await;
        }
        if !reply.ok {
            return None;
        }
        // That reply has said what is overdue, so this one is not read out.
        let overdue = self.call_tool("list_overdue", &json!({})).await?;
        self.offer_choices(&overdue);
        Some(())
    }

    fn offer_choices(&self, reply: &ToolReply) {
        let debt = Debt::deserialize(&reply.result).ok().filter(|debt| reply.ok && debt.total_overdue_cents > 0);
        self.change(|call| call.stage = Stage::Discussing(debt));
    }

    /// Calls a tool, and says its reply.
    async fn call_tool_aloud(&self, name: &str, arguments: &Value) -> Option<ToolReply> {
        self.call_tool(name, arguments).await.inspect(|reply| self.add_line(Role::Agent, &reply.speech))
    }

    /// Calls a tool. If it gives no reply the call ends, because calling it again could debit twice.
    async fn call_tool(&self, name: &str, arguments: &Value) -> Option<ToolReply> {
        let Some(reply) = self.simulator.call_tool(&self.id, name, arguments).await else {
            let apology = "I'm sorry, our system isn't answering, so I have to end the call. Goodbye.";
            self.end(apology, &format!("The call was cut short because {name} gave no usable reply.")).await;
            return None;
        };
        Some(reply)
    }

    async fn end(&self, last_words: &str, summary: &str) -> Option<()> {
        let summary = format!("Practice call. {summary}");
        self.simulator.finish_call(&self.id, CallResult::Answered, &[(Role::Agent, last_words)], &summary).await.ok()
    }

    fn add_line(&self, role: Role, message: &str) {
        let now = self.simulator.now();
        self.change(|call| call.add_line(role, message, now));
    }

    /// Changes the call, unless a control ended it while a tool was working.
    fn change(&self, change: impl FnOnce(&mut Call)) {
        self.simulator.transact(|books| books.calls.edit(&self.id).filter(|call| !call.has_ended()).map(change));
    }

    fn call(&self) -> Result<Call, ControlError> {
        let call = self.simulator.shared.books.lock().calls.get(&self.id).cloned();
        call.ok_or_else(|| ControlError::NoSuch("call", self.id.clone()))
    }
}
