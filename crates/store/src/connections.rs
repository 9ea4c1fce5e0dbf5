//! The settings of each service that the business is connected to, as JSON.

use crate::db::{Sql, columns, sql};
use crate::{Db, Result, Tx};

impl Db {
    pub async fn connection(&mut self, service: &str) -> Result<Option<String>> {
        self.optional(sql!("SELECT settings FROM connections WHERE service = $1", service)).await
    }
}

impl Tx {
    pub async fn save_connection(&mut self, service: &str, settings: &str) -> Result<()> {
        self.change(Sql::upsert("connections", columns!(service = service), columns!(settings = settings))).await
    }
}
