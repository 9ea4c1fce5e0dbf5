//! Sets up logging to standard error.

use std::io::IsTerminal;

use anyhow::{Context, bail};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::settings::given;

/// Starts logging, as `SETTLEMATE_LOG` and `SETTLEMATE_LOG_FORMAT` say.
pub fn start() -> anyhow::Result<()> {
    let [level, format] = ["SETTLEMATE_LOG", "SETTLEMATE_LOG_FORMAT"].map(|name| std::env::var(name).ok());
    let level = given(&level).map_or(Ok(LevelFilter::WARN), str::parse);
    let level = level.ok().context("SETTLEMATE_LOG must be error, warn, info or debug")?;
    // The level is for our own lines only. Libraries log whole requests, with their keys and bank numbers.
    let filter = Targets::new()
        .with_default(level.min(LevelFilter::WARN))
        .with_target("rmcp", LevelFilter::OFF)
        .with_target("settlemate", level);
    let (log, lines) = (tracing_subscriber::registry().with(filter), tracing_subscriber::fmt::layer());
    // Ignore failures to write the log, as on a full disk: reporting one would panic.
    let lines = lines.with_writer(std::io::stderr).log_internal_errors(false);
    match given(&format) {
        None | Some("text") => log.with(lines.with_ansi(std::io::stderr().is_terminal())).init(),
        Some("json") => log.with(lines.json().flatten_event(true).with_span_list(false)).init(),
        Some(_) => bail!("SETTLEMATE_LOG_FORMAT must be text or json"),
    }
    Ok(())
}
