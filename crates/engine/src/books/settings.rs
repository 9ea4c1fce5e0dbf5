//! The business's details and settings.

use jiff::tz::TimeZone;
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::calendar::Moment;
use settlemate_domain::input::{Abn, BusinessPhone, DebitUserId, Email, Slug, Text, one_of, patched};
use settlemate_domain::{Error, input, replies};
use settlemate_store::Tx;

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::ledger::Origin;
use crate::operation::{Operation, Route};
use crate::{Actor, Result};

input! {
    /// Show the business's settings and its clock.
    pub struct ShowSettings {}
}

replies! {
    pub struct Settings { pub settings: Business, #[serde(flatten)] moment: Moment }
}

impl Operation for ShowSettings {
    type Area = Books;
    type Output = Settings;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/settings");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Settings> {
        let (settings, moment) = books.business(&attempt.actor).await?;
        Ok(Settings { settings, moment })
    }
}

input! {
    /// Change the settings, or stop every agent.
    pub struct UpdateSettings {
        pub name: Option<Text<200>>,
        pub abn: Option<Abn>,
        pub email: Option<Email>,
        pub phone: Option<BusinessPhone>,
        pub time_zone: Option<String>,
        #[schemars(range(min = 0, max = 60))]
        pub pinch_retry_days: Option<i64>,
        pub debit_user_id: Option<DebitUserId>,
        pub agents_stopped: Option<bool>,
        pub call_agent_id: Option<Slug>,
        /// The fields to remove.
        #[serde(default)]
        #[schemars(extend("items" = one_of(&["abn", "email", "phone", "callAgentId", "debitUserId"])))]
        pub clear: Vec<String>,
    }
}

impl Operation for UpdateSettings {
    type Area = Books;
    type Output = Settings;
    const ACCESS: Access = Access::Owner("admin_update_settings");
    const ROUTE: Route = Route::Patch("/settings");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Settings> {
        attempt.commit(&books.store, self, update).await
    }
}

async fn update(tx: &mut Tx, attempt: &mut Attempt, change: &UpdateSettings) -> Result<Settings> {
    let change = change.clone();
    if let Some(agent_id) = &change.call_agent_id {
        tx.grant(agent_id).await?.ok_or_else(|| Error::invalid_field("callAgentId", "is not an agent"))?;
    }
    let old = tx.snapshot().business.clone();
    let zone = TimeZone::get(change.time_zone.as_ref().unwrap_or(&old.time_zone)).ok();
    let unknown_zone = || Error::invalid_field("timeZone", "must be a zone's name, like Australia/Perth");
    let business = Business {
        name: change.name.map(String::from).or(old.name),
        abn: patched(old.abn, change.abn, &change.clear, "abn"),
        email: patched(old.email, change.email, &change.clear, "email"),
        phone: patched(old.phone, change.phone, &change.clear, "phone"),
        time_zone: zone.as_ref().and_then(TimeZone::iana_name).ok_or_else(unknown_zone)?.to_owned(),
        pinch_retry_days: change.pinch_retry_days.unwrap_or(old.pinch_retry_days),
        debit_user_id: patched(old.debit_user_id, change.debit_user_id, &change.clear, "debitUserId"),
        agents_stopped: change.agents_stopped.unwrap_or(old.agents_stopped),
        call_agent_id: patched(old.call_agent_id, change.call_agent_id, &change.clear, "callAgentId"),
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
    Ok(Settings { settings: tx.snapshot().business.clone(), moment: tx.snapshot().moment })
}

impl Books {
    /// Whether this is the demo, a simulator, a sandbox or live. Anyone may know, since the sign-in page shows it.
    pub async fn mode(&self) -> Result<Option<Mode>> {
        Ok(self.store.read_briefly_with_snapshot().await?.1.business.mode)
    }

    pub async fn business(&self, actor: &Actor) -> Result<(Business, Moment)> {
        let (_, snapshot) = actor.read_briefly(&self.store).await?;
        Ok((snapshot.business, snapshot.moment))
    }
}
