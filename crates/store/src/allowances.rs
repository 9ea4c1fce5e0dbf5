//! Changing grants, and the allowance that each agent has used.

use jiff::civil::Date;
use settlemate_domain::{Cents, Grant};

use crate::db::{Sql, columns, sql, to_json};
use crate::{Result, StoredGrant, Tx};

impl Tx {
    /// An agent's grant. It is read once for the whole transaction, since a group is often many calls by one agent.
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
        let mut columns = columns!(grant => name, max_per_transaction_cents, max_daily_cents, max_monthly_cents, active,
            expires_at, updated_at, ask_owner, takes_authorities;
            key_hash = key_hash, allowed_tools = to_json(&grant.allowed_tools)?, is_scoped = grant.payer_ids.is_some());
        let changes = columns.clone();
        columns.extend(columns!(grant => agent_id, created_at));
        self.change(Sql::insert("grants", columns).push(" ON CONFLICT (agent_id) DO UPDATE").set(changes)).await?;
        self.change(sql!("DELETE FROM grant_customers WHERE agent_id = $1", grant.agent_id)).await?;
        for customer_id in grant.payer_ids.iter().flatten() {
            self.change(sql!("INSERT INTO grant_customers VALUES ($1, $2)", grant.agent_id, customer_id)).await?;
        }
        Ok(())
    }

    /// Ends a grant and its key for good. The row stays, for the records that refer to it.
    pub async fn remove_grant(&mut self, agent_id: &str) -> Result<()> {
        let now = self.now();
        self.grants.remove(agent_id);
        self.change(sql!("DELETE FROM grant_customers WHERE agent_id = $1", agent_id)).await?;
        self.change(sql!(
            "UPDATE grants SET removed_at = $2, updated_at = $2, active = FALSE, key_hash = 'none ' || agent_id
             WHERE agent_id = $1",
            agent_id,
            now,
        ))
        .await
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
        self.change(sql!("UPDATE all_payments SET counted_on = NULL WHERE agent_id = $1", agent_id)).await
    }
}
