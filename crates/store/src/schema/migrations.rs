//! Which migrations a database has had, and applying the rest.

use std::fs::File;
use std::io;
use std::sync::LazyLock;

use sqlx::migrate::{MigrateError, Migration, Migrator};
use sqlx::{AssertSqlSafe, SqlSafeStr};

use super::dialect::{for_postgres, for_sqlite};
use super::stamp::Stamp;
use crate::db::{Db, Pool, Purpose, sql};
use crate::{Location, Result, Unusable, files};

pub(crate) const MIGRATIONS_TABLE: &str = "_sqlx_migrations";

/// The table as sqlx makes it, which books of the first release have.
const CREATE_MIGRATIONS_TABLE: &str = "CREATE TABLE IF NOT EXISTS _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
)";

static SQLITE: LazyLock<Migrator> =
    LazyLock::new(|| with_shared(sqlx::migrate!("../../migrations/sqlite"), for_sqlite));
static POSTGRES: LazyLock<Migrator> =
    LazyLock::new(|| with_shared(sqlx::migrate!("../../migrations/postgres"), for_postgres));
static SHARED: Migrator = sqlx::migrate!("../../migrations");

/// One database's own migrations from the first release, then the shared ones. A checksum is of the file as written.
fn with_shared(first_release: Migrator, translate: fn(&str) -> String) -> Migrator {
    let shared = SHARED.iter().map(|migration| Migration {
        sql: AssertSqlSafe(translate(migration.sql.as_str())).into_sql_str(),
        ..migration.clone()
    });
    Migrator::with_migrations(first_release.iter().cloned().chain(shared).collect())
}

pub(crate) fn is_latest(version: i64) -> bool {
    SHARED.iter().all(|migration| migration.version <= version)
}

impl Location {
    /// If opening these books would migrate them, a name for their present state.
    pub async fn state_before_migration(&self) -> Result<Option<String>> {
        if self.file()?.is_some_and(|file| !file.exists()) {
            return Ok(None);
        }
        let _lock = self.lock_for_migration().await?;
        let mut db = Db::open(self).await?;
        let state = match db.version_in_service().await? {
            Some(version) if !is_latest(version) => {
                db.audit_hash_if_used().await?.map(|hash| format!("{}-{hash:.12}", version + 1))
            }
            _ => None,
        };
        db.close().await;
        Ok(state)
    }

    /// Creates the books if need be, and brings them up to date.
    pub(crate) async fn migrate(&self) -> Result<()> {
        let _lock = self.lock_for_migration().await?;
        if let Some(file) = self.file()? {
            files::make_private(&file)?;
        }
        // First on a connection that changes nothing, in case the file must not be served.
        let mut probe = Db::open(self).await?;
        probe.version_in_service().await?;
        probe.close().await;
        let mut db = Pool::new(self, Purpose::Migrating)?.acquire().await?;
        db.migrate_to(i64::MAX).await?;
        db.close().await;
        Ok(())
    }

    /// Until this is dropped, no other process creates or migrates the file. PostgreSQL has a lock of its own for that.
    async fn lock_for_migration(&self) -> Result<Option<File>> {
        let Some(file) = self.file()? else { return Ok(None) };
        tokio::task::spawn_blocking(move || files::lock_folder_of(&file).map(Some)).await.map_err(io::Error::from)?
    }
}

impl Db {
    pub(crate) async fn tables(&mut self) -> Result<Vec<String>> {
        let select = self.dialect(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
            "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()",
        );
        self.all(sql!(select)).await
    }

    /// The last migration that it has had. One that this build does not have is an error.
    pub(crate) async fn version(&mut self) -> Result<Option<i64>> {
        if !self.tables().await?.iter().any(|table| table == MIGRATIONS_TABLE) {
            return Ok(None);
        }
        let select = sql!("SELECT version, ").push(self.dialect("lower(hex(checksum))", "encode(checksum, 'hex')"));
        let applied: Vec<(i64, String)> = self.all(select.push(" FROM _sqlx_migrations ORDER BY 1 DESC")).await?;
        for (version, checksum) in &applied {
            let ours = self.dialect(&SQLITE, &POSTGRES).iter().find(|migration| migration.version == *version);
            if hex::encode(&ours.ok_or(Unusable::Newer(*version))?.checksum) != *checksum {
                return Err(Unusable::OtherBuild(*version).into());
            }
        }
        Ok(applied.first().map(|(version, _)| *version))
    }

    /// As [`Self::version`], and refuses a file that must not be served.
    pub(crate) async fn version_in_service(&mut self) -> Result<Option<i64>> {
        match self.stamp().await? {
            Stamp::None => self.version().await,
            Stamp::Backup { .. } => Err(Unusable::Backup.into()),
            Stamp::Moved => Err(Unusable::Moved.into()),
        }
    }

    /// Applies each migration up to `last` in a transaction of its own. After an error, close the connection.
    pub(crate) async fn migrate_to(&mut self, last: i64) -> Result<()> {
        if let Some(postgres) = self.as_postgres() {
            return Ok(POSTGRES.run_to(last, postgres).await?);
        }
        let first = self.version().await?.unwrap_or_default() + 1;
        for Migration { version, description, sql, checksum, .. } in SQLITE.iter() {
            if (first..=last).contains(version) {
                let applied = self.script(format!("BEGIN; {CREATE_MIGRATIONS_TABLE}; {}", sql.as_str())).await;
                applied.map_err(|error| MigrateError::ExecuteMigration(io::Error::other(error).into(), *version))?;
                let note = "INSERT INTO _sqlx_migrations VALUES ($1, $2, CURRENT_TIMESTAMP, TRUE, unhex($3), -1)";
                self.run(sql!(note, version, **description, hex::encode(checksum))).await?;
                self.script("COMMIT").await?;
            }
        }
        Ok(())
    }

    /// The audit chain's last hash, unless no server has run on these books and nothing has been done in them.
    pub(crate) async fn audit_hash_if_used(&mut self) -> Result<Option<String>> {
        self.optional(sql!("SELECT audit_hash FROM business WHERE mode IS NOT NULL OR audit_seq > 0")).await
    }
}
