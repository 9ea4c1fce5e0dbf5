//! A data folder that is damaged, or that several commands reach at once.

use std::fs;
use std::process::Stdio;

use crate::support::process::{Running, done, refused, settlemate};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/samples/xero-invoices.csv");

#[test]
fn an_emptied_database_is_not_served_as_a_new_business() {
    for sign in ["its log", "its backups"] {
        let folder = tempfile::tempdir().unwrap();
        let (run, data) = (|words: &[&str]| settlemate(folder.path(), words), folder.path().join("settlemate-data"));
        match sign {
            "its log" => drop(Running::start(&mut run(&["serve"]))),
            _ => drop((done(&mut run(&["import", SAMPLE])), done(&mut run(&["backup"])))),
        }
        let log = fs::read(data.join("settlemate.db-wal")).unwrap_or_default();
        fs::write(data.join("settlemate.db"), "").unwrap();

        for command in [&["serve", "--addr", "127.0.0.1:0"][..], &["import", SAMPLE], &["doctor"]] {
            refused(&mut run(command), "has been emptied");
        }
        assert!(fs::read(data.join("settlemate.db-wal")).unwrap_or_default() == log, "{sign}");
    }
}

#[test]
fn the_doctor_finds_a_zeroed_page() {
    let folder = tempfile::tempdir().unwrap();
    done(&mut settlemate(folder.path(), &["import", SAMPLE]));
    let file = folder.path().join("settlemate-data/settlemate.db");
    let sound = fs::read(&file).unwrap();

    for page in [10, 40, 80, sound.len() / 2048 - 1] {
        let mut damaged = sound.clone();
        damaged[page * 2048..][..2048].fill(0);
        fs::write(&file, damaged).unwrap();
        refused(&mut settlemate(folder.path(), &["doctor"]), "it is damaged");
    }
}

#[test]
fn commands_that_start_together_on_a_new_folder_all_work() {
    for _ in 0..5 {
        let folder = tempfile::tempdir().unwrap();
        let import = settlemate(folder.path(), &["import", SAMPLE]).stdout(Stdio::null()).spawn();
        let servers = std::thread::scope(|scope| {
            [(); 2]
                .map(|()| scope.spawn(|| Running::start(&mut settlemate(folder.path(), &["serve"]))))
                .map(|it| it.join())
        });
        assert!(import.unwrap().wait().unwrap().success() && servers.iter().all(Result::is_ok));
    }
}
