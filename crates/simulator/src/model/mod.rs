//! The records that the simulator keeps. They are written to the state file, so a field or a variant that is renamed
//! here needs a `serde` attribute that keeps its old name.

pub mod elevenlabs;
pub mod pinch;
pub mod twilio;
pub mod xero;

use rand::distr::{Alphanumeric, SampleString};

/// A random id, such as `pmt_Xq3…`.
pub fn new_id(prefix: &str) -> String {
    let mut id = format!("{prefix}_");
    Alphanumeric.append_string(&mut rand::rng(), &mut id, 14);
    id
}
