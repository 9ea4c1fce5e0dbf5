//! The practice agent: a script that acts only through its agent's tools, and says what they answer.

use axum::Json;
use axum::extract::{Path, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Sim;
use super::script::{Action, choices};
use super::tool_call::ToolReply;
use super::variables::{FIRST_MESSAGE, as_text, fill};
use crate::books::voice::{Call, CallResult, Debt, Kind, Role, Stage};
use crate::{ControlError, Simulator};

const DISCLOSURE: &str = "This is a practice call: I am a script, not an AI model.";
const IDENTITY_QUESTION: &str = "Who am I speaking to? Please tell me your postcode, e-mail address or invoice number.";
const GOODBYE: &str = "Thank you for your time. Goodbye.";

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

pub async fn listen(State(simulator): Sim, Path(id): Path<String>) -> Result<Json<Value>, ControlError> {
    Practice { simulator, id }.advance(None).await
}

pub async fn reply(
    State(simulator): Sim,
    Path(id): Path<String>,
    Json(reply): Json<Reply>,
) -> Result<Json<Value>, ControlError> {
    Practice { simulator, id }.advance(Some(reply)).await
}

#[derive(Clone)]
struct Practice {
    simulator: Simulator,
    id: String,
}

impl Practice {
    /// The first look at a ringing call picks it up, so a call that nobody looks at uses no tool.
    async fn advance(self, reply: Option<Reply>) -> Result<Json<Value>, ControlError> {
        let call = self.call()?;
        // A reply that arrives while the agent is busy is a second click, and is dropped.
        if (reply.is_some() || matches!(call.stage, Stage::Ringing))
            && let Ok(floor) = call.floor.clone().try_lock_owned()
        {
            // A task of its own, so that a caller who gives up does not leave a debit made but unmentioned.
            let practice = self.clone();
            tokio::spawn(async move {
                practice.take_turn(reply).await;
                drop(floor);
            });
        }
        drop(call.floor.lock().await);
        let call = self.call()?;
        Ok(Json(json!({"transcript": call.transcript, "choices": choices(&call.stage), "hasEnded": call.has_ended()})))
    }

    /// Each step gives `None` where the turn stops short.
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
                self.use_tool("flag_account", &json!({"reason": "wrong_person"})).await?;
                self.end(GOODBYE, "The person who answered said that they are not the customer.").await
            }
            Action::Ask { tool, arguments, wish } => {
                let reply = self.use_tool(tool, &arguments).await.filter(|reply| reply.ok)?;
                self.end(GOODBYE, &format!("The customer {wish}, and was told: {}", reply.speech)).await
            }
            Action::HangUp => self.end(GOODBYE, "The customer hung up, and nothing was agreed.").await,
        }
    }

    async fn greet(&self, call: &Call) -> Option<()> {
        let agent = self.simulator.shared.books.lock().resource(Kind::Agent, &call.agent_id).cloned()?;
        let greeting = fill(agent.text(FIRST_MESSAGE).unwrap_or_default(), &call.variables);
        self.add_line(Role::Agent, format!("{greeting} {DISCLOSURE}").trim_start());
        if !call.variables.get("total_overdue").is_some_and(|total| as_text(total).to_lowercase().contains("withheld"))
        {
            return self.discuss_debt().await;
        }
        self.add_line(Role::Agent, IDENTITY_QUESTION);
        self.change(|call| call.stage = Stage::Identifying);
        Some(())
    }

    async fn verify(&self, answer: Value) -> Option<()> {
        let reply = self.use_tool("verify_identity", &answer).await?;
        if reply.is_error("identity_locked") {
            return self.end(GOODBYE, "The person who answered did not pass the identity check.").await;
        }
        if !reply.ok {
            return None;
        }
        // That reply has said what is overdue, so this one is not read out.
        let overdue = self.ask_tool("list_overdue", &json!({})).await?;
        self.offer_choices(&overdue);
        Some(())
    }

    async fn discuss_debt(&self) -> Option<()> {
        self.offer_choices(&self.use_tool("list_overdue", &json!({})).await?);
        Some(())
    }

    fn offer_choices(&self, reply: &ToolReply) {
        let debt = Debt::deserialize(&reply.result).ok().filter(|debt| reply.ok && debt.total_overdue_cents > 0);
        self.change(|call| call.stage = Stage::Discussing(debt));
    }

    /// Says the tool's reply.
    async fn use_tool(&self, name: &str, arguments: &Value) -> Option<ToolReply> {
        self.ask_tool(name, arguments).await.inspect(|reply| self.add_line(Role::Agent, &reply.speech))
    }

    /// With no reply the call ends, because asking again could debit twice.
    async fn ask_tool(&self, name: &str, arguments: &Value) -> Option<ToolReply> {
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

    /// A control may have ended the call while a tool was working.
    fn change(&self, change: impl FnOnce(&mut Call)) {
        self.simulator.transact(|books| books.calls.edit(&self.id).filter(|call| !call.has_ended()).map(change));
    }

    fn call(&self) -> Result<Call, ControlError> {
        let call = self.simulator.shared.books.lock().calls.get(&self.id).cloned();
        call.ok_or_else(|| ControlError::NoSuch("call", self.id.clone()))
    }
}
