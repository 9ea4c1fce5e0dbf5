//! Asking before a change. It gets a dry run first, so that no one is asked about what cannot be done, and so that the
//! question has the engine's warnings.

use std::ops::ControlFlow;

use settlemate_engine::{Area, Operation, Result};

use super::input::Input;
use crate::Values;
use crate::forms::{CONFIRMED, Confirmation, Outcome};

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

/// An operation's output. Until the operation is agreed to, it returns the question.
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
    pub async fn once_agreed<Op: Operation<Area: Area>>(
        &self,
        when: ConfirmWhen,
        question: impl Future<Output = Result<Confirmation>>,
    ) -> Result<ControlFlow<Outcome, Op::Output>> {
        let json = self.json::<Op>();
        let dry_run = self.engine().dry_run::<Op>(self.actor(), &json);
        let question = match when {
            _ if self.is_read_only() => None,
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

/// A question before something is stopped or removed.
pub fn warning(question: &str, facts: &[(&str, &str)], consequence: &str, button: &str) -> Confirmation {
    Confirmation { is_destructive: true, ..confirmation(question, facts, consequence, button) }
}
