//! A backup each day, with the old ones thinned out.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use jiff::civil::Date;
use jiff::{Timestamp, tz};
use settlemate_engine::Engine;

use crate::settings::Place;

const LOOK_EVERY: Duration = Duration::from_secs(60);
const WAIT_AFTER_FAILURE: Duration = Duration::from_secs(15 * 60);
/// The time limit for one backup, so that a hung database cannot stop later ones. The largest books take far less.
const TIME_LIMIT: Duration = Duration::from_secs(60 * 60);
const MONTHS_KEPT: usize = 12;
const NAME: &str = "daily-%Y-%m-%d.db";
/// The prefix of the folder of a backup in progress. A killed process leaves such a folder behind.
const DRAFT: &str = ".settlemate-";

/// Takes a backup each day, for ever. Keeps the latest `kept`, and the first of each of the latest twelve months.
pub async fn take_daily(engine: Engine, place: Place, kept: usize) {
    loop {
        let outcome = back_up_if_due(&engine, &place, kept).await.map_err(|error| format!("{error:#}"));
        let wait = if outcome.is_ok() { LOOK_EVERY } else { WAIT_AFTER_FAILURE };
        if let Some(outcome) =
            outcome.inspect_err(|error| tracing::error!(error, "the daily backup failed")).transpose()
            && let Err(error) = engine.books.note_backup(outcome).await
        {
            tracing::warn!(%error, "the daily backup's outcome was not recorded");
        }
        tokio::time::sleep(wait).await;
    }
}

/// Takes today's backup and prunes old ones. `None` if it already exists, or the books have nothing to lose yet.
async fn back_up_if_due(engine: &Engine, place: &Place, kept: usize) -> anyhow::Result<Option<()>> {
    let name = tz::Offset::UTC.to_datetime(Timestamp::now()).strftime(NAME).to_string();
    if place.backups_folder().join(&name).exists() || !engine.books.has_customers().await? {
        return Ok(None);
    }
    let folder = place.backups()?;
    tokio::time::timeout(TIME_LIMIT, place.location.back_up(&folder.join(name)))
        .await
        .context("it took too long")??;
    prune(&folder, kept).context("old backups could not be removed").map(Some)
}

fn prune(folder: &Path, kept: usize) -> anyhow::Result<()> {
    let mut days: Vec<Date> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(DRAFT) && entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > 24 * TIME_LIMIT) {
            fs::remove_dir_all(entry.path())?;
        }
        days.extend(Date::strptime(NAME, &name).ok().filter(|day| day.strftime(NAME).to_string() == name));
    }
    // Ignore backups dated in the future by a fast clock, so that they do not push out the true latest.
    days.retain(|day| *day <= tz::Offset::UTC.to_datetime(Timestamp::now()).date());
    days.sort();
    let months = days.chunk_by(|one, other| one.first_of_month() == other.first_of_month());
    let firsts: Vec<&Date> = months.rev().take(MONTHS_KEPT).filter_map(<[Date]>::first).collect();
    for day in days.iter().rev().skip(kept).filter(|day| !firsts.contains(day)) {
        fs::remove_file(folder.join(day.strftime(NAME).to_string()))?;
    }
    Ok(())
}
