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

/// The table's columns as sqlx makes them, which books of the first release have.
const SQLITE_COLUMNS: &str = "version BIGINT PRIMARY KEY, description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP, success BOOLEAN NOT NULL, checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL";
const POSTGRES_COLUMNS: &str = "version BIGINT PRIMARY KEY, description TEXT NOT NULL,
    installed_on TIMESTAMPTZ NOT NULL DEFAULT now(), success BOOLEAN NOT NULL, checksum BYTEA NOT NULL,
    execution_time BIGINT NOT NULL";

/// A set of tables: a business's books, or the directory.
pub(crate) struct Schema {
    /// The table that lists the migrations which have been applied.
    pub table: &'static str,
    sqlite: Vec<Migration>,
    postgres: Vec<Migration>,
}

pub(crate) static BOOKS: LazyLock<Schema> = LazyLock::new(|| {
    let Schema { table, sqlite, postgres } = Schema::new("_sqlx_migrations", &sqlx::migrate!("../../migrations"));
    let after = |first_release: Migrator, rest: Vec<Migration>| first_release.iter().cloned().chain(rest).collect();
    Schema {
        table,
        sqlite: after(sqlx::migrate!("../../migrations/sqlite"), sqlite),
        postgres: after(sqlx::migrate!("../../migrations/postgres"), postgres),
    }
});
pub(crate) static DIRECTORY: LazyLock<Schema> =
    LazyLock::new(|| Schema::new("directory_migrations", &sqlx::migrate!("../../migrations/directory")));

impl Schema {
    /// From migrations that are written once for both databases. A checksum is of the file as written.
    fn new(table: &'static str, shared: &Migrator) -> Self {
        let translated = |translate: fn(&str) -> String| {
            let sql = |migration: &Migration| AssertSqlSafe(translate(migration.sql.as_str())).into_sql_str();
            shared.iter().map(|migration| Migration { sql: sql(migration), ..migration.clone() }).collect()
        };
        Self { table, sqlite: translated(for_sqlite), postgres: translated(for_postgres) }
    }

    pub fn is_latest(&self, version: i64) -> bool {
        self.sqlite.iter().all(|migration| migration.version <= version)
    }
}

impl Location {
    /// If opening these books would migrate them, a name for their present state.
    pub async fn state_before_migration(&self) -> Result<Option<String>> {
        if self.file()?.is_some_and(|file| !file.exists()) {
            return Ok(None);
        }
        let _lock = self.lock_for_migration().await?;
        let mut db = Db::open(self).await?;
        let state = match db.version_in_service(&BOOKS).await? {
            Some(version) if !BOOKS.is_latest(version) => {
                db.audit_hash_if_used().await?.map(|hash| format!("{}-{hash:.12}", version + 1))
            }
            _ => None,
        };
        db.close().await;
        Ok(state)
    }

    /// Creates the tables if need be, and brings them up to date.
    pub(crate) async fn migrate(&self, schema: &Schema) -> Result<()> {
        let _lock = self.lock_for_migration().await?;
        if let Some(file) = self.file()? {
            files::make_private(&file)?;
        }
        // First on a connection that changes nothing, in case the file must not be served.
        let mut probe = Db::open(self).await?;
        probe.version_in_service(schema).await?;
        probe.close().await;
        let mut db = Pool::new(self, Purpose::Migrating)?.acquire().await?;
        db.migrate_to(schema, i64::MAX).await?;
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
        self.all(sql!("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")).await
    }

    /// The last migration that it has had. One that this build does not have is an error.
    pub(crate) async fn version(&mut self, schema: &Schema) -> Result<Option<i64>> {
        let find_table = self.dialect(
            "SELECT 1 FROM sqlite_schema WHERE name = $1",
            "SELECT 1 FROM pg_tables WHERE tablename = $1::name AND schemaname = current_schema()",
        );
        if !self.exists(sql!(find_table, schema.table)).await? {
            return Ok(None);
        }
        let select = sql!("SELECT version, ").push(self.dialect("lower(hex(checksum))", "encode(checksum, 'hex')"));
        let applied: Vec<(i64, String)> =
            self.all(select.push(" FROM ").push(schema.table).push(" ORDER BY 1 DESC")).await?;
        for (version, checksum) in &applied {
            let ours = self.dialect(&schema.sqlite, &schema.postgres).iter().find(|it| it.version == *version);
            if hex::encode(&ours.ok_or(Unusable::Newer(*version))?.checksum) != *checksum {
                return Err(Unusable::OtherBuild(*version).into());
            }
        }
        Ok(applied.first().map(|(version, _)| *version))
    }

    /// As [`Self::version`], and refuses a file that must not be served.
    pub(crate) async fn version_in_service(&mut self, schema: &Schema) -> Result<Option<i64>> {
        match self.stamp().await? {
            Stamp::None => self.version(schema).await,
            Stamp::Backup { .. } => Err(Unusable::Backup.into()),
            Stamp::Moved => Err(Unusable::Moved.into()),
        }
    }

    /// Applies each migration up to `last` in a transaction of its own. After an error, close the connection.
    pub(crate) async fn migrate_to(&mut self, schema: &Schema, last: i64) -> Result<()> {
        let (table, columns) = (schema.table, self.dialect(SQLITE_COLUMNS, POSTGRES_COLUMNS));
        loop {
            self.script(self.dialect("BEGIN", "SELECT pg_advisory_xact_lock(hashtext(current_schema()))")).await?;
            let done = self.version(schema).await?.unwrap_or_default();
            let next = self.dialect(&schema.sqlite, &schema.postgres).iter().find(|it| it.version > done);
            let Some(Migration { version, description, sql, checksum, .. }) = next.filter(|it| it.version <= last)
            else {
                return self.commit().await;
            };
            let applied =
                self.script(format!("CREATE TABLE IF NOT EXISTS {table} ({columns}); {}", sql.as_str())).await;
            applied.map_err(|error| MigrateError::ExecuteMigration(io::Error::other(error).into(), *version))?;
            let note = sql!("INSERT INTO ", version, **description, hex::encode(checksum)).push(table);
            let note = note.push(" VALUES ($1, $2, CURRENT_TIMESTAMP, TRUE, ");
            self.run(note.push(self.dialect("unhex($3), -1)", "decode($3, 'hex'), -1)"))).await?;
            self.commit().await?;
        }
    }

    /// The audit chain's last hash, unless no server has run on these books and nothing has been done in them.
    pub(crate) async fn audit_hash_if_used(&mut self) -> Result<Option<String>> {
        self.optional(sql!("SELECT audit_hash FROM business WHERE mode IS NOT NULL OR audit_seq > 0")).await
    }
}
