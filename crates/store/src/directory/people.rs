//! The people who can sign in, and their tries at it.

use jiff::{SignedDuration, Timestamp};
use settlemate_domain::id::UserId;

use super::{DirectoryDb, DirectoryTx};
use crate::Result;
use crate::db::{Sql, columns, row_struct, sql};

const ATTEMPTS: &str = "directory_attempts";

row_struct! {
    pub struct Person {
        pub id: UserId,
        /// In lower case. It is also how each business's books know them.
        pub email: String,
        pub name: String,
        /// Empty until they are given a password.
        pub password_hash: String,
        /// A host may add businesses.
        pub is_host: bool,
        /// Their authenticator's secret, encrypted.
        pub authenticator: Option<String>,
        /// The half-minute of the latest code that they showed. With none, their authenticator is not yet in force.
        pub code_step: Option<i64>,
    }
}

impl Person {
    pub fn has_second_factor(&self) -> bool {
        self.code_step.is_some()
    }
}

impl DirectoryDb {
    pub async fn person(&mut self, id: &UserId) -> Result<Option<Person>> {
        self.0.optional(sql!("SELECT * FROM directory_people WHERE id = $1", id)).await
    }

    pub async fn person_with_email(&mut self, email: &str) -> Result<Option<Person>> {
        self.0.optional(sql!("SELECT * FROM directory_people WHERE email = $1", email)).await
    }

    pub async fn has_host(&mut self) -> Result<bool> {
        self.0.exists(sql!("SELECT 1 FROM directory_people WHERE is_host")).await
    }

    pub async fn attempts(&mut self, subject: &str, now: Timestamp) -> Result<i64> {
        self.0.attempts_in(ATTEMPTS, subject, now).await
    }
}

impl DirectoryTx {
    pub async fn save_person(&mut self, person: &Person) -> Result<()> {
        let columns = columns!(person => email, name, password_hash, is_host, authenticator, code_step);
        self.change(Sql::upsert("directory_people", columns!(person => id), columns)).await
    }

    /// Counts an attempt, and returns how many there have been. The count ends a `window` after the first.
    pub async fn count_attempt(&mut self, subject: &str, now: Timestamp, window: SignedDuration) -> Result<i64> {
        self.0.0.count_attempt_in(ATTEMPTS, subject, now, window).await
    }

    pub async fn forget_attempts(&mut self, subject: &str) -> Result<()> {
        self.change(sql!("DELETE FROM directory_attempts WHERE subject = $1", subject)).await
    }
}
