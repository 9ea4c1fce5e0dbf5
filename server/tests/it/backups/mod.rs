//! Backing up, restoring, moving and migrating, through the real binary.

mod lost_debits;
mod migrating;
mod private;
mod refusals;
mod whole;

use std::path::Path;
use std::process::Command;

use crate::support::process::{Running, run, settlemate};
use crate::support::*;

/// In the database's own folder.
fn on(database: &Database, arguments: &[&str]) -> Command {
    let mut command = settlemate(database.folder.path(), arguments);
    command.env("DATABASE_URL", &database.url);
    command
}

#[track_caller]
fn done(command: &mut Command) -> String {
    let (succeeded, output) = run(command);
    assert!(succeeded, "{output}");
    output
}

#[track_caller]
fn refused(command: &mut Command, reason: &str) {
    let (succeeded, output) = run(command);
    assert!(!succeeded && output.contains(reason), "{output}");
}

/// Returns the file's path.
fn back_up(database: &Database, name: &str) -> String {
    let file = database.folder.path().join(name).display().to_string();
    done(&mut on(database, &["backup", &file]));
    file
}

async fn in_file(file: impl AsRef<Path>) -> Database {
    Database { url: format!("sqlite:{}", file.as_ref().display()), ..Database::new(Backend::Sqlite).await }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
