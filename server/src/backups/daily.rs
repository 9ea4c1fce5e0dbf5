//! A backup each day, with the old ones thinned out.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use jiff::civil::Date;
use jiff::{Timestamp, tz};
use settlemate_engine::{Engine, Host};
use settlemate_store::directory::Listing;

use crate::settings::make_private;

const LOOK_EVERY: Duration = Duration::from_secs(60);
/// So that a server of many businesses spreads the work out.
const PAUSE_BETWEEN_BUSINESSES: Duration = Duration::from_secs(1);
const WAIT_AFTER_FAILURE: Duration = Duration::from_secs(15 * 60);
/// The time limit for one backup, so that a hung database cannot stop later ones. The largest books take far less.
const TIME_LIMIT: Duration = Duration::from_secs(60 * 60);
const MONTHS_KEPT: usize = 12;
const NAME: &str = "daily-%Y-%m-%d.db";
/// The prefix of the folder of a backup in progress. A killed process leaves such a folder behind.
const DRAFT: &str = ".settlemate-";

/// Takes a backup of each business each day, for ever. Keeps the latest `kept`, and the first of each of the latest
/// twelve months.
pub async fn take_daily(host: Host, kept: usize) {
    loop {
        let mut wait = LOOK_EVERY;
        for (listing, engine) in host.open_businesses() {
            let outcome = back_up_if_due(&host, &listing, &engine, kept).await.map_err(|error| format!("{error:#}"));
            if let Err(error) = &outcome {
                tracing::error!(business = %listing.id, error, "the daily backup failed");
                wait = WAIT_AFTER_FAILURE;
            }
            if let Some(outcome) = outcome.transpose()
                && let Err(error) = engine.books.note_backup(outcome).await
            {
                tracing::warn!(%error, "the daily backup's outcome was not recorded");
            }
            tokio::time::sleep(PAUSE_BETWEEN_BUSINESSES).await;
        }
        tokio::time::sleep(wait).await;
    }
}

/// Takes today's backup and prunes old ones. `None` if it already exists, or the books have nothing to lose yet.
async fn back_up_if_due(host: &Host, listing: &Listing, engine: &Engine, kept: usize) -> anyhow::Result<Option<()>> {
    let folder = host.registry.backups_folder(listing);
    let file = folder.join(tz::Offset::UTC.to_datetime(Timestamp::now()).strftime(NAME).to_string());
    if file.exists() || !engine.books.has_customers().await? {
        return Ok(None);
    }
    make_private(&folder)?;
    let location = host.registry.location(listing)?;
    tokio::time::timeout(TIME_LIMIT, location.back_up(&file)).await.context("it took too long")??;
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
