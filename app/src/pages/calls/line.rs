//! A phone call as one row of a list.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::call::CallState;
use settlemate_domain::id::CallId;

use crate::components::{Row, Tone};
use crate::format::{call_path, dotted};

#[derive(Clone, Serialize, Deserialize)]
pub struct CallLine {
    pub id: CallId,
    pub title: String,
    /// In the business's time zone.
    pub when: String,
    pub state: CallState,
    pub summary: Option<String>,
}

#[cfg(feature = "ssr")]
impl CallLine {
    pub fn of(row: settlemate_domain::call::CallRow, narrator: &crate::server::Narrator) -> Self {
        let (call, who) = (row.call, row.payer_name);
        let who = who.unwrap_or_else(|| format!("an unknown number {}", call.number));
        Self {
            title: format!("Call {} {}", if call.is_inbound { "from" } else { "to" }, who.trim_end()),
            when: narrator.when(call.started_at),
            id: call.id,
            state: call.state,
            summary: call.summary,
        }
    }
}

pub fn look(state: CallState) -> (Tone, &'static str) {
    match state {
        CallState::Dialling => (Tone::Accent, "Dialling"),
        CallState::Unknown => (Tone::Warning, "Not confirmed"),
        CallState::InProgress => (Tone::Accent, "In progress"),
        CallState::Answered => (Tone::Good, "Answered"),
        CallState::Voicemail => (Tone::Plain, "Voicemail"),
        CallState::Busy => (Tone::Plain, "Busy"),
        CallState::NoAnswer => (Tone::Plain, "No answer"),
        CallState::Failed => (Tone::Bad, "Failed"),
        CallState::NotPlaced => (Tone::Bad, "Not placed"),
    }
}

pub fn rows(calls: Vec<CallLine>) -> AnyView {
    let row = |call: CallLine| {
        let note = dotted([Some(call.when), call.summary]);
        view! { <Row title=call.title href=call_path(&call.id) note=note badge=look(call.state) /> }
    };
    view! { <ul class="rows">{calls.into_iter().map(row).collect_view()}</ul> }.into_any()
}
