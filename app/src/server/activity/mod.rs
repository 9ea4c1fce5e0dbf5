//! Turns audit entries into sentences and details for people to read.

mod accounting;
mod books;
mod business;
mod chasing;
mod details;
mod imports;
mod parts;
mod reasons;
mod sentences;
mod tools;

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
pub(super) use reasons::because;
use settlemate_domain::audit::{AuditEntry, CUSTOMER, OWNER, PINCH, SYSTEM};
use settlemate_domain::calendar::days_between;
use settlemate_domain::grant::AgentName;
use settlemate_engine::Result;

use super::Caller;
use crate::Values;
use crate::components::{Activity, outcome_look};
use crate::format::short_date;

/// The filters of the audit page and of its export, as the engine names them.
pub fn audit_filters(query: &Values) -> [(&'static str, &str); 5] {
    ["agentId", "payerId", "outcome", "from", "to"].map(|name| (name, query.get(name)))
}

/// Puts audit entries and times into words, with the business's time zone and its agents' names.
pub struct Narrator {
    zone: TimeZone,
    today: Date,
    /// Agents' names by id, for entries that were written without a name.
    pub(crate) agents: BTreeMap<String, AgentName>,
}

impl Narrator {
    pub async fn new(caller: &Caller) -> Result<Self> {
        let agents = caller.engine.people.agent_names(&caller.actor).await?;
        let agents = agents.into_iter().map(|agent| (agent.agent_id.clone(), agent)).collect();
        Ok(Self { zone: caller.zone()?, today: caller.moment.today, agents })
    }

    /// The name to show for the entry's actor.
    pub fn who<'a>(&'a self, entry: &'a AuditEntry) -> &'a str {
        let name = if entry.agent_id == CUSTOMER { &entry.payer_name } else { &entry.actor_name };
        name.as_deref().unwrap_or_else(|| match entry.agent_id.as_str() {
            OWNER => "The business",
            SYSTEM => "SettleMate",
            PINCH => "Pinch",
            id => self.agents.get(id).map_or(id, |agent| agent.name.as_str()),
        })
    }

    pub fn sentence(&self, entry: &AuditEntry) -> String {
        sentences::sentence(self.who(entry), entry)
    }

    pub fn outcome(&self, entry: &AuditEntry) -> &'static str {
        outcome_look(entry.outcome).1
    }

    /// `instant` in the business's time zone.
    pub fn local(&self, instant: Timestamp) -> DateTime {
        self.zone.to_datetime(instant)
    }

    /// `Yesterday, 3:05 pm`.
    pub(crate) fn when(&self, instant: Timestamp) -> String {
        let local = self.local(instant);
        let day = match days_between(local.date(), self.today) {
            0 => "Today".to_owned(),
            1 => "Yesterday".to_owned(),
            _ => short_date(local.date()),
        };
        format!("{day}, {}", local.strftime("%-I:%M %P"))
    }

    pub(crate) fn activity(&self, entry: AuditEntry) -> Activity {
        Activity {
            seq: entry.seq,
            when: self.when(entry.ts),
            sentence: self.sentence(&entry),
            outcome: entry.outcome,
            details: self.details(&entry),
            customer_id: entry.payer_id,
        }
    }
}
