//! The form that commits an import, with the decisions that only the owner can make.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::ledger::Question;

use crate::Values;
use crate::format::number;
use crate::forms::names::{ASKED, KEEP, STEP, Step, TODAY};
use crate::forms::{Choice, Command, Form, Questions, Radios, Ticks};

#[derive(Clone, Serialize, Deserialize)]
pub struct Decisions {
    seal: String,
    query: Values,
    asks_if_current: bool,
    has_held: bool,
    /// Whether the file is a whole report, so that invoices which it leaves out are closed.
    closes: bool,
    questions: Vec<Question>,
    /// How many more question lines there are than this form shows.
    unasked: i64,
}

impl Decisions {
    #[cfg(feature = "ssr")]
    pub fn of(summary: &settlemate_engine::books::import::Summary, query: Values) -> Self {
        Self {
            seal: summary.seal(),
            query,
            asks_if_current: summary.asks_if_current,
            has_held: summary.tally(settlemate_engine::books::import::List::Held).count > 0,
            closes: summary.closes,
            questions: Question::group(&summary.questions),
            unasked: summary.question_count - i64::try_from(summary.questions.len()).unwrap_or_default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.asks_if_current && !self.closes && self.questions.is_empty()
    }

    pub fn form(self, id: String) -> AnyView {
        let Self { seal, query, asks_if_current, has_held, closes, questions, unasked } = self;
        let today = move || {
            let yes = if has_held { "Yes, so apply what is held back" } else { "Yes, it was exported today" };
            let choices = Choice::list(&[("true", yes), ("false", "No, or I am not sure")]);
            let hint =
                "The file does not say. Agents can debit imported debts only while the books are under a week old.";
            view! {
                <input type="hidden" name=ASKED value=TODAY />
                <div class="well"><Radios name=TODAY label="Was this file exported today?" choices=choices hint=hint /></div>
            }
        };
        let keep = || {
            let choices = Choice::list(&[("true", "Keep them owing instead")]);
            view! { <Ticks name=KEEP label="Invoices that the report no longer lists will be closed" choices=choices ticked=Vec::new() /> }
        };
        let afterwards = (!questions.is_empty()).then(|| {
            let more = if unasked > 0 { format!(" So do {} more lines.", number(unasked)) } else { String::new() };
            let text =
                format!("A line that you are not sure of waits under Books, and its amount is not collected.{more}");
            view! { <p class="mt-3 text-small text-muted">{text}</p> }
        });
        view! {
            <Form command=Command::Import button="Import">
                <input type="hidden" name=STEP value=Step::Commit.as_str() />
                <input type="hidden" name="importId" value=id />
                <input type="hidden" name="seal" value=seal />
                {asks_if_current.then(today)}
                {closes.then(keep)}
                <Questions questions=questions query=query />
                {afterwards}
            </Form>
        }
        .into_any()
    }
}
