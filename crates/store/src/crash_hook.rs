//! Lets a test end the writer at a commit, as a crash would. Only [`crate::Store::open_with_crash_hook`] takes one.

use std::sync::Arc;

/// Where in a commit the writer can be made to crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommitPoint {
    /// The work is done, and none of it will be kept.
    Before,
    /// It is on disk, and no caller will hear of it.
    After,
}

/// Asked at each point. Once it says true, the store writes nothing more.
pub type CrashHook = Arc<dyn Fn(CommitPoint) -> bool + Send + Sync>;
