//! Books from an older version, and from a newer one.

use sqlx::migrate::Migrator;
use sqlx::{Connection, PgConnection, SqliteConnection};

use super::*;

const VERSION: &str = "SELECT CAST(max(version) AS TEXT) FROM _sqlx_migrations";

/// Books that have had only the first migration.
async fn old_books(backend: Backend) -> Database {
    let database = Database::new(backend).await;
    let migrations = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../migrations"));
    let migrated = match backend {
        Backend::Sqlite => {
            let mut connection = SqliteConnection::connect(&format!("{}?mode=rwc", database.url)).await.unwrap();
            Migrator::new(migrations.join("sqlite")).await.unwrap().run_to(1, &mut connection).await
        }
        Backend::Postgres => {
            let mut connection = PgConnection::connect(&database.url).await.unwrap();
            Migrator::new(migrations.join("postgres")).await.unwrap().run_to(1, &mut connection).await
        }
    };
    migrated.unwrap();
    database.execute("UPDATE business SET mode = 'sandbox', name = 'Old Plumbing'").await.unwrap();
    database
}

#[tokio::test]
async fn books_are_backed_up_before_a_migration_or_not_migrated() {
    for backend in [Backend::Sqlite, Backend::Postgres] {
        let old = old_books(backend).await;
        let data = old.folder.path().join("settlemate-data");
        std::fs::write(&data, "in the way").unwrap();
        refused(&mut on(&old, &["audit", "verify"]), "could not be backed up, so it was not migrated");
        back_up(&old, "by-hand.db");
        assert_eq!(old.texts(&[VERSION]).await, [["1"]]);
        std::fs::remove_file(&data).unwrap();

        assert!(done(&mut on(&old, &["audit", "verify"])).contains("backups/before-migration-2-"));
        assert!(!done(&mut on(&old, &["audit", "verify"])).contains("backups"));

        let [name] = names_in(&data.join("backups")).try_into().unwrap();
        let (backup, restored) = (data.join("backups").join(name), Database::new(backend).await);
        assert_eq!(in_file(&backup).await.texts(&[VERSION]).await, [["1"]]);
        assert!(done(&mut on(&restored, &["restore", backup.to_str().unwrap()])).contains("Old Plumbing"));
        assert_eq!(restored.texts(&[VERSION]).await, old.texts(&[VERSION]).await);

        old.execute("UPDATE _sqlx_migrations SET version = 999 WHERE version = 2").await.unwrap();
        refused(&mut on(&old, &["serve", "--addr", "127.0.0.1:0"]), "written by a newer version of SettleMate");
        refused(&mut on(&old, &["backup"]), "written by a newer version of SettleMate");
    }
}

#[tokio::test]
async fn old_books_are_moved_and_then_migrated() {
    let (old, target) = (old_books(Backend::Sqlite).await, Database::new(Backend::Postgres).await);

    done(&mut on(&old, &["move", "--to", &target.url]));

    let queries = ["SELECT name FROM business, chasing", "SELECT tool FROM audit"];
    assert_eq!(target.texts(&queries).await, [["Old Plumbing"], ["admin_move"]]);
}
