//! The steps of an import.

use settlemate_engine::Result;

use super::{Input, done};
use crate::forms::Outcome;

pub async fn perform(_input: Input) -> Result<Outcome> {
    done("")
}
