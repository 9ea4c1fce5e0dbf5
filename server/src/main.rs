use std::process::ExitCode;

use clap::Parser;
use settlemate::cli::Cli;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Built without `erase_components`, as `cargo install` builds it, a page can need more than the usual 2 MiB.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    // Only this folder's: a parent folder's could hold another business's keys.
    let is_unreadable = dotenvy::from_path(".env").is_err_and(|error| !error.not_found());
    let cli = Cli::parse();
    let failure = cli.failure_code();
    run(cli, is_unreadable).unwrap_or_else(|error| {
        eprintln!("settlemate: {error:#}");
        failure
    })
}

fn run(cli: Cli, is_env_unreadable: bool) -> anyhow::Result<ExitCode> {
    // A bad line may hold a secret, so it is not repeated.
    anyhow::ensure!(
        !is_env_unreadable,
        ".env could not be read. Each line should be NAME=value, with quotes around a value that has spaces"
    );
    settlemate::logging::start()?;
    tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build()?.block_on(cli.run())
}
