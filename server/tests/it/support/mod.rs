//! A whole SettleMate for one test.

mod books;
mod browser;
mod client;
mod crash;
mod database;
pub mod exports;
mod phone;
mod post;
pub mod process;
mod records;
mod world;

pub use browser::{Browser, Form, PASSWORD};
pub use client::{Agent, Reply, merged, with_files};
pub use database::{Backend, Database};
pub use phone::{Line, sign};
pub use post::{Letter, Mailbox, Mood, Visitor};
pub use records::text;
pub use serde_json::{Value, json};
pub use settlemate_simulator::{Effect, Fault};
pub use world::{ADMIN_KEY, VOICE_SECRET, WEBHOOK_SECRET, World, listen};

/// A number from the environment, for a longer run than the usual one.
pub fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// Runs each `async fn(&mut World)` on both databases, and then checks that the books agree with themselves and with
/// the simulator's.
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {
        on_both_databases!(@one sqlite, Sqlite, $($test),+);
        on_both_databases!(@one postgres, Postgres, $($test),+);
    };
    (@one $module:ident, $backend:ident, $($test:ident),+) => {
        mod $module {
            $(
                #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
                async fn $test() {
                    let mut world = $crate::support::World::on($crate::support::Backend::$backend).await;
                    Box::pin(super::$test(&mut world)).await;
                    world.finish().await;
                }
            )+
        }
    };
}
