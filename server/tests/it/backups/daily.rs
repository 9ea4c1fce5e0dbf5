//! The server's own backups, and encrypted copies.

use age::secrecy::ExposeSecret;
use jiff::ToSpan;
use jiff::civil::date;

use super::names_in;
use crate::support::process::{Running, done, on, refused, until};
use crate::support::*;

on_both_databases!(one_is_taken_by_default_and_old_ones_are_thinned_out, a_failure_is_told, a_copy_can_be_encrypted);

async fn one_is_taken_by_default_and_old_ones_are_thinned_out(world: &mut World) {
    let (owner, _) = (Browser::signed_in(world, "owner").await, world.debtor(100).await);
    assert!(owner.get("/settings").await.html().contains("None yet"));
    let folder = world.database.folder.path().join("settlemate-data/backups");
    std::fs::create_dir_all(&folder).unwrap();
    let earlier = date(2020, 1, 1).series(1.day()).take_while(|day| *day <= date(2021, 3, 20));
    for name in earlier.map(|day| format!("daily-{day}.db")).chain(["mine.db".to_owned()]) {
        std::fs::write(folder.join(name), "").unwrap();
    }

    let _server = Running::start(&mut world.serve_command());
    until("a backup", async || !world.get("settings").await["settings"]["backedUpAt"].is_null()).await;

    let mut names = names_in(&folder);
    let today = names.remove(names.len() - 2);
    let firsts = date(2020, 5, 1).series(1.month()).take(11);
    let kept = firsts.chain((15..=20).map(|day| date(2021, 3, day))).map(|day| format!("daily-{day}.db"));
    assert_eq!(names, Vec::from_iter(kept.chain(["mine.db".to_owned()])));
    assert!(!owner.get("/settings").await.html().contains("None yet"));
    let restored = Database::new(Backend::Sqlite).await;
    assert!(done(&mut on(&restored, &["restore", folder.join(today).to_str().unwrap()])).contains("Invoices   1"));
}

async fn a_failure_is_told(world: &mut World) {
    world.debtor(100).await;
    std::fs::write(world.database.folder.path().join("settlemate-data"), "in the way").unwrap();

    let _server = Running::start(&mut world.serve_command());

    until("an alert", async || world.alerts().await == ["backup_failed"]).await;
}

async fn a_copy_can_be_encrypted(world: &mut World) {
    world.named("Corner Cafe").await;
    let path = |name: &str| world.database.folder.path().join(name).display().to_string();
    let (key, other) = (age::pq::Identity::generate(), age::pq::Identity::generate());
    for (name, key) in [("key.txt", &key), ("other.txt", &other)] {
        std::fs::write(path(name), key.to_string().expose_secret()).unwrap();
    }
    let (copy, target) = (path("copy.age"), Database::new(world.database.backend).await);

    done(&mut on(&world.database, &["backup", &copy, "--encrypt-to", &key.to_public().to_string()]));

    assert!(!String::from_utf8_lossy(&std::fs::read(&copy).unwrap()).contains("Corner Cafe"));
    assert!(names_in(path("settlemate-data/backups").as_ref()).is_empty());
    refused(&mut on(&world.database, &["backup", "--encrypt-to", "age1nonsense"]), "invalid value");
    refused(&mut on(&target, &["restore", &copy]), "--identity");
    refused(&mut on(&target, &["restore", &copy, "--identity", &path("other.txt")]), "No matching keys");
    done(&mut on(&target, &["restore", &copy, "--identity", &path("key.txt")]));
    assert_eq!(target.column("SELECT name FROM customers").await, ["Corner Cafe"]);
}
