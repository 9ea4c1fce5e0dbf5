//! The `.env` file. Only this folder's is read, because a parent folder's could hold another business's keys.

use std::collections::HashMap;

use anyhow::{anyhow, ensure};

const FILE: &str = ".env";

/// Sets each variable in `.env` that the environment lacks. No error repeats a line, which may hold a secret.
pub fn load_env_file() -> anyhow::Result<()> {
    let unreadable = |_| {
        anyhow!("{FILE} could not be read. Each line should be NAME=value, with quotes around a value that has spaces")
    };
    let lines = match dotenvy::from_path_iter(FILE) {
        Err(error) if error.not_found() => return Ok(()),
        lines => lines.map_err(unreadable)?,
    };
    // Refuse a name with two values. The first would win, so a key appended to replace it would be silently ignored.
    let mut seen: HashMap<String, String> = HashMap::new();
    for line in lines {
        let (name, value) = line.map_err(unreadable)?;
        let first = seen.entry(name.clone()).or_insert_with(|| value.clone());
        ensure!(*first == value, "{FILE} gives {name} two different values. Delete the line that is out of date");
    }
    dotenvy::from_path(FILE).map_err(unreadable)
}
