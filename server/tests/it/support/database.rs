//! An empty database of either kind, and SQL straight to it.

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;

#[derive(Clone, Copy, PartialEq)]
pub enum Backend {
    Sqlite,
    Postgres,
}

pub struct Database {
    pub backend: Backend,
    pub url: String,
    pub folder: TempDir,
}

impl Database {
    pub async fn new(backend: Backend) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let url = match backend {
            Backend::Sqlite => format!("sqlite:{}", folder.path().join("settlemate.db").display()),
            Backend::Postgres => {
                let server = std::env::var("SETTLEMATE_TEST_POSTGRES").expect("run this under scripts/with-postgres");
                let schema = format!("test_{:x}", rand::random::<u64>());
                let mut connection = PgConnection::connect(&server).await.unwrap();
                sqlx::raw_sql(AssertSqlSafe(format!("CREATE SCHEMA {schema}"))).execute(&mut connection).await.unwrap();
                format!("{server}?options[search_path]={schema}")
            }
        };
        Self { backend, url, folder }
    }

    pub fn backups(&self) -> std::path::PathBuf {
        self.folder.path().join("settlemate-data/backups")
    }

    /// As [`Self::column`], from the directory.
    pub async fn directory_column(&self, query: &str) -> Vec<String> {
        let (url, folder) =
            (self.url.replace("settlemate.db", "settlemate-directory.db"), tempfile::tempdir().unwrap());
        Self { backend: self.backend, url, folder }.column(query).await
    }

    pub async fn execute(&self, sql: &str) -> Result<(), sqlx::Error> {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        match self.backend {
            Backend::Sqlite => sql.execute(&mut SqliteConnection::connect(&self.url).await?).await.map(drop),
            Backend::Postgres => sql.execute(&mut PgConnection::connect(&self.url).await?).await.map(drop),
        }
    }

    /// Until what it returns is dropped.
    pub async fn hold_the_write_lock(&self) -> Box<dyn Send> {
        let sql = sqlx::raw_sql("BEGIN; UPDATE business SET probes = probes");
        if self.backend == Backend::Sqlite {
            let mut connection = SqliteConnection::connect(&self.url).await.unwrap();
            return sql.execute(&mut connection).await.map(|_| Box::new(connection)).unwrap();
        }
        let mut connection = PgConnection::connect(&self.url).await.unwrap();
        sql.execute(&mut connection).await.map(|_| Box::new(connection)).unwrap()
    }

    /// Lets a test tamper with the audit log.
    pub async fn unguard_audit(&self) {
        let unguard = match self.backend {
            Backend::Sqlite => "DROP TRIGGER audit_is_never_changed; DROP TRIGGER audit_is_never_deleted",
            Backend::Postgres => "DROP TRIGGER audit_is_append_only ON audit",
        };
        self.execute(unguard).await.unwrap();
    }

    pub async fn column(&self, query: &str) -> Vec<String> {
        self.texts(&[query]).await.remove(0)
    }

    /// The first column of each query's rows, which must be text.
    pub async fn texts(&self, queries: &[&str]) -> Vec<Vec<String>> {
        macro_rules! on {
            ($kind:ty) => {{
                let mut connection = <$kind>::connect(&self.url).await.unwrap();
                let mut results = Vec::new();
                for query in queries {
                    results.push(sqlx::query_scalar(AssertSqlSafe(*query)).fetch_all(&mut connection).await.unwrap());
                }
                results
            }};
        }
        match self.backend {
            Backend::Sqlite => on!(SqliteConnection),
            Backend::Postgres => on!(PgConnection),
        }
    }
}
