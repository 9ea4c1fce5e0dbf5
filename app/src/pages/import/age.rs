//! How old the books are. Once they are stale, agents cannot debit what was imported.

use jiff::civil::Date;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use settlemate_domain::calendar::{days_between, long_date};
use settlemate_domain::words::counted;

use super::PATH;
use crate::app_state::app_state;
use crate::components::{Callout, OwnerLink, Tone};
use crate::forms::{ActionButton, Command};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BooksAge {
    today: Date,
    /// The day that the books are right for. `None` if no imported file has shown one.
    as_at: Option<Date>,
    pub is_stale: bool,
}

impl BooksAge {
    /// `None` if nothing has been imported.
    #[cfg(feature = "ssr")]
    pub async fn load(caller: &crate::server::Caller) -> settlemate_engine::Result<Option<Self>> {
        let (engine, actor, moment) = (&caller.engine, &caller.actor, caller.moment);
        let as_at = engine.books.books_as_at(actor).await?;
        let age = Self { today: moment.today, as_at, is_stale: !caller.business.has_fresh_books(moment.now) };
        Ok((as_at.is_some() || engine.books.has_imported(actor).await?).then_some(age))
    }

    pub fn in_words(self) -> String {
        match self.as_at.map(|as_at| (as_at, days_between(as_at, self.today))) {
            None => "No file has shown what day the books are right for.".to_owned(),
            Some((_, ..=0)) => "The books are as at today.".to_owned(),
            Some((as_at, days)) => format!("The books are as at {}, {} ago.", long_date(as_at), counted(days, "day")),
        }
    }

    /// A warning that the books are stale, or `None` while they are fresh.
    pub fn warning(self) -> Option<AnyView> {
        self.is_stale.then(|| {
            let text = self.in_words()
                + " Customers may have paid since, so agents cannot debit imported debts until you import again, or say \
                   that the books are still right.";
            let import = (app_state().path.get_untracked() != PATH)
                .then(|| view! { <OwnerLink href=PATH label="Import again" class="button button-small" /> });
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
            let age = self.in_words();
            view! { <p class="text-muted">{age}" "<OwnerLink href=PATH label="Import again" class="link underline" /></p> }.into_any()
        })
    }
}
