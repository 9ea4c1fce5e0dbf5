//! Which migrations a database has had.

use sqlx::migrate::{Migrate, Migrator};

use super::raw::either;
use super::stamp::Stamp;
use super::{Location, Unusable};
use crate::Result;
use crate::db::Connection;

pub(super) static SQLITE: Migrator = sqlx::migrate!("../../migrations/sqlite");
pub(super) static POSTGRES: Migrator = sqlx::migrate!("../../migrations/postgres");
pub(super) const MIGRATIONS_TABLE: &str = "_sqlx_migrations";

pub(super) fn is_latest(version: i64) -> bool {
    SQLITE.iter().all(|migration| migration.version <= version)
}

impl Location {
    /// If opening these books would migrate them, a name for their present state.
    pub async fn state_before_migration(&self) -> Result<Option<String>> {
        if self.file()?.is_some_and(|file| !file.exists()) {
            return Ok(None);
        }
        let _turn = self.take_turn().await?;
        let mut connection = self.connect().await?;
        let state = match connection.version_in_service().await? {
            Some(version) if !is_latest(version) => {
                connection.head_if_used().await?.map(|hash| format!("{}-{hash:.12}", version + 1))
            }
            _ => None,
        };
        connection.close().await?;
        Ok(state)
    }
}

impl Connection {
    pub(super) async fn tables(&mut self) -> Result<Vec<String>> {
        let select = self.dialect(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
            "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()",
        );
        self.texts(select).await
    }

    /// The last migration that it has had. One that this build does not have is an error.
    pub(super) async fn version(&mut self) -> Result<Option<i64>> {
        if !self.tables().await?.iter().any(|table| table == MIGRATIONS_TABLE) {
            return Ok(None);
        }
        let ours = self.dialect(&SQLITE, &POSTGRES);
        let applied = either!(self, it => it.list_applied_migrations(MIGRATIONS_TABLE).await)?;
        for theirs in applied.iter().rev() {
            match ours.iter().find(|migration| migration.version == theirs.version) {
                None => return Err(Unusable::Newer(theirs.version).into()),
                Some(it) if it.checksum != theirs.checksum => return Err(Unusable::OtherBuild(it.version).into()),
                Some(_) => {}
            }
        }
        Ok(applied.last().map(|migration| migration.version))
    }

    /// The same, and refuses a file that must not be served.
    pub(super) async fn version_in_service(&mut self) -> Result<Option<i64>> {
        match self.stamp().await? {
            Stamp::None => self.version().await,
            Stamp::Backup { .. } => Err(Unusable::Backup.into()),
            Stamp::Moved => Err(Unusable::Moved.into()),
        }
    }

    pub(super) async fn migrate_to(&mut self, version: i64) -> Result<()> {
        let ours = self.dialect(&SQLITE, &POSTGRES);
        Ok(either!(self, it => ours.run_to(version, &mut **it).await)?)
    }

    /// The audit chain's last hash, unless no server has run on it and nothing has been done in it.
    pub(super) async fn head_if_used(&mut self) -> Result<Option<String>> {
        Ok(self.texts("SELECT audit_hash FROM business WHERE mode IS NOT NULL OR audit_seq > 0").await?.pop())
    }
}
