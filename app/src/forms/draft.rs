//! Unsaved typing. A page is drawn afresh when another of its forms is sent or its query changes, so each form keeps a
//! draft of itself, and fills its new fields from that.

use leptos::prelude::*;
use leptos::web_sys::HtmlFormElement;

use super::{Command, IDEMPOTENCY_KEY, SECRET_FIELDS, shown};
use crate::{Values, browser};

/// Tells one form from another: by its page, and by the hidden fields that name its command and its record.
#[derive(Clone, PartialEq, Eq)]
struct FormId {
    path: String,
    hidden: Values,
}

#[derive(Clone)]
pub struct Draft {
    id: FormId,
    /// What the fields held when they were drawn.
    drawn: Values,
    typed: Values,
}

impl Draft {
    /// The draft of a form that has just been drawn.
    pub fn new(path: String, form: &HtmlFormElement) -> Self {
        let mut hidden = browser::hidden_values(form);
        hidden.0.retain(|(name, _)| name != IDEMPOTENCY_KEY && !name.starts_with(&shown("")));
        let drawn = browser::default_values(form).without(SECRET_FIELDS);
        Self { id: FormId { path, hidden }, typed: drawn.clone(), drawn }
    }
}

/// The drafts of the forms on the page that is showing.
#[derive(Clone, Copy, Default)]
pub struct Drafts(StoredValue<Vec<Draft>>);

impl Drafts {
    pub fn keep(self, draft: &Draft, typed: &Values) {
        self.0.update_value(|drafts| {
            drafts.retain(|kept| kept.id != draft.id);
            drafts.push(Draft { typed: typed.without(SECRET_FIELDS), ..draft.clone() });
        });
    }

    /// Puts back what was changed in this form before it was drawn again. Boxes that are now drawn with other ticks,
    /// as by another preset, keep those.
    pub fn restore(self, new: &Draft, form: &HtmlFormElement) {
        let Some(old) = self.0.with_value(|drafts| drafts.iter().find(|kept| kept.id == new.id).cloned()) else {
            return;
        };
        browser::fill(form, &old.typed, &|name: &str, is_tick: bool| {
            let is_same = |other: &Values| old.drawn.all(name).eq(other.all(name));
            !is_same(&old.typed) && (!is_tick || is_same(&new.drawn))
        });
    }

    /// Forgets the drafts that `done`, which has just succeeded, has saved or replaced.
    pub fn forget(self, done: Command) {
        self.0.update_value(|drafts| drafts.retain(|draft| Command::of(&draft.id.hidden) != Some(done.form())));
    }

    pub fn forget_other_pages(self, path: &str) {
        self.0.update_value(|drafts| drafts.retain(|draft| draft.id.path == path));
    }
}
