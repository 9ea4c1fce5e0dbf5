//! Importing files with the real binary.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::exports::{many, report};
use crate::support::process::{on, run};
use crate::support::*;

on_both_databases!(
    each_sample_is_previewed_and_then_imported,
    a_mapping_is_remembered_once_it_has_been_imported,
    closing_is_proposed_and_can_be_declined,
    a_killed_import_leaves_nothing_and_can_be_run_again,
    two_imports_at_once_take_turns,
);

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/samples");

fn import(world: &World, text: &str, flags: &[&str]) -> Command {
    let name = format!("{:x}.csv", rand::random::<u64>());
    std::fs::write(world.database.folder.path().join(&name), text).unwrap();
    let mut command = on(&world.database, &["import", &name]);
    command.args(flags);
    command
}

#[track_caller]
fn assert_says(command: &mut Command, succeeds: bool, phrases: &[&str]) {
    let (succeeded, output) = run(command);
    assert!(succeeded == succeeds && phrases.iter().all(|phrase| output.contains(phrase)), "{phrases:?}\n{output}");
}

async fn each_sample_is_previewed_and_then_imported(world: &mut World) {
    let mut owing = 0;
    for (name, total, cents) in [
        ("xero-aged-receivables.csv", "$2,010.00, which agrees", 201_000),
        ("myob-aged-receivables.txt", "$1,412.50, which agrees", 141_250),
        ("quickbooks-ageing.csv", "Total owing: $2,600.00", 260_000),
    ] {
        let text = std::fs::read_to_string(format!("{SAMPLES}/{name}")).unwrap();
        assert_says(&mut import(world, &text, &["--dry-run"]), true, &[total, "Dates: day-first", "Dry run"]);
        assert_eq!(world.total_owing().await, owing);
        assert_says(&mut import(world, &text, &["--unlisted", "keep"]), true, &[total, "Imported into"]);
        owing += cents;
        assert_eq!(world.total_owing().await, owing);
    }
}

async fn a_mapping_is_remembered_once_it_has_been_imported(world: &mut World) {
    let file = |number: u8| format!("Who,Ref,On,Sum\nCafe,00{number},05/03/2026,10\n");
    let flags = [
        "--map=customer=Who",
        "--map=number=Ref",
        "--map=issue-date=On",
        "--map=amount=Sum",
        "--terms=7",
        "--date-order=mdy",
    ];

    assert_says(
        import(world, &file(1), &flags).arg("--dry-run"),
        true,
        &["Line 2, 001, Cafe, $10.00: Due 10 May 2026."],
    );
    assert_says(&mut import(world, &file(1), &[]), false, &["--map field=Column", "\"Sum\""]);
    assert_says(&mut import(world, &file(1), &flags), true, &[]);

    assert_says(&mut import(world, &file(2), &[]), true, &["is used again", "002, Cafe, $10.00: Due 10 May 2026."]);
    assert_eq!(world.total_owing().await, 2_000);
}

async fn closing_is_proposed_and_can_be_declined(world: &mut World) {
    let rows = [("Cafe", "1", "01/02/2026", 10), ("Deli", "2", "01/02/2026", 20)];
    world.import(&report("20/02/2026", &rows)).await.unwrap();
    let later = report("27/02/2026", &rows[1..]);

    assert_says(
        &mut import(world, &later, &["--dry-run"]),
        true,
        &["No longer listed\n  1, Cafe, -$10.00", "--unlisted keep"],
    );
    assert_says(&mut import(world, &later, &["--unlisted", "keep"]), true, &["left open"]);
    assert_eq!(world.total_owing().await, 3_000);
    assert_says(&mut import(world, &later, &[]), true, &["$10.00 less owing (closed)"]);
    assert_eq!(world.total_owing().await, 2_000);
}

async fn rows_in_the_table(world: &World) -> usize {
    world.database.column("SELECT CAST(count(*) AS TEXT) FROM all_invoices").await[0].parse().unwrap()
}

async fn kill_an_import(world: &World) {
    let mut doomed = import(world, &many(40_000), &[]).stdout(Stdio::null()).spawn().unwrap();
    while rows_in_the_table(world).await == 0 {
        assert!(doomed.try_wait().unwrap().is_none());
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    doomed.kill().unwrap();
    doomed.wait().unwrap();
    assert_eq!((world.total_owing().await, &world.get("payers").await["count"]), (0, &json!(0)));
    assert_eq!(world.get("invoices").await["invoices"], json!([]));
}

async fn a_killed_import_leaves_nothing_and_can_be_run_again(world: &mut World) {
    kill_an_import(world).await;
    world.wait_minutes(5).await;
    assert_eq!(rows_in_the_table(world).await, 0);

    // With no job to clear up, the next import does.
    kill_an_import(world).await;
    world.skip(jiff::SignedDuration::from_mins(10)).await;
    world.import(&many(300)).await.unwrap();
    assert_eq!((world.total_owing().await, rows_in_the_table(world).await), (300_000, 300));
}

async fn two_imports_at_once_take_turns(world: &mut World) {
    let file = many(2_000);
    let start = || import(world, &file, &[]).stdout(Stdio::null()).spawn().unwrap();

    for mut import in [start(), start()] {
        assert!(import.wait().unwrap().success());
    }

    assert_eq!((world.total_owing().await, &world.get("payers").await["count"]), (2_000_000, &json!(100)));
}
