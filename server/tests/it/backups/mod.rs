//! Backing up, restoring, moving and migrating, through the real binary.

mod daily;
mod damage;
mod from_before;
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

/// Carries on from the backup, in a new database.
async fn restore(world: &mut World, backup: &str) {
    let restored = Database::new(world.database.backend).await;
    done(&mut on(&restored, &["restore", backup]));
    let _lost = std::mem::replace(&mut world.database, restored);
    world.restart().await;
}

async fn start_agents(world: &World) {
    world.patch("settings", json!({ "agentsStopped": false })).await;
}

/// A restore ends every key.
async fn with_new_key(world: &World, agent: &Agent) -> Agent {
    let made = world.post(&format!("grants/{}/key", agent.id), json!({})).await;
    Agent { key: text(&made["agentKey"]).to_owned(), ..agent.at(&world.url) }
}
