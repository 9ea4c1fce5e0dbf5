//! An agent's status today: whether it can work, and how much of its limits it has used.

use jiff::civil::Date;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::grant::Spend;
use settlemate_domain::{Cents, Grant};

use crate::Values;
use crate::components::{Meter, Tone};
use crate::forms::{ActionButton, Command};

#[derive(Clone, Serialize, Deserialize)]
pub struct Agent {
    pub grant: Grant,
    pub last_day: Option<Date>,
    spend: Spend,
    has_expired: bool,
    is_stopped: bool,
}

impl Agent {
    #[cfg(feature = "ssr")]
    pub fn new(caller: &crate::server::Caller, (grant, spend): (Grant, Spend)) -> settlemate_engine::Result<Self> {
        Ok(Self {
            last_day: caller.last_day(&grant)?,
            has_expired: grant.has_expired(caller.moment.now),
            is_stopped: caller.business.agents_stopped,
            grant,
            spend,
        })
    }

    pub fn look(&self) -> (Tone, &'static str) {
        match self {
            Self { has_expired: true, .. } => (Tone::Plain, "Expired"),
            _ if !self.grant.active => (Tone::Warning, "Paused"),
            Self { is_stopped: true, .. } => (Tone::Warning, "Stopped"),
            _ => (Tone::Good, "Active"),
        }
    }

    pub fn usage(&self) -> impl IntoView + use<> {
        let meter = |period: &'static str, used: Cents, limit: Cents| {
            let tone = if used < limit { Tone::Accent } else { Tone::Warning };
            view! {
                <div>
                    <p class="flex flex-wrap justify-between gap-x-3">
                        <span class="text-muted">{period}</span>
                        <span class="font-medium tabular-nums">{format!("{used} of {limit}")}</span>
                    </p>
                    <Meter part=used whole=limit tone=tone />
                </div>
            }
        };
        let today = meter("Today", self.spend.today, self.grant.max_daily_cents);
        let month = self.grant.max_monthly_cents.map(|limit| meter("This month", self.spend.this_month, limit));
        view! { <div class="grid gap-3">{today}{month}</div> }
    }

    pub fn pause_button(&self, class: &'static str) -> impl IntoView + use<> {
        let (active, label) = if self.grant.active { ("false", "Pause") } else { ("true", "Resume") };
        let values = Values::of(&[("agentId", &self.grant.agent_id), ("active", active)]);
        let name = self.grant.name.clone();
        view! { <ActionButton command=Command::PauseAgent values=values label=label about=name class=class /> }
    }
}
