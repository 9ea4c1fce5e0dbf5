//! Grants, their keys, and the allowance that each agent has used.

use jiff::civil::Date;
use settlemate_domain::grant::Spend;
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::{Cents, Grant};

use crate::paging::into_page;
use crate::record::from_json;
use crate::sql::{Sql, sql};
use crate::{Db, Result, Tx};

#[derive(Clone, Debug)]
pub struct StoredGrant {
    pub grant: Grant,
    pub key_hash: String,
    pub spend: Spend,
}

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
         FROM grants",
        today,
        today.first_of_month(),
        today.last_of_month(),
    )
}

impl Db {
    /// By `agentId`.
    pub async fn grants(&mut self, today: Date) -> Result<Vec<StoredGrant>> {
        self.read_grants(select(today).push(" ORDER BY agent_id")).await
    }

    pub async fn grant_page(&mut self, today: Date, request: &PageRequest) -> Result<Page<StoredGrant>> {
        let count = self.value(sql!("SELECT count(*) AS value FROM grants")).await?;
        let page =
            select(today).page::<String, String>(request, " WHERE (agent_id, agent_id) >", " ORDER BY agent_id")?;
        let position = |stored: &StoredGrant| (stored.grant.agent_id.clone(), stored.grant.agent_id.clone());
        Ok(into_page(self.read_grants(page).await?, count, request, position))
    }

    pub async fn grant_on(&mut self, agent_id: &str, today: Date) -> Result<Option<StoredGrant>> {
        Ok(self.read_grants(select(today).push(" WHERE agent_id = ").bind(agent_id)).await?.pop())
    }

    pub async fn agent_with_key(&mut self, key_hash: &str) -> Result<Option<String>> {
        Ok(self.values(sql!("SELECT agent_id AS value FROM grants WHERE key_hash = $1", key_hash)).await?.pop())
    }

    async fn read_grants(&mut self, sql: Sql) -> Result<Vec<StoredGrant>> {
        let mut grants: Vec<StoredGrant> = Vec::new();
        for row in self.rows(sql).await? {
            let agent_id: String = row.get("agent_id")?;
            let scope = "SELECT customer_id AS value FROM grant_customers WHERE agent_id = $1 ORDER BY customer_id";
            let payer_ids = if row.get("is_scoped")? { Some(self.values(sql!(scope, agent_id)).await?) } else { None };
            let grant = Grant {
                agent_id,
                name: row.get("name")?,
                max_per_transaction_cents: row.get("max_per_transaction_cents")?,
                max_daily_cents: row.get("max_daily_cents")?,
                max_monthly_cents: row.get("max_monthly_cents")?,
                allowed_tools: from_json(&row.get::<String>("allowed_tools")?)?,
                payer_ids,
                active: row.get("active")?,
                ask_owner: row.get("ask_owner")?,
                takes_authorities: row.get("takes_authorities")?,
                expires_at: row.get("expires_at")?,
                created_at: row.get("created_at")?,
                updated_at: row.get("updated_at")?,
            };
            let spend = Spend { today: row.get("today")?, this_month: row.get("this_month")? };
            grants.push(StoredGrant { grant, key_hash: row.get("key_hash")?, spend });
        }
        Ok(grants)
    }
}

impl Tx {
    /// Read once for the whole transaction, since a group is often many calls by one agent.
    pub async fn grant(&mut self, agent_id: &str) -> Result<Option<&StoredGrant>> {
        let today = self.today();
        if !self.grants.contains_key(agent_id)
            && let Some(stored) = self.grant_on(agent_id, today).await?
        {
            self.grants.insert(agent_id.to_owned(), stored);
        }
        Ok(self.grants.get(agent_id))
    }

