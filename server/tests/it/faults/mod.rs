//! The fault simulation, which docs/reliability.md describes: seeded runs, and a crash at every commit of each flow.

mod acts;
mod bookkeeping;
mod checks;
mod choices;
mod counts;
mod model;
mod run;
mod sweep;
mod weather;

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use counts::Counts;

use crate::support::{Backend, setting};

/// Runs that go on at once, so that one's waits are another's turn.
const AT_ONCE: usize = 4;
/// Only there to name a run that has hung.
const GIVE_UP_AFTER: Duration = Duration::from_secs(900);

#[test]
fn the_promises_hold_on_sqlite() {
    simulate(Backend::Sqlite, 0..4, run::from_seed);
}

#[test]
fn the_promises_hold_on_postgres() {
    simulate(Backend::Postgres, 4..6, run::from_seed);
}

#[test]
fn the_books_are_exact_on_sqlite() {
    simulate(Backend::Sqlite, 0..4, bookkeeping::from_seed);
}

#[test]
fn the_books_are_exact_on_postgres() {
    simulate(Backend::Postgres, 4..5, bookkeeping::from_seed);
}

/// In this seed a customer is renamed while they have an overpayment, and their only invoice is void.
#[test]
fn a_renamed_customers_overpayment_counts_once() {
    simulate(Backend::Sqlite, 2449..2450, bookkeeping::from_seed);
}

/// In this seed a void drops a transfer from the accounts while they still count a refund. A report then follows.
#[test]
fn a_payment_that_the_accounts_partly_drop_raises_no_debt() {
    simulate(Backend::Sqlite, 1324..1325, bookkeeping::from_seed);
}

/// In this seed a debit is entered after a report, partly on the report's new invoice and partly where no file shows it.
#[test]
fn a_payment_that_is_entered_after_a_report_raises_no_invoice() {
    simulate(Backend::Sqlite, 2466..2467, bookkeeping::from_seed);
}

/// `SETTLEMATE_TEST_SEEDS=0..500` chooses other seeds, and `SETTLEMATE_TEST_OPERATIONS` starts no more after that many.
fn simulate<F: Future<Output = Counts> + 'static>(backend: Backend, usual: Range<u64>, run: fn(Backend, u64) -> F) {
    let seeds = std::env::var("SETTLEMATE_TEST_SEEDS").map_or(usual, |range| {
        let (from, to) = range.split_once("..").expect("SETTLEMATE_TEST_SEEDS is written as 0..500");
        from.parse().unwrap()..to.parse().unwrap()
    });
    let enough = setting("SETTLEMATE_TEST_OPERATIONS", u64::MAX);
    let (seeds, total, failed) = (Mutex::new(seeds), Mutex::new(Counts::default()), Mutex::new(Vec::new()));
    let next_seed = || {
        let is_over = total.lock().unwrap().of("Operations") >= enough || !failed.lock().unwrap().is_empty();
        seeds.lock().unwrap().next().filter(|_| !is_over)
    };
    let started = Instant::now();
    std::thread::scope(|scope| {
        for _ in 0..AT_ONCE {
            scope.spawn(|| {
                while let Some(seed) = next_seed() {
                    match alone(format!("seed {seed}"), move || run(backend, seed)) {
                        Some(counts) => total.lock().unwrap().include(counts),
                        None => failed.lock().unwrap().push(seed),
                    }
                }
            });
        }
    });
    let (total, failed) = (total.into_inner().unwrap(), failed.into_inner().unwrap());
    let seconds = started.elapsed().as_secs_f64();
    println!("{total}{seconds:.0} s, {:.0} operations a second", total.of("Operations") as f64 / seconds);
    let again = |seed: &u64| format!("seed {seed} failed: SETTLEMATE_TEST_SEEDS={seed}..{} runs it again", seed + 1);
    assert!(failed.is_empty(), "{}", failed.iter().map(again).collect::<Vec<_>>().join("\n"));
    assert!(total.of("At Pinch") > 0);
}

/// Runs on a thread whose name any panic prints, and whose end takes its servers with it. `None` if it panicked.
fn alone<T: Send + 'static, F: Future<Output = T>>(
    name: String,
    work: impl FnOnce() -> F + Send + 'static,
) -> Option<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let thread = std::thread::Builder::new().name(name).stack_size(16 << 20);
    let limited = async move || tokio::time::timeout(GIVE_UP_AFTER, work()).await.expect("it hung");
    thread.spawn(move || runtime.block_on(limited())).unwrap().join().ok()
}
