//! Hints to Linux's scheduler for the writer, which takes turns with the thread that sqlx runs SQLite on.
//!
//! Left alone, each turn wakes a sleeping core, which on a virtual machine costs several times what the statement
//! does. Neither hint is needed for correctness, so a refusal is ignored.

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
use thread_priority::{
    NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy, set_thread_priority_and_policy, thread_native_id,
};

/// Keeps this thread, and those that it goes on to start, on the core that it is on now.
pub fn stay_on_this_core() {
    let mut core = CpuSet::new();
    core.set(sched_getcpu());
    let _ = sched_setaffinity(None, &core);
}

/// Lets the thread that wakes this one finish first, so that SQLite is not interrupted for every row it sends.
pub fn wait_for_turn_when_woken() {
    let policy = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Batch);
    let _ = set_thread_priority_and_policy(thread_native_id(), ThreadPriority::Os(Default::default()), policy);
}
