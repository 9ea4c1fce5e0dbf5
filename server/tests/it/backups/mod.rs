//! Backing up, restoring, moving and migrating, through the real binary.

mod lost_debits;
mod migrating;
mod private;
mod refusals;
mod whole;

use std::path::Path;

use crate::support::process::{Running, back_up, done, on, refused, settlemate};
use crate::support::*;

async fn in_file(file: impl AsRef<Path>) -> Database {
    Database { url: format!("sqlite:{}", file.as_ref().display()), ..Database::new(Backend::Sqlite).await }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
