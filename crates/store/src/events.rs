//! The events that Pinch has told us of, by webhook or by poll.

use std::collections::HashSet;

use jiff::Timestamp;

use crate::record::from_row;
use crate::sql::{LIST_CHUNK, sql};
use crate::{Db, Result, Tx};

#[derive(Clone, Debug)]
pub struct StoredEvent {
    pub id: String,
    pub kind: String,
    /// The ids that it names, separated by spaces. An event from a poll has to be fetched to learn them.
    pub subjects: Option<String>,
    pub received_at: Timestamp,
}

from_row!(StoredEvent { id, kind, subjects, received_at });

impl Db {
    pub async fn event(&mut self, id: &str) -> Result<StoredEvent> {
        self.one(sql!("SELECT * FROM events WHERE id = $1", id)).await
    }

    /// Those of `ids` that are stored already.
    pub async fn known_events(&mut self, ids: &[&str]) -> Result<HashSet<String>> {
        let mut known: HashSet<String> = HashSet::new();
        for ids in ids.chunks(LIST_CHUNK) {
            known.extend(self.values::<String>(sql!("SELECT id AS value FROM events WHERE id IN ").list(ids)).await?);
        }
        Ok(known)
    }
}

impl Tx {
    /// Returns false if the event was stored already.
    pub async fn add_event(&mut self, id: &str, kind: &str, subjects: Option<&str>) -> Result<bool> {
        let now = self.now();
        let insert = sql!("INSERT INTO events VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING", id, kind, subjects, now);
        Ok(self.count_changed(insert).await? > 0)
    }
}
