//! The events that Pinch has told us of, by webhook or by poll.

use std::collections::HashSet;

use jiff::Timestamp;

use crate::db::{row_struct, sql};
use crate::{Db, Result, Tx};

row_struct! {
    /// An event of Pinch's, without its body, which can hold bank numbers.
    pub struct StoredEvent {
        pub id: String,
        pub kind: String,
        /// The ids that it names, separated by spaces. An event from a poll has to be fetched to learn them.
        pub subjects: Option<String>,
        pub received_at: Timestamp,
    }
}

impl Db {
    pub async fn event(&mut self, id: &str) -> Result<StoredEvent> {
        self.one(sql!("SELECT * FROM events WHERE id = $1", id)).await
    }

    /// The ids among `ids` that are stored already.
    pub async fn known_events(&mut self, ids: &[&str]) -> Result<HashSet<String>> {
        Ok(HashSet::from_iter(self.all_in(sql!("SELECT id FROM events WHERE id"), ids, "").await?))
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
