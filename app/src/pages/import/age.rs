//! How old the books are. Once they are stale, agents cannot debit what was imported.

use jiff::civil::Date;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::calendar::{days_between, long_date};
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;

use super::PATH;
use crate::app_state::app_state;
use crate::components::{Callout, FormLink, Tone};
use crate::format::XERO_PATH;
use crate::forms::{ActionButton, Command};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BooksAge {
    today: Date,
    /// The day that the books are right for. `None` if no imported file has shown one.
    as_at: Option<Date>,
    pub is_stale: bool,
    pub is_linked: bool,
}

impl BooksAge {
    /// `None` if nothing has been imported or linked.
    #[cfg(feature = "ssr")]
    pub async fn load(caller: &crate::server::Caller) -> settlemate_engine::Result<Option<Self>> {
        let (engine, actor, moment) = (&caller.engine, &caller.actor, caller.moment);
        let as_at = match caller.business.imported_at.filter(|_| caller.business.is_linked) {
            Some(at) => Some(caller.zone()?.to_datetime(at).date()),
            None => engine.books.books_as_at(actor).await?,
        };
        let (is_stale, is_linked) = (!caller.business.has_fresh_books(moment.now), caller.business.is_linked);
        let age = Self { today: moment.today, as_at, is_stale, is_linked };
        Ok((as_at.is_some() || is_linked || engine.books.has_imported(actor).await?).then_some(age))
    }

    pub fn in_words(self) -> String {
        match self.as_at.map(|as_at| (as_at, days_between(as_at, self.today))) {
            None if self.is_linked => "No payment has been entered in Xero lately.".to_owned(),
            None => "No file has shown what day the books are right for.".to_owned(),
            Some((_, ..=0)) => "The books are as at today.".to_owned(),
            Some((as_at, days)) => format!("The books are as at {}, {} ago.", long_date(as_at), counted(days, "day")),
        }
    }

    /// Where newer books come from, and the words of a link to there.
    fn source(self) -> (&'static str, &'static str) {
        if self.is_linked { (XERO_PATH, "See the link to Xero") } else { (PATH, "Import again") }
    }

    /// A warning that the books are stale, or `None` while they are fresh.
    pub fn warning(self) -> Option<AnyView> {
        self.is_stale.then(|| {
            let (debts, remedy) = match self.is_linked {
                true => ("Xero's invoices", "it can be read and its bank lines are reconciled, or you say"),
                false => ("imported debts", "you import again, or say"),
            };
            let text = format!(
                "{} Customers may have paid since, so agents cannot debit {debts} until {remedy} that the books are still right.",
                self.in_words()
            );
            let (href, label) = self.source();
            let import = (app_state().path.get_untracked() != href)
                .then(|| view! { <FormLink role=Role::Bookkeeper href=href label=label class="button button-small" /> });
            view! {
                <Callout tone=Tone::Warning text=text>
                    <div class="flex flex-wrap gap-2">
                        {import}
                        <ActionButton command=Command::ConfirmBooks label="They are still right" />
                    </div>
                </Callout>
            }
            .into_any()
        })
    }

    pub fn notice(self) -> AnyView {
        self.warning().unwrap_or_else(|| {
            let (age, (href, label)) = (self.in_words(), self.source());
            view! { <p class="text-muted">{age}" "<FormLink role=Role::Bookkeeper href=href label=label class="link underline" /></p> }
                .into_any()
        })
    }
}
