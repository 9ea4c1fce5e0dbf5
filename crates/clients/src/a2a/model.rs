//! What decides an agent's next turn: a model behind one of three APIs, or a script.

use std::fmt;

use serde_json::Value;

use super::anthropic::Messages;
use super::api::{Api, Endpoint, ToolResult, Turn};
use super::openai::Chat;
use super::responses::Responses;
use super::roles::Role;
use crate::mcp::Catalogue;

/// What plays the agents.
pub enum Model {
    Anthropic(Endpoint),
    /// Chat completions.
    OpenAi(Endpoint),
    Responses(Endpoint),
    Scripted,
}

pub(super) enum Conversation {
    Anthropic(Messages),
    OpenAi(Chat),
    Responses(Responses),
    Scripted(Role, Vec<Value>),
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Anthropic(endpoint) | Self::OpenAi(endpoint) | Self::Responses(endpoint)) = self else {
            return formatter.write_str("scripted, with no model. Set ANTHROPIC_API_KEY or OPENAI_BASE_URL for one.");
        };
        let name = endpoint.model.as_deref().unwrap_or("the model");
        write!(formatter, "{name} at {}", endpoint.url.origin().ascii_serialization())
    }
}

impl Model {
    pub(super) fn converse(&self, role: Role, catalogue: &Catalogue) -> anyhow::Result<Conversation> {
        let (system, task) = (format!("{}\n\n{}", role.system_prompt(), catalogue.instructions), role.task());
        Ok(match self {
            Self::Anthropic(at) => {
                Conversation::Anthropic(Messages::new(Api::new(at)?, system, &task, &catalogue.tools)?)
            }
            Self::OpenAi(at) => Conversation::OpenAi(Chat::new(Api::new(at)?, &system, &task, &catalogue.tools)),
            Self::Responses(at) => {
                Conversation::Responses(Responses::new(Api::new(at)?, system, &task, &catalogue.tools))
            }
            Self::Scripted => Conversation::Scripted(role, Vec::new()),
        })
    }
}

impl Conversation {
    /// `tool_results` are those of the last turn's calls.
    pub async fn reply(&mut self, tool_results: Vec<ToolResult>) -> anyhow::Result<Turn> {
        match self {
            Self::Anthropic(messages) => messages.reply(&tool_results).await,
            Self::Responses(responses) => responses.reply(&tool_results).await,
            Self::OpenAi(chat) => chat.reply(&tool_results).await,
            Self::Scripted(role, results) => {
                results.extend(tool_results.into_iter().map(|tool_result| tool_result.result));
                Ok(role.scripted(results))
            }
        }
    }
}
