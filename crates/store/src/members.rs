//! Who works in the business, and who has been invited to.

use jiff::Timestamp;
use settlemate_domain::id::UserId;
use settlemate_domain::user::{Invitation, User};

use crate::db::{Record, Sql, columns, from_row, record, sql};
use crate::directory::{Person, Token};
use crate::{Db, Result, Tx};

record!(User => "members" { id, email, name, role, created_at });
from_row!(Invitation { email, role, expires_at });

impl Db {
    pub async fn users(&mut self) -> Result<Vec<User>> {
        self.all(sql!("SELECT * FROM members ORDER BY id")).await
    }

    /// The member with this lower-case address.
    pub async fn user_with_email(&mut self, email: &str) -> Result<Option<User>> {
        self.optional(sql!("SELECT * FROM members WHERE email = $1", email)).await
    }

    pub async fn invitations(&mut self, now: Timestamp) -> Result<Vec<Invitation>> {
        self.all(sql!("SELECT * FROM invitations WHERE expires_at > $1 ORDER BY email", now)).await
    }

    pub async fn invitation(&mut self, token_hash: &str, now: Timestamp) -> Result<Option<Invitation>> {
        let select = "SELECT * FROM invitations WHERE token_hash = $1 AND expires_at > $2";
        self.optional(sql!(select, token_hash, now)).await
    }

    /// Each member as the directory would list them, with any password that the first release kept in the books.
    pub async fn members_as_people(&mut self) -> Result<Vec<Person>> {
        let select = "SELECT members.id, members.email, members.name, coalesce(password_hash, '') AS password_hash,
                members.role = 'owner' AS is_host, CAST(NULL AS TEXT) AS authenticator, CAST(NULL AS BIGINT) AS code_step
            FROM members LEFT JOIN users USING (id)";
        self.all(sql!(select)).await
    }

    pub async fn has_first_release_sign_ins(&mut self) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM users")).await
    }

    /// The sessions that the first release kept in the books.
    pub async fn first_release_sessions(&mut self) -> Result<Vec<Token>> {
        let select = "SELECT token_hash, 'session' AS kind, user_id AS person_id, '' AS device, expires_at,
            expires_at - 14 * 86400000 AS created_at FROM sessions";
        self.all(sql!(select)).await
    }
}

impl Tx {
    /// Adds a member, or changes the one who has that address.
    pub async fn save_user(&mut self, user: &User) -> Result<()> {
        self.change(Sql::upsert(User::TABLE, columns!(user => email), columns!(user => id, name, role, created_at)))
            .await
    }

    pub async fn remove_user(&mut self, id: &UserId) -> Result<()> {
        self.change(sql!("DELETE FROM members WHERE id = $1", id)).await
    }

    /// Replaces any earlier invitation to that address.
    pub async fn save_invitation(&mut self, invitation: &Invitation, token_hash: &str) -> Result<()> {
        let columns = columns!(invitation => role, expires_at; token_hash = token_hash);
        self.change(Sql::upsert("invitations", columns!(invitation => email), columns)).await
    }

    pub async fn remove_invitation(&mut self, email: &str) -> Result<()> {
        self.change(sql!("DELETE FROM invitations WHERE email = $1", email)).await
    }

    /// Forgets the first release's passwords and sessions, once the directory has them.
    pub async fn forget_first_release_sign_ins(&mut self) -> Result<()> {
        self.change(sql!("DELETE FROM setup_links")).await?;
        self.change(sql!("DELETE FROM users")).await
    }
}
