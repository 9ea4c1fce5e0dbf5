//! Dynamic variables: `{{name}}` in an agent's words, and named sources in its tools.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::tools::{HEADERS, PROPERTIES};
use crate::books::Books;
use crate::books::voice::Resource;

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

/// In one pass, so that braces in a customer's name stay as they are.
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

/// Those that the agent uses and the call does not have.
pub fn missing<'a>(books: &'a Books, agent: &'a Resource, variables: &Map<String, Value>) -> Vec<&'a str> {
    let words = [FIRST_MESSAGE, PROMPT].into_iter().filter_map(|pointer| agent.text(pointer));
    let in_words =
        words.flat_map(|text| text.split("{{").skip(1)).filter_map(|piece| Some(piece.split_once("}}")?.0.trim()));
    let in_tools = books.tools_of(agent).flat_map(|tool| {
        [(HEADERS, "variable_name"), (PROPERTIES, "dynamic_variable")].into_iter().flat_map(|(pointer, source)| {
            let entries = tool.config.pointer(pointer).and_then(Value::as_object).into_iter().flatten();
            entries.filter_map(move |(_, entry)| entry.get(source)?.as_str())
        })
    });
    let used: BTreeSet<&str> = in_words.chain(in_tools).collect();
    used.into_iter().filter(|name| !name.is_empty() && !is_reserved(name) && !variables.contains_key(*name)).collect()
}