    pub async fn save_grant(&mut self, grant: &Grant, key_hash: &str) -> Result<()> {
        self.grants.remove(&grant.agent_id);
        self.change(sql!(
            "INSERT INTO grants (agent_id, name, key_hash, max_per_transaction_cents, max_daily_cents,
                max_monthly_cents, allowed_tools, is_scoped, active, expires_at, created_at, updated_at, ask_owner,
                takes_authorities)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
             ON CONFLICT (agent_id) DO UPDATE SET name = $2, key_hash = $3, max_per_transaction_cents = $4,
                max_daily_cents = $5, max_monthly_cents = $6, allowed_tools = $7, is_scoped = $8, active = $9,
                expires_at = $10, updated_at = $12, ask_owner = $13, takes_authorities = $14",
            grant.agent_id,
            grant.name,
            key_hash,
            grant.max_per_transaction_cents,
            grant.max_daily_cents,
            grant.max_monthly_cents,
            serde_json::json!(grant.allowed_tools).to_string(),
            grant.payer_ids.is_some(),
            grant.active,
            grant.expires_at,
            grant.created_at,
            grant.updated_at,
            grant.ask_owner,
            grant.takes_authorities,
        ))
        .await?;
        self.change(sql!("DELETE FROM grant_customers WHERE agent_id = $1", grant.agent_id)).await?;
        for customer_id in grant.payer_ids.iter().flatten() {
            self.change(sql!("INSERT INTO grant_customers VALUES ($1, $2)", grant.agent_id, customer_id)).await?;
        }
        Ok(())
    }

    /// Holds `amount` of today's allowance. The database refuses it if that would pass the grant's daily or monthly
    /// limit, which it works out again for itself.
    pub async fn hold_allowance(&mut self, agent_id: &str, amount: Cents) -> Result<()> {
        let today = self.today();
        if let Some(stored) = self.grants.get_mut(agent_id) {
            stored.spend.today += amount;
            stored.spend.this_month += amount;
        }
        self.change(sql!(
            "INSERT INTO allowances VALUES ($1, $2, $3, (
                SELECT CASE WHEN month_left < max_daily_cents THEN month_left ELSE max_daily_cents END
                FROM (
                    SELECT max_daily_cents, max_monthly_cents - (
                        SELECT coalesce(sum(spent_cents), 0) FROM allowances
                        WHERE agent_id = $1 AND day BETWEEN $4 AND $5 AND day <> $2
                    ) AS month_left
                    FROM grants WHERE agent_id = $1
                ) AS limits
             ))
             ON CONFLICT (agent_id, day)
             DO UPDATE SET spent_cents = allowances.spent_cents + $3, ceiling_cents = excluded.ceiling_cents",
            agent_id,
            today,
            amount,
            today.first_of_month(),
            today.last_of_month(),
        ))
        .await
    }

    /// Counts `amount` against today's allowance although it does not fit, because the owner has approved it.
    pub async fn exceed_allowance(&mut self, agent_id: &str, amount: Cents) -> Result<()> {
        let today = self.today();
        self.change(sql!("INSERT INTO allowances VALUES ($1, $2, 0, 0) ON CONFLICT DO NOTHING", agent_id, today))
            .await?;
        self.return_allowance(agent_id, today, -amount).await
    }

    /// Gives allowance back to the day that it was counted in. A negative `amount` counts it again, for a payment
    /// that has come back to life; that is a fact to record, so the ceiling rises if it must.
    pub async fn return_allowance(&mut self, agent_id: &str, day: Date, amount: Cents) -> Result<()> {
        self.grants.remove(agent_id);
        self.change(sql!(
            "UPDATE allowances SET spent_cents = spent_cents - $3,
                ceiling_cents = CASE WHEN spent_cents - $3 > ceiling_cents THEN spent_cents - $3 ELSE ceiling_cents END
             WHERE agent_id = $1 AND day = $2",
            agent_id,
            day,
            amount,
        ))
        .await
    }

    pub async fn clear_allowance(&mut self, agent_id: &str) -> Result<()> {
        self.grants.remove(agent_id);
        self.change(sql!("DELETE FROM allowances WHERE agent_id = $1", agent_id)).await?;
        self.change(sql!("UPDATE payments SET counted_on = NULL WHERE agent_id = $1", agent_id)).await
    }
}
