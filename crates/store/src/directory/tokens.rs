//! The secrets that people hold. Only their hashes are kept.

use jiff::Timestamp;
use settlemate_domain::id::UserId;

use super::{DirectoryDb, DirectoryTx, Person};
use crate::Result;
use crate::db::{Record, Sql, row_struct, sql, word_columns};

settlemate_domain::words! {
    pub enum TokenKind {
        Session,
        /// The password was right, and the authenticator's code is still to come.
        HalfSession,
        /// It shows only that a browser has signed in before, and lets no one in.
        KnownBrowser,
        PasswordReset,
        RecoveryCode,
        /// The link that makes the first owner.
        SetUp,
    }
}
word_columns!(TokenKind);

row_struct! {
    pub struct Token in "directory_tokens" {
        pub token_hash: String,
        pub kind: TokenKind,
        pub person_id: Option<UserId>,
        /// The kind of browser that holds a session.
        pub device: String,
        pub created_at: Timestamp,
        pub expires_at: Timestamp,
    }
}

impl DirectoryDb {
    pub async fn is_token(&mut self, kind: TokenKind, token_hash: &str, now: Timestamp) -> Result<bool> {
        let select = "SELECT 1 FROM directory_tokens WHERE token_hash = $1 AND kind = $2 AND expires_at > $3";
        self.0.exists(sql!(select, token_hash, kind, now)).await
    }

    pub async fn holder_of(&mut self, kind: TokenKind, token_hash: &str, now: Timestamp) -> Result<Option<Person>> {
        let select = "SELECT directory_people.* FROM directory_tokens JOIN directory_people ON id = person_id
            WHERE token_hash = $1 AND kind = $2 AND expires_at > $3";
        self.0.optional(sql!(select, token_hash, kind, now)).await
    }

    /// Newest first.
    pub async fn tokens_of(&mut self, person_id: &UserId, kind: TokenKind, now: Timestamp) -> Result<Vec<Token>> {
        let select = "SELECT * FROM directory_tokens WHERE person_id = $1 AND kind = $2 AND expires_at > $3
            ORDER BY created_at DESC";
        self.0.all(sql!(select, person_id, kind, now)).await
    }
}

impl DirectoryTx {
    /// It also clears out the tokens that expired before this one was made.
    pub async fn add_token(&mut self, token: &Token) -> Result<()> {
        self.change(sql!("DELETE FROM directory_tokens WHERE expires_at <= $1", token.created_at)).await?;
        self.change(Sql::insert(Token::TABLE, token.columns()).push(" ON CONFLICT DO NOTHING")).await
    }

    pub async fn remove_token(&mut self, token_hash: &str) -> Result<()> {
        self.change(sql!("DELETE FROM directory_tokens WHERE token_hash = $1", token_hash)).await
    }

    pub async fn remove_tokens_of(&mut self, person_id: &UserId, kinds: &[TokenKind]) -> Result<()> {
        self.change(sql!("DELETE FROM directory_tokens WHERE person_id = $1 AND kind IN ", person_id).list(kinds)).await
    }

    pub async fn remove_set_up_links(&mut self) -> Result<()> {
        self.change(sql!("DELETE FROM directory_tokens WHERE kind = $1", TokenKind::SetUp)).await
    }
}
