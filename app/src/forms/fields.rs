//! Form fields. Each shows its own error beside it, and starts with what was last sent, if anything was.

use std::borrow::Cow;

use leptos::prelude::*;

use super::form::{FormScope, form_scope};
use super::{Command, Outcome, SECRET_FIELDS};
use crate::app_state::app_state;
use crate::format::escaped;

/// What is typed into a [`Field`], which chooses the phone's keyboard and what the browser may fill in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Entry {
    #[default]
    Text,
    Dollars,
    Digits,
    Date,
    Email,
    Phone,
    Username,
    Password,
    NewPassword,
    OneTimeCode,
}

impl Entry {
    /// `type`, `inputmode` and `autocomplete`.
    fn attributes(self) -> (&'static str, Option<&'static str>, &'static str) {
        match self {
            Self::Text => ("text", None, "off"),
            Self::Dollars => ("text", Some("decimal"), "off"),
            Self::Digits => ("text", Some("numeric"), "off"),
            Self::Date => ("date", None, "off"),
            Self::Email => ("email", None, "off"),
            Self::Phone => ("tel", None, "off"),
            Self::Username => ("email", None, "username"),
            Self::Password => ("password", None, "current-password"),
            Self::OneTimeCode => ("text", None, "one-time-code"),
            Self::NewPassword => ("password", None, "new-password"),
        }
    }
}

pub struct Choice {
    value: String,
    label: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into() }
    }

    pub fn list(pairs: &[(&str, &str)]) -> Vec<Self> {
        pairs.iter().map(|(value, label)| Self::new(*value, *label)).collect()
    }
}

/// What every kind of field shares: the ids and markup that tie an input to its label, hint and error.
#[derive(Clone, Copy)]
struct Control {
    scope: FormScope,
    name: &'static str,
    issue: Memo<Option<String>>,
}

impl Control {
    fn named(name: &'static str) -> Self {
        let (app_state, scope) = (app_state(), form_scope());
        let issue = Memo::new(move |_| {
            app_state.sent(scope.command?, |sent| match &sent.outcome {
                Outcome::Refused { issues, .. } => issues.all(name).next().map(str::to_owned),
                _ => None,
            })
        });
        Self { scope, name, issue }
    }

    fn id(self) -> String {
        format!("{}-{}", self.scope.command.map_or("query", |command| command.as_str()), self.name)
    }

    fn notes_id(self) -> String {
        self.id() + "-notes"
    }

    fn invalid(self) -> impl Fn() -> Option<&'static str> {
        move || self.issue.with(Option::is_some).then_some("true")
    }

    /// In an edit form, a hidden field with the value first shown, so that only what the person changed is saved.
    fn as_shown(self, value: String) -> impl IntoView {
        let name = super::shown(self.name);
        let first = untrack(|| self.scope.sent()).map_or(value, |sent| sent.get(&name).to_owned());
        self.scope.command.is_some_and(Command::edits).then(|| view! { <input type="hidden" name=name value=first /> })
    }

    fn starting(self, value: String) -> String {
        untrack(|| self.scope.sent()).map_or(value, |sent| sent.get(self.name).to_owned())
    }

    fn notes(self, hint: Option<String>) -> impl IntoView {
        view! {
            <div id=self.notes_id()>
                {move || self.issue.get().map(|issue| view! { <p class="field-issue">{issue}</p> })}
                {hint.map(|hint| view! { <p class="field-hint">{hint}</p> })}
            </div>
        }
    }

    fn labelled(
        self,
        label: Cow<'static, str>,
        optional: bool,
        hint: Option<String>,
        control: AnyView,
    ) -> impl IntoView {
        view! {
            <div class="min-w-0">
                <label class="field-label" for=self.id()>
                    {label}
                    {optional.then(|| view! { <span class="font-normal text-muted">" (optional)"</span> })}
                </label>
                {control}
                {self.notes(hint)}
            </div>
        }
    }
}

#[component]
pub fn Field(
    name: &'static str,
    label: &'static str,
    #[prop(optional)] entry: Entry,
    #[prop(optional, into)] value: String,
    #[prop(optional, into)] hint: Option<String>,
    #[prop(optional)] optional: bool,
    #[prop(optional)] placeholder: Option<&'static str>,
) -> impl IntoView {
    let control = Control::named(name);
    let shown = control.as_shown(value.clone());
    let (kind, keyboard, autocomplete) = entry.attributes();
    let was_dropped = SECRET_FIELDS.contains(&name) && untrack(|| control.scope.sent()).is_some();
    let input = view! {
        <div class="relative">
            {(entry == Entry::Dollars).then(|| view! { <span class="input-prefix" aria-hidden="true">"$"</span> })}
            <input
                class=if entry == Entry::Dollars { "input pl-7 tabular-nums" } else { "input" }
                id=control.id()
                name=name
                type=kind
                inputmode=keyboard
                autocomplete=autocomplete
                placeholder=if was_dropped { Some("For safety, type this again") } else { placeholder }
                value=control.starting(value)
                aria-invalid=control.invalid()
                aria-describedby=control.notes_id()
            />
        </div>
    };
    (control.labelled(label.into(), optional, hint, input.into_any()), shown)
}

