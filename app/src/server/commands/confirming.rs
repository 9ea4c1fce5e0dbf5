//! Asking for confirmation before an operation. The operation gets a dry run first, so that no one is asked about what
//! cannot be done, and so that the question has the engine's warnings.

use std::ops::ControlFlow;

use settlemate_engine::{Area, Operation, Result};

use super::input::Input;
use crate::Values;
use crate::forms::{CONFIRMED, Confirmation, Outcome};

/// When to ask before running an operation. `IfWarned` asks only if its dry run gives warnings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConfirmWhen {
    Always,
    IfWarned,
    Never,
}

impl ConfirmWhen {
    pub fn only_if(is_needed: bool) -> Self {
        if is_needed { Self::Always } else { Self::Never }
    }
}

/// Runs an operation and gives its output. If it still needs confirming, returns the question from the enclosing
/// function instead.
macro_rules! agreed {
    ($input:ident, $operation:ty, $when:expr, $question:expr) => {
        match $input.once_agreed::<$operation>($when, $question).await? {
            std::ops::ControlFlow::Break(question) => return Ok(question),
            std::ops::ControlFlow::Continue(result) => result,
        }
    };
}
pub(super) use agreed;

impl Input {
    /// Runs `Op`, or breaks with the question if it needs confirming and the form does not carry a matching yes.
    pub async fn once_agreed<Op: Operation<Area: Area>>(
        &self,
        when: ConfirmWhen,
        question: impl Future<Output = Result<Confirmation>>,
    ) -> Result<ControlFlow<Outcome, Op::Output>> {
        let json = self.json::<Op>();
        let dry_run = self.engine().dry_run::<Op>(self.actor(), &json);
        let question = match when {
            _ if self.is_forbidden() => None,
            ConfirmWhen::Never => None,
            ConfirmWhen::Always => Some((question.await?, dry_run.await?)),
            ConfirmWhen::IfWarned => match dry_run.await? {
                warnings if warnings.is_empty() => None,
                warnings => Some((question.await?, warnings)),
            },
        };
        match question.map(|(question, warnings)| Confirmation { warnings, ..question }) {
            Some(question) if !question.is_answered_by(self.values.get(CONFIRMED)) => {
                Ok(ControlFlow::Break(Outcome::Confirm(question)))
            }
            _ => Ok(ControlFlow::Continue(self.run::<Op>().await?)),
        }
    }
}

pub fn confirmation(question: &str, facts: &[(&str, &str)], consequence: &str, button: &str) -> Confirmation {
    Confirmation {
        question: question.to_owned(),
        facts: Values::of(facts),
        warnings: Vec::new(),
        consequence: consequence.to_owned(),
        button: button.to_owned(),
        is_destructive: false,
    }
}

/// A confirmation that is marked as destructive, for when something is stopped or removed.
pub fn warning(question: &str, facts: &[(&str, &str)], consequence: &str, button: &str) -> Confirmation {
    Confirmation { is_destructive: true, ..confirmation(question, facts, consequence, button) }
}
