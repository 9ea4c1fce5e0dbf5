//! Text messages in both directions, and the numbers that have replied STOP.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Books, Index};

const STOP_WORDS: [&str; 8] = ["STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"];
const START_WORDS: [&str; 3] = ["START", "YES", "UNSTOP"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextRecord {
    pub id: String,
    pub is_inbound: bool,
    pub from: String,
    /// Empty for a reply from a number that was never texted, which reaches every sender.
    pub to: String,
    pub body: String,
    pub at: Timestamp,
}

impl Index {
    pub(super) fn add_text(&mut self, text: &TextRecord) {
        let word = text.body.trim().to_uppercase();
        if text.is_inbound && STOP_WORDS.contains(&word.as_str()) {
            self.stopped_numbers.insert(text.from.clone());
        } else if text.is_inbound && START_WORDS.contains(&word.as_str()) {
            self.stopped_numbers.remove(&text.from);
        }
    }
}

impl Books {
    pub fn has_stopped(&self, number: &str) -> bool {
        self.index.stopped_numbers.contains(number)
    }

    pub fn record_text(&mut self, is_inbound: bool, from: String, to: String, body: String) -> TextRecord {
        let id = format!("SM{:032x}", rand::random::<u128>());
        let text = TextRecord { id, is_inbound, from, to, body, at: self.now };
        self.index.add_text(&text);
        self.texts.put(text.id.clone(), text.clone());
        text
    }
}
