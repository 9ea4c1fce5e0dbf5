//! The outbox, and the links that its messages carry.

use jiff::Timestamp;
use settlemate_domain::books::Customer;
use settlemate_domain::chase::{Message, MessageKind, MessageRow};
use settlemate_domain::page::{Page, PageRequest};

use crate::paging::into_page;
use crate::record::{FromRow, Row, record};
use crate::sql::sql;
use crate::totals::count_of;
use crate::{Db, Result, Tx};

record!(Message => "messages" {
    id, customer_id, agent_id, kind, channel, about, is_asked_for, step_days, state, reason, recipient, subject, body,
    text_id, created_at, sent_at
}, is_contact = Message::is_contact);

impl FromRow for MessageRow {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { message: Message::from_row(row)?, payer_name: row.get("payer_name")? })
    }
}

impl Db {
    pub async fn message(&mut self, id: &str) -> Result<Option<Message>> {
        self.optional(sql!("SELECT * FROM messages WHERE id = $1", id)).await
    }

    pub async fn message_about(&mut self, kind: MessageKind, about: &str) -> Result<Option<Message>> {
        let select = "SELECT * FROM messages WHERE about = $1 AND kind = $2 AND state <> 'withdrawn'";
        self.optional(sql!(select, about, kind)).await
    }

    pub async fn messages_since(&mut self, customer_id: &str, since: Timestamp) -> Result<Vec<Message>> {
        self.all(sql!("SELECT * FROM messages WHERE customer_id = $1 AND created_at > $2", customer_id, since)).await
    }

    /// Latest first.
    pub async fn message_page(&mut self, customer_id: Option<&str>, request: &PageRequest) -> Result<Page<MessageRow>> {
        let count = count_of("messages", customer_id);
        let select = sql!(
            "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS payer_name
             FROM messages WHERE TRUE"
        );
        let (select, order) = (select.when(" AND customer_id = ", customer_id), " ORDER BY created_at DESC, id DESC");
        let rows = self.all(select.page::<Timestamp, String>(request, " AND (created_at, id) <", order)?).await?;
        let position = |row: &MessageRow| (row.message.created_at, row.message.id.clone());
        Ok(into_page(rows, self.value(count).await?, request, position))
    }

    pub async fn link_recipient(&mut self, token_hash: &str) -> Result<String> {
        self.value(sql!("SELECT recipient AS value FROM customer_links WHERE token_hash = $1", token_hash)).await
    }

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
        self.insert(std::slice::from_ref(message)).await
    }

    pub async fn save_message(&mut self, message: &Message) -> Result<()> {
        self.change(sql!(
            "UPDATE messages SET state = $2, reason = $3, recipient = $4, subject = $5, body = $6, sent_at = $7,
                text_id = $8 WHERE id = $1",
            message.id,
            message.state,
            message.reason,
            message.recipient,
            message.subject,
            message.body,
            message.sent_at,
            message.text_id,
        ))
        .await
    }

    pub async fn add_link(&mut self, token_hash: &str, customer_id: &str, to: &str, until: Timestamp) -> Result<()> {
        let expired = "DELETE FROM customer_links WHERE customer_id = $1 AND expires_at <= $2";
        self.change(sql!(expired, customer_id, self.now())).await?;
        self.change(sql!("INSERT INTO customer_links VALUES ($1, $2, $3, $4)", token_hash, customer_id, to, until))
            .await
    }

    pub async fn remove_link(&mut self, token_hash: &str) -> Result<()> {
        self.change(sql!("DELETE FROM customer_links WHERE token_hash = $1", token_hash)).await
    }

    pub async fn end_links(&mut self, customer_id: &str) -> Result<()> {
        self.change(sql!("DELETE FROM customer_links WHERE customer_id = $1", customer_id)).await
    }
}
