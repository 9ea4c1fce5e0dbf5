//! The business's details and settings.

use jiff::tz::TimeZone;
use serde::Deserialize;
use settlemate_domain::Error;
use settlemate_domain::business::Business;
use settlemate_domain::calendar::Moment;
use settlemate_domain::fields::{Arguments, Field, Kind, optional};
use settlemate_store::Tx;

use super::patched;
use crate::attempt::{Action, Attempt, NoArguments};
use crate::ledger::Origin;
use crate::upstream::upstream;
use crate::{Actor, Engine, Result};

pub const UPDATE: &[Field] = &[
    optional("name", Kind::Text(200)),
    optional("abn", Kind::Abn),
    optional("email", Kind::Email),
    optional("phone", Kind::Phone),
    optional("timeZone", Kind::Id),
    optional("pinchRetryDays", Kind::Whole(0, 60)),
    optional("debitUserId", Kind::DebitUserId),
    optional("agentsStopped", Kind::Flag),
    optional("callAgentId", Kind::Slug),
    optional("clear", Kind::SomeOf(&["abn", "email", "phone", "callAgentId", "debitUserId"])),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SettingsChange {
    name: Option<String>,
    abn: Option<String>,
    email: Option<String>,
    phone: Option<String>,
    time_zone: Option<String>,
    pinch_retry_days: Option<i64>,
    debit_user_id: Option<String>,
    agents_stopped: Option<bool>,
    call_agent_id: Option<String>,
    #[serde(default)]
    clear: Vec<String>,
}

async fn update(tx: &mut Tx, attempt: &mut Attempt, change: &SettingsChange) -> Result<Business> {
    if let Some(agent_id) = &change.call_agent_id {
        tx.grant(agent_id).await?.ok_or_else(|| Error::invalid_field("callAgentId", "is not an agent"))?;
    }
    let old = tx.head().business.clone();
    let zone = TimeZone::get(change.time_zone.as_ref().unwrap_or(&old.time_zone)).ok();
    let unknown_zone = || Error::invalid_field("timeZone", "must be a zone's name, like Australia/Perth");
    let business = Business {
        name: change.name.clone().or(old.name),
        abn: patched(old.abn, &change.abn, &change.clear, "abn"),
        email: patched(old.email, &change.email, &change.clear, "email"),
        phone: patched(old.phone, &change.phone, &change.clear, "phone"),
        time_zone: zone.as_ref().and_then(TimeZone::iana_name).ok_or_else(unknown_zone)?.to_owned(),
        pinch_retry_days: change.pinch_retry_days.unwrap_or(old.pinch_retry_days),
        debit_user_id: patched(old.debit_user_id, &change.debit_user_id, &change.clear, "debitUserId"),
        agents_stopped: change.agents_stopped.unwrap_or(old.agents_stopped),
        call_agent_id: patched(old.call_agent_id, &change.call_agent_id, &change.clear, "callAgentId"),
        ..old
    };
    let old_day = tx.today();
    tx.save_business(&business).await?;
    // Another zone may be on another day, which must not give agents a fresh limit.
    if tx.today() != old_day {
        tx.count_towards_today(old_day..=old_day).await?;
    }
    if business.awaits_review && !business.agents_stopped {
        super::backups::end_review(tx, &Origin::of(attempt)).await?;
    }
    Ok(tx.head().business.clone())
}

impl Engine {
    pub async fn business(&self, actor: &Actor) -> Result<(Business, Moment)> {
        let (_, head) = self.books_briefly(actor).await?;
        Ok((head.business, head.moment))
    }

    pub async fn update_business(&self, actor: &Actor, arguments: &Arguments) -> Result<Business> {
        self.attempt(actor, Action::Owner("admin_update_settings", UPDATE), arguments, update).await
    }

    pub fn has_pinch(&self) -> bool {
        self.inner.pinch.is_some()
    }

    /// Asks Pinch whether it accepts our credentials.
    pub async fn check_pinch(&self, actor: &Actor) -> Result<()> {
        let nothing = async |_: &mut Tx, _: &mut Attempt, _: &NoArguments| Ok(());
        self.attempt(actor, Action::Owner("admin_check_pinch", &[]), &Arguments::new(), nothing).await?;
        self.pinch()?.check_auth().await.map_err(upstream)
    }
}
