//! The outbox, and the links that its messages carry.

use jiff::Timestamp;
use settlemate_domain::books::Customer;
use settlemate_domain::chase::{Message, MessageKind, MessageRow};
use settlemate_domain::id::{CustomerId, MessageId};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, columns, from_row, record, sql};
use crate::totals::count_of;
use crate::{Db, Result, Tx};

record!(Message => "messages" {
    id, customer_id, agent_id, kind, channel, about, is_asked_for, step_days, state, reason, recipient, subject, body,
    text_id, created_at, sent_at
}, is_contact = Message::is_contact);
from_row!(MessageRow { payer_name }, row => message: Message::from_row(row)?);

impl Db {
    pub async fn message(&mut self, id: &MessageId) -> Result<Option<Message>> {
        self.optional(sql!("SELECT * FROM messages WHERE id = $1", id)).await
    }

    pub async fn message_about(&mut self, kind: MessageKind, about: &str) -> Result<Option<Message>> {
        let select = "SELECT * FROM messages WHERE about = $1 AND kind = $2 AND state <> 'withdrawn'";
        self.optional(sql!(select, about, kind)).await
    }

    pub async fn messages_since(&mut self, customer_id: &CustomerId, since: Timestamp) -> Result<Vec<Message>> {
        self.all(sql!("SELECT * FROM messages WHERE customer_id = $1 AND created_at > $2", customer_id, since)).await
    }

    /// Latest first.
    pub async fn message_page(
        &mut self,
        customer_id: Option<&CustomerId>,
        request: &PageRequest,
    ) -> Result<Page<MessageRow>> {
        let count = self.one(count_of("messages", customer_id)).await?;
        let select = sql!(
            "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS payer_name
             FROM messages WHERE TRUE"
        );
        let select = select.when(" AND customer_id = ", customer_id);
        self.page(select, Order::<Timestamp>::descending("created_at", "id"), count, request, MessageRow::from_row)
            .await
    }

    pub async fn link_recipient(&mut self, token_hash: &str) -> Result<String> {
        self.one(sql!("SELECT recipient FROM customer_links WHERE token_hash = $1", token_hash)).await
    }

    /// The customer whose page a link opens, while the address that it went to is still theirs.
    pub async fn customer_with_link(&mut self, token_hash: &str, now: Timestamp) -> Result<Option<Customer>> {
        self.optional(sql!(
            "SELECT customers.* FROM customer_links JOIN customers ON customers.id = customer_id
             WHERE token_hash = $1 AND expires_at > $2 AND (recipient = email OR recipient = mobile)",
            token_hash,
            now
        ))
        .await
    }
}

impl Tx {
    pub async fn add_message(&mut self, message: &Message) -> Result<()> {
        self.insert(&[message]).await
    }

    pub async fn save_message(&mut self, message: &Message) -> Result<()> {
        let columns = columns!(message => state, reason, recipient, subject, body, sent_at, text_id);
        self.update("messages", &message.id, columns).await
    }

    pub async fn add_link(
        &mut self,
        token_hash: &str,
        customer_id: &CustomerId,
        to: &str,
        until: Timestamp,
    ) -> Result<()> {
        let expired = "DELETE FROM customer_links WHERE customer_id = $1 AND expires_at <= $2";
        self.change(sql!(expired, customer_id, self.now())).await?;
        self.change(sql!("INSERT INTO customer_links VALUES ($1, $2, $3, $4)", token_hash, customer_id, to, until))
            .await
    }

    pub async fn remove_link(&mut self, token_hash: &str) -> Result<()> {
        self.change(sql!("DELETE FROM customer_links WHERE token_hash = $1", token_hash)).await
    }

    pub async fn end_links(&mut self, customer_id: &CustomerId) -> Result<()> {
        self.change(sql!("DELETE FROM customer_links WHERE customer_id = $1", customer_id)).await
    }
}
