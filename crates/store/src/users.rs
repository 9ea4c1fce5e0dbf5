//! Users and their sessions.

use jiff::Timestamp;
use settlemate_domain::id::UserId;
use settlemate_domain::user::User;

use crate::db::{FromRow, Sql, columns, from_row, sql};
use crate::{Db, Result, Tx};

from_row!(User { id, email, name, role, created_at });

impl Db {
    pub async fn users(&mut self) -> Result<Vec<User>> {
        self.all(sql!("SELECT * FROM users ORDER BY id")).await
    }

    /// The user with this lower-case address, and their password's hash.
    pub async fn user_with_email(&mut self, email: &str) -> Result<Option<(User, String)>> {
        let rows = self.rows(sql!("SELECT * FROM users WHERE email = $1", email)).await?;
        rows.first().map(|row| Ok((User::from_row(row)?, row.get("password_hash")?))).transpose()
    }

    pub async fn user_with_session(&mut self, token_hash: &str, now: Timestamp) -> Result<Option<User>> {
        self.optional(sql!(
            "SELECT users.* FROM sessions JOIN users ON users.id = user_id WHERE token_hash = $1 AND expires_at > $2",
            token_hash,
            now
        ))
        .await
    }

    pub async fn is_known_browser(&mut self, token_hash: &str, email: &str, now: Timestamp) -> Result<bool> {
        let select = "SELECT 1 FROM known_browsers JOIN users ON users.id = user_id
            WHERE token_hash = $1 AND email = $2 AND expires_at > $3";
        self.exists(sql!(select, token_hash, email, now)).await
    }

    /// Whether this set-up link works, which it does only until the first user exists.
    pub async fn is_setup_link(&mut self, token_hash: &str, now: Timestamp) -> Result<bool> {
        let select =
            "SELECT 1 FROM setup_links WHERE token_hash = $1 AND expires_at > $2 AND NOT EXISTS (SELECT 1 FROM users)";
        self.exists(sql!(select, token_hash, now)).await
    }
}

impl Tx {
    pub async fn add_user(&mut self, user: &User, password_hash: &str) -> Result<()> {
        self.change(sql!("DELETE FROM setup_links")).await?;
        let columns = columns!(user => id, email, name, role, created_at; password_hash = password_hash);
        self.change(Sql::insert("users", columns)).await
    }

    pub async fn remove_user(&mut self, id: &UserId) -> Result<()> {
        self.change(sql!("DELETE FROM users WHERE id = $1", id)).await
    }

    /// Sets a password, and ends every session that the user has.
    pub async fn set_password(&mut self, user_id: &UserId, password_hash: &str) -> Result<()> {
        self.change(sql!("UPDATE users SET password_hash = $2 WHERE id = $1", user_id, password_hash)).await?;
        self.change(sql!("DELETE FROM known_browsers WHERE user_id = $1", user_id)).await?;
        self.change(sql!("DELETE FROM sessions WHERE user_id = $1", user_id)).await
    }

    pub async fn add_session(&mut self, token_hash: &str, user_id: &UserId, expires_at: Timestamp) -> Result<()> {
        self.change(sql!("DELETE FROM sessions WHERE expires_at <= $1", self.real_now())).await?;
        self.change(sql!("INSERT INTO sessions VALUES ($1, $2, $3)", token_hash, user_id, expires_at)).await
    }

    pub async fn add_known_browser(&mut self, token_hash: &str, user_id: &UserId, expires_at: Timestamp) -> Result<()> {
        self.change(sql!("DELETE FROM known_browsers WHERE expires_at <= $1", self.real_now())).await?;
        self.change(sql!("INSERT INTO known_browsers VALUES ($1, $2, $3)", token_hash, user_id, expires_at)).await
    }

    pub async fn remove_session(&mut self, token_hash: &str) -> Result<()> {
        self.change(sql!("DELETE FROM sessions WHERE token_hash = $1", token_hash)).await
    }

    pub async fn add_setup_link(&mut self, token_hash: &str, expires_at: Timestamp) -> Result<()> {
        self.change(sql!("INSERT INTO setup_links VALUES ($1, $2)", token_hash, expires_at)).await
    }
}
