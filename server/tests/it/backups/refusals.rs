//! What is refused says why, and changes nothing.

use super::*;

on_both_databases!(nothing_is_overwritten, a_bad_file_is_not_restored);

async fn nothing_is_overwritten(world: &mut World) {
    let payer = world.debtor(100).await;
    let backup = back_up(&world.database, "books.db");
    let bytes = std::fs::read(&backup).unwrap();
    world.invoice(&payer, 200, "2027-02-15").await;

    refused(&mut on(&world.database, &["backup", &backup]), "never overwritten");
    refused(&mut on(&world.database, &["backup", "no/such/folder/books.db"]), "no/such/folder: No such file");
    refused(&mut on(&world.database, &["restore", &backup]), "already");
    refused(&mut on(&in_file(&backup).await, &["serve", "--addr", "127.0.0.1:0"]), "it is a backup");
    let other = Database::new(Backend::Sqlite).await;
    done(&mut on(&other, &["restore", &backup]));
    let why = if world.database.backend == Backend::Postgres { "already holds books" } else { "only to PostgreSQL" };
    refused(&mut on(&other, &["move", "--to", &world.database.url]), why);

    done(&mut on(&other, &["audit", "verify"]));
    assert!(std::fs::read(&backup).unwrap() == bytes);
    assert_eq!(world.owing(&payer).await, (300, 300));
}

async fn a_bad_file_is_not_restored(world: &mut World) {
    world.debtor(100).await;
    let backup = back_up(&world.database, "books.db");
    let (sound, target) = (std::fs::read(&backup).unwrap(), Database::new(world.database.backend).await);
    let not_restored = |reason: &str| {
        refused(&mut on(&target, &["restore", &backup]), reason);
        std::fs::write(&backup, &sound).unwrap();
    };

    let mut altered = sound.clone();
    altered[sound.windows(10).position(|text| text == b"2027-02-15").unwrap()] = b'1';
    for (bytes, reason) in [
        (altered.as_slice(), "it is damaged"),
        (&sound[..sound.len() / 2], "it is damaged"),
        (b"Invoice,Amount\n", "holds no SettleMate books"),
        (b"", "holds no SettleMate books"),
    ] {
        std::fs::write(&backup, bytes).unwrap();
        not_restored(reason);
    }
    // Without its stamp it is like any other copy of a database, and has no checksum.
    for (change, reason) in [
        ("UPDATE _sqlx_migrations SET version = 999 WHERE version = 2", "a newer version of SettleMate"),
        ("DROP TRIGGER audit_is_never_changed; UPDATE audit SET tool = '' WHERE seq = 2", "entry 2 has been changed"),
        ("PRAGMA foreign_keys = OFF; DELETE FROM all_customers", "refers to one that is missing"),
    ] {
        in_file(&backup).await.execute(&format!("PRAGMA application_id = 0; {change}")).await.unwrap();
        not_restored(reason);
    }
    refused(&mut on(&target, &["restore", "missing.db"]), "missing.db: No such file");
    refused(&mut on(&target, &["restore", "."]), "it is not a file");

    let folder = target.folder.path();
    assert!(names_in(folder).iter().all(|name| names_in(&folder.join(name)).is_empty() && name == "settlemate-data"));
    done(&mut on(&target, &["restore", &backup]));
}

#[tokio::test]
async fn a_move_that_fails_leaves_the_file_in_service_and_the_target_empty() {
    let (file, target) = (Database::new(Backend::Sqlite).await, Database::new(Backend::Postgres).await);
    done(&mut on(&file, &["import", concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/samples/xero-invoices.csv")]));
    file.execute("DROP TRIGGER audit_is_never_changed; UPDATE audit SET amount_cents = amount_cents + 1")
        .await
        .unwrap();

    refused(&mut on(&file, &["move", "--to", &target.url]), "entry 1 has been changed");
    refused(&mut on(&file, &["backup"]), "entry 1 has been changed");

    assert!(target.column("SELECT id FROM invoices").await.is_empty());
    assert!(names_in(&file.folder.path().join("settlemate-data/backups")).is_empty());
    file.execute("UPDATE audit SET amount_cents = amount_cents - 1; CREATE TABLE notes (text TEXT)").await.unwrap();
    refused(&mut on(&file, &["move", "--to", &target.url]), "the table notes");
    file.execute("DROP TABLE notes").await.unwrap();
    done(&mut on(&file, &["move", "--to", &target.url]));
}
