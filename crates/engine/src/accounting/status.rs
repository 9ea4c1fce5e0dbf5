//! How the link stands.

use settlemate_domain::accounting::{LinkSetup, LinkState, LinkStatus, Person};
use settlemate_domain::id::CustomerId;
use settlemate_domain::input;

use super::Accounting;
use super::connection::Connection;
use crate::attempt::{Access, Attempt};
use crate::operation::{Operation, Route};
use crate::{Actor, Result};

input! {
    /// Show the link to the accounting system.
    ///
    /// It gives the state, the last sync, what is waiting, and each customer whose balance differs there.
    pub struct ShowAccounting {}
}

impl Operation for ShowAccounting {
    type Area = Accounting;
    type Output = LinkStatus;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/accounting");

    async fn run(self, accounting: &Accounting, _: &Attempt) -> Result<LinkStatus> {
        accounting.status().await
    }
}

impl Accounting {
    pub(super) async fn status(&self) -> Result<LinkStatus> {
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        let connection = Connection::load(&mut db).await?;
        let (waiting_customers, waiting_notes) = db.accounting_backlog().await?;
        let payouts = if connection.is_linked() { db.unposted_payouts().await? } else { Vec::new() };
        let (difference_count, difference_cents) = db.difference_totals().await?;
        Ok(LinkStatus {
            state: connection.state,
            organisation: connection.organisation.filter(|_| connection.state >= LinkState::Reading).map(|it| it.name),
            last_sync_at: snapshot.business.synced_at,
            books_as_at: snapshot.business.imported_at,
            problem: connection.problem,
            progress: connection.progress.filter(|_| connection.state == LinkState::Reading),
            waiting_customers,
            waiting_payouts: payouts.len().try_into().unwrap_or_default(),
            waiting_notes,
            difference_count,
            difference_cents,
            differences: db.differences().await?,
        })
    }

    /// What the settings page shows. It has no secret in it.
    pub async fn setup(&self, actor: &Actor) -> Result<LinkSetup> {
        let (settings, (mut db, snapshot)) = (self.settings()?, actor.read(&self.store).await?);
        let connection = Connection::load(&mut db).await?;
        let preview = if connection.state == LinkState::Previewing { Some(db.link_preview().await?) } else { None };
        let servers = settings.app.as_ref().map(|app| (app.client_id.clone(), app.is_custom));
        let (client_id, is_custom) = servers.or(connection.app.map(|app| (app.client_id, app.is_custom))).unzip();
        Ok(LinkSetup {
            client_id,
            is_custom: is_custom.unwrap_or_default(),
            is_set_by_server: settings.app.is_some(),
            redirect_url: settings.redirect_url().into(),
            webhook_url: format!("{}{}webhooks/xero", settings.hosting.public_url, snapshot.business.path_prefix()),
            has_webhook_key: settings.webhook_key.is_some() || connection.webhook_key.is_some(),

            tenants: connection.tenants,
            chart: connection.chart,
            accounts: connection.accounts,
            pinch_posts: connection.pinch_posts,
            shares_with_agents: snapshot.business.is_linked && !snapshot.business.withholds_from_agents,
            preview,
        })
    }

    /// The simulated Xero's own page, if that is what this server talks to.
    pub fn simulator_url(&self) -> Option<String> {
        Some(self.settings().ok()?.client.simulator_page()?.to_string())
    }

    /// The other people that the accounts list for a customer.
    pub async fn people_at(&self, actor: &Actor, customer_id: &CustomerId) -> Result<Vec<Person>> {
        let contacts = actor.read_briefly(&self.store).await?.0.contacts_of(&[customer_id]).await?;
        Ok(contacts.into_iter().flat_map(|stored| stored.contact.people).collect())
    }
}
