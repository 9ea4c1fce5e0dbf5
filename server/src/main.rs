//! The program's entry point: loads `.env`, parses the command line, and runs the command on Tokio.

use std::process::ExitCode;

use clap::Parser;
use settlemate::cli::Cli;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The stack size of Tokio's threads. Built without `erase_components`, as by `cargo install`, a page can need more
/// than the usual 2 MiB.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    // An error in `.env` is reported after parsing, so that --help works and each command fails with its own code.
    let loaded = settlemate::load_env_file();
    let cli = Cli::parse();
    let failure = cli.failure_code();
    loaded.and_then(|()| run(cli)).unwrap_or_else(|error| {
        eprintln!("settlemate: {error:#}");
        failure
    })
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    settlemate::logging::start()?;
    tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build()?.block_on(cli.run())
}