#[component]
pub fn TextArea(
    name: &'static str,
    label: &'static str,
    rows: u8,
    value: String,
    #[prop(into)] hint: String,
) -> impl IntoView {
    let control = Control::named(name);
    let shown = control.as_shown(value.clone());
    // Leptos writes the children of a `<textarea>` unescaped.
    let text = escaped(&control.starting(value));
    let area = view! {
        <textarea
            class="input h-auto py-2 sm:h-auto"
            id=control.id()
            name=name
            rows=rows
            aria-invalid=control.invalid()
            aria-describedby=control.notes_id()
            inner_html=text
        ></textarea>
    };
    (control.labelled(label.into(), false, Some(hint), area.into_any()), shown)
}

/// A file input, which also accepts a dropped file.
#[component]
pub fn FileField(
    name: &'static str,
    label: &'static str,
    /// File endings, such as `.csv,.tsv`.
    accept: &'static str,
    #[prop(optional, into)] hint: Option<String>,
    #[prop(optional)] optional: bool,
) -> impl IntoView {
    let control = Control::named(name);
    let input = view! {
        <input
            class="drop"
            id=control.id()
            name=name
            type="file"
            accept=accept
            required=!optional
            aria-invalid=control.invalid()
            aria-describedby=control.notes_id()
        />
    };
    control.labelled(label.into(), optional, hint, input.into_any())
}

#[component]
pub fn Select(
    name: &'static str,
    #[prop(into)] label: Cow<'static, str>,
    choices: Vec<Choice>,
    #[prop(optional, into)] value: String,
    #[prop(optional_no_strip)] hint: Option<String>,
    #[prop(optional)] optional: bool,
) -> impl IntoView {
    let control = Control::named(name);
    let shown = control.as_shown(value.clone());
    let chosen = control.starting(value);
    let option = |Choice { value, label }: Choice| {
        let is_chosen = value == chosen;
        view! { <option value=value selected=is_chosen>{label}</option> }
    };
    let options = choices.into_iter().map(option).collect_view();
    let select = view! {
        <select
            class="input"
            id=control.id()
            name=name
            aria-invalid=control.invalid()
            aria-describedby=control.notes_id()
        >
            {options}
        </select>
    };
    (control.labelled(label, optional, hint, select.into_any()), shown)
}

/// Tick boxes that share a name.
#[component]
pub fn Ticks(name: &'static str, label: &'static str, choices: Vec<Choice>, ticked: Vec<String>) -> impl IntoView {
    let control = Control::named(name);
    let shown = control.as_shown(ticked.join(","));
    let ticked = untrack(|| control.scope.sent()).map_or(ticked, |sent| sent.all(name).map(str::to_owned).collect());
    let tick = |Choice { value, label }: Choice| {
        let is_ticked = ticked.contains(&value);
        view! {
            <label class="tick">
                <input type="checkbox" name=name value=value checked=is_ticked />
                <span>{label}</span>
            </label>
        }
    };
    let ticks = choices.into_iter().map(tick).collect_view();
    view! {
        <fieldset class="min-w-0" aria-describedby=control.notes_id()>
            <legend class="field-label">{label}</legend>
            <div class="grid gap-x-4 sm:grid-cols-2">{ticks}</div>
            {control.notes(None)}
            {shown}
        </fieldset>
    }
}

/// Radio buttons, with none chosen at first.
#[component]
pub fn Radios(
    name: &'static str,
    label: &'static str,
    choices: Vec<Choice>,
    #[prop(into)] hint: String,
) -> impl IntoView {
    let control = Control::named(name);
    let chosen = control.starting(String::new());
    let radio = |Choice { value, label }: Choice| {
        let is_chosen = value == chosen;
        view! {
            <label class="tick">
                <input type="radio" name=name value=value checked=is_chosen aria-invalid=control.invalid() />
                <span>{label}</span>
            </label>
        }
    };
    let radios = choices.into_iter().map(radio).collect_view();
    view! {
        <fieldset class="min-w-0" aria-describedby=control.notes_id()>
            <legend class="field-label">{label}</legend>
            {radios}
            {control.notes(Some(hint))}
        </fieldset>
    }
}

/// A hidden field. Once the form has been sent it keeps the value that the server sent back, so that an idempotency key
/// lasts as long as its form.
#[component]
pub fn Hidden(name: &'static str, #[prop(into)] value: String) -> impl IntoView {
    let scope = form_scope();
    let current = move || scope.sent().map_or_else(|| value.clone(), |sent| sent.get(name).to_owned());
    view! { <input type="hidden" name=name value=current /> }
}
