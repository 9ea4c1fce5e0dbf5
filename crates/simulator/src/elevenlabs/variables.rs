//! Dynamic variables: `{{name}}` in an agent's words, and named sources in its tools.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::tools::{HEADERS, PROPERTIES};
use crate::books::Books;
use crate::model::elevenlabs::Resource;

pub const FIRST_MESSAGE: &str = "/conversation_config/agent/first_message";
const PROMPT: &str = "/conversation_config/agent/prompt/prompt";

pub fn is_secret(name: &str) -> bool {
    name.starts_with("secret__")
}

/// ElevenLabs supplies these itself.
pub fn is_reserved(name: &str) -> bool {
    name.starts_with("system__")
}

pub fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Puts the variables into a template. It makes one pass, so that braces in a customer's name stay as they are.
pub fn fill(template: &str, variables: &Map<String, Value>) -> String {
    let mut pieces = template.split("{{");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        match piece.split_once("}}").and_then(|(name, rest)| Some((variables.get(name.trim())?, rest))) {
            Some((value, rest)) => text + &as_text(value) + rest,
            None => text + "{{" + piece,
        }
    })
}

/// The variables that the agent uses and the call does not have.
pub fn missing<'a>(books: &'a Books, agent: &'a Resource, variables: &Map<String, Value>) -> Vec<&'a str> {
    let words = [FIRST_MESSAGE, PROMPT].into_iter().filter_map(|pointer| agent.text(pointer));
    let in_words =
        words.flat_map(|text| text.split("{{").skip(1)).filter_map(|piece| Some(piece.split_once("}}")?.0.trim()));
    let in_tools = books.tools_of(agent).flat_map(|tool| {
        let in_headers = tool.fields(HEADERS).filter_map(|(_, header)| header.get("variable_name"));
        let in_body = tool.fields(PROPERTIES).filter_map(|(_, property)| property.get("dynamic_variable"));
        in_headers.chain(in_body).filter_map(Value::as_str)
    });
    let used: BTreeSet<&str> = in_words.chain(in_tools).collect();
    used.into_iter().filter(|name| !name.is_empty() && !is_reserved(name) && !variables.contains_key(*name)).collect()
}
