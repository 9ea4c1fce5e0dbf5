//! Reading grants, with their keys and what each agent has spent. Only [`AgentName`]s include removed agents.

use jiff::civil::Date;
use settlemate_domain::Grant;
use settlemate_domain::grant::{AgentName, Spend};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, Sql, from_row, sql};
use crate::{Db, Result};

/// A grant, with the hash of its agent's key and what that agent has spent.
#[derive(Clone, Debug)]
pub struct StoredGrant {
    pub grant: Grant,
    pub key_hash: String,
    pub spend: Spend,
}

from_row!(AgentName { agent_id, name, is_removed });
from_row!(Spend { today, this_month });
from_row!(StoredGrant { key_hash }, row => grant: Grant::from_row(row)?, spend: Spend::from_row(row)?);
// A grant that lists its customers starts with none, and `read_scopes` fills them in.
from_row!(Grant {
    agent_id, name, max_per_transaction_cents, max_daily_cents, max_monthly_cents, active, ask_owner, takes_authorities,
    expires_at, created_at, updated_at
}, row => allowed_tools: row.json("allowed_tools")?, payer_ids: row.get::<bool>("is_scoped")?.then(Vec::new));

const SELECT_NAMES: &str = "SELECT agent_id, name, removed_at IS NOT NULL AS is_removed FROM grants";

impl Sql {
    /// Keeps `column` to the customers that an agent's grant lists, if there is an agent.
    pub(crate) fn within_grant(self, column: &'static str, agent_id: Option<&str>) -> Self {
        let Some(agent_id) = agent_id else { return self };
        self.push(column)
            .push(" IN (SELECT customer_id FROM grant_customers WHERE agent_id = ")
            .bind(agent_id)
            .push(")")
    }
}

fn select(today: Date) -> Sql {
    sql!(
        "SELECT *,
            coalesce((SELECT spent_cents FROM allowances WHERE agent_id = grants.agent_id AND day = $1), 0) AS today,
            (SELECT CAST(coalesce(sum(spent_cents), 0) AS BIGINT) FROM allowances
             WHERE agent_id = grants.agent_id AND day BETWEEN $2 AND $3) AS this_month
         FROM grants WHERE removed_at IS NULL",
        today,
        today.first_of_month(),
        today.last_of_month(),
    )
}

impl Db {
    /// In the order of their ids.
    pub async fn grants(&mut self, today: Date) -> Result<Vec<StoredGrant>> {
        self.read_grants(select(today).push(" ORDER BY agent_id")).await
    }

    pub async fn grant_page(&mut self, today: Date, request: &PageRequest) -> Result<Page<StoredGrant>> {
        let count = self.one(sql!("SELECT count(*) FROM grants WHERE removed_at IS NULL")).await?;
        let (select, order) = (select(today), Order::<String>::ascending("agent_id", "agent_id"));
        let mut page = self.page(select, order, count, request, StoredGrant::from_row).await?;
        self.read_scopes(&mut page.items).await?;
        Ok(page)
    }

    pub async fn grant_on(&mut self, agent_id: &str, today: Date) -> Result<Option<StoredGrant>> {
        Ok(self.read_grants(select(today).push(" AND agent_id = ").bind(agent_id)).await?.pop())
    }

    /// In the order of their ids.
    pub async fn agent_names(&mut self) -> Result<Vec<AgentName>> {
        self.all(sql!(SELECT_NAMES).push(" ORDER BY agent_id")).await
    }

    pub async fn agent_name(&mut self, agent_id: &str) -> Result<Option<AgentName>> {
        self.optional(sql!(SELECT_NAMES).push(" WHERE agent_id = ").bind(agent_id)).await
    }

    pub async fn is_agent_removed(&mut self, agent_id: &str) -> Result<bool> {
        Ok(self.agent_name(agent_id).await?.is_some_and(|agent| agent.is_removed))
    }

    pub async fn agent_with_key(&mut self, key_hash: &str) -> Result<Option<String>> {
        self.optional(sql!("SELECT agent_id FROM grants WHERE key_hash = $1", key_hash)).await
    }

    async fn read_grants(&mut self, sql: Sql) -> Result<Vec<StoredGrant>> {
        let mut grants: Vec<StoredGrant> = self.all(sql).await?;
        self.read_scopes(&mut grants).await?;
        Ok(grants)
    }

    async fn read_scopes(&mut self, grants: &mut [StoredGrant]) -> Result<()> {
        for StoredGrant { grant, .. } in grants.iter_mut().filter(|stored| stored.grant.payer_ids.is_some()) {
            let select = "SELECT customer_id FROM grant_customers WHERE agent_id = $1 ORDER BY customer_id";
            grant.payer_ids = Some(self.all(sql!(select, grant.agent_id)).await?);
        }
        Ok(())
    }
}
