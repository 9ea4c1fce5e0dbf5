//! Asking before a change. It is rehearsed first, so that no one is asked about what cannot be done, and so that the
//! question has the engine's warnings.

use std::ops::ControlFlow;
use std::pin::Pin;

use settlemate_domain::fields::Arguments;
use settlemate_engine::{Actor, Engine, Result};

use super::Input;
use crate::Values;
use crate::forms::{CONFIRMED, Confirmation, Outcome};

/// A call on the engine that [`Engine::rehearse`] can undo.
pub type Change<T> =
    for<'a> fn(&'a Engine, &'a Actor, &'a Arguments) -> Pin<Box<dyn Future<Output = Result<T>> + Send + 'a>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ask {
    Always,
    IfWarned,
    Never,
}

impl Ask {
    pub fn only_if(is_needed: bool) -> Self {
        if is_needed { Self::Always } else { Self::Never }
    }
}

/// The result of one of the engine's methods, or of a [`Change`]. Until that is agreed to, it returns the question.
macro_rules! agreed {
    ($input:ident, $method:ident, $ask:expr, $question:expr) => {
        agreed!($input, |engine, actor, arguments| Box::pin(engine.$method(actor, arguments)), $ask, $question)
    };
    ($input:ident, $change:expr, $ask:expr, $question:expr) => {
        match $input.once_agreed($change, $ask, $question).await? {
            std::ops::ControlFlow::Break(question) => return Ok(question),
            std::ops::ControlFlow::Continue(result) => result,
        }
    };
}
pub(super) use agreed;

impl Input {
    pub async fn once_agreed<T>(
        &self,
        change: Change<T>,
        ask: Ask,
        question: impl Future<Output = Result<Confirmation>>,
    ) -> Result<ControlFlow<Outcome, T>> {
        let rehearsal =
            self.engine().rehearse(|engine| async move { change(&engine, self.actor(), &self.arguments).await });
        let question = match ask {
            _ if self.is_read_only() => None,
            Ask::Never => None,
            Ask::Always => Some((question.await?, rehearsal.await?)),
            Ask::IfWarned => match rehearsal.await? {
                warnings if warnings.is_empty() => None,
                warnings => Some((question.await?, warnings)),
            },
        };
        match question.map(|(question, warnings)| Confirmation { warnings, ..question }) {
            Some(question) if !question.is_answered_by(self.values.get(CONFIRMED)) => {
                Ok(ControlFlow::Break(Outcome::Confirm(question)))
            }
            _ => Ok(ControlFlow::Continue(change(self.engine(), self.actor(), &self.arguments).await?)),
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
