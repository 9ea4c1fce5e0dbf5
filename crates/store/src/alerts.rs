//! Alerts: things that need the owner.

use settlemate_domain::books::{Alert, AlertKind};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, Sql, columns, from_row, sql};
use crate::invoices::OPEN;
use crate::{Db, Result, Tx};

from_row!(Alert { id, kind, subject, customer_id, customer_name, message, created_at });

/// Adds the alerts that wait for the owner.
///
/// A hand-over waits only while the debt that was chased does, so it comes back if the payment for it bounces.
fn waiting(select: Sql) -> Sql {
    let select = select.push(
        " FROM alerts WHERE NOT is_dismissed AND (kind <> 'handed_over' OR EXISTS (
            SELECT 1 FROM chases JOIN invoices ON invoices.customer_id = chases.customer_id
            WHERE chases.customer_id = alerts.customer_id AND collectable_cents > 0 AND due_date < began_on",
    );
    select.push(OPEN).push("))")
}

impl Db {
    pub async fn has_alert(&mut self, kind: AlertKind, subject: &str) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM alerts WHERE subject = $1 AND kind = $2", subject, kind)).await
    }

    pub async fn waiting_alerts(&mut self) -> Result<i64> {
        self.one(waiting(sql!("SELECT count(*)"))).await
    }

    /// Those that wait for the owner, latest first.
    pub async fn alert_page(&mut self, request: &PageRequest) -> Result<Page<Alert>> {
        let count = self.waiting_alerts().await?;
        let select =
            waiting(sql!("SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS customer_name"));
        self.page(select, Order::<String>::descending("id", "id"), count, request, Alert::from_row).await
    }
}

impl Tx {
    /// Raises an alert, unless its subject already has one of that kind, dismissed or not.
    pub async fn add_alert(&mut self, alert: &Alert) -> Result<()> {
        let columns = columns!(alert => id, kind, subject, customer_id, message, created_at);
        self.change(Sql::insert("alerts", columns).push(" ON CONFLICT DO NOTHING")).await
    }

    /// Removes an alert whose cause has passed, so that it can be raised again.
    pub async fn clear_alert(&mut self, kind: AlertKind, subject: &str) -> Result<()> {
        self.change(sql!("DELETE FROM alerts WHERE subject = $1 AND kind = $2", subject, kind)).await
    }

    /// Returns false if there is no such alert.
    pub async fn dismiss_alert(&mut self, id: &str) -> Result<bool> {
        Ok(self.count_changed(sql!("UPDATE alerts SET is_dismissed = TRUE WHERE id = $1", id)).await? > 0)
    }
}
