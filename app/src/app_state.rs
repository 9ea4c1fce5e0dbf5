//! [`AppState`], which every page shares: who is signed in, and the outcome of the last form that they sent.

use leptos::prelude::*;
use leptos::server::SharedValue;
use leptos::task::spawn_local;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate};
use serde::{Deserialize, Serialize};
use settlemate_domain::business::Mode;
use settlemate_domain::user::Role;

use crate::forms::{Command, Drafts, Outcome, Submission, submit};
use crate::viewer::Viewer;
use crate::{Problem, Values, browser};

/// How long a command's buttons stay disabled after it succeeds: longer than the gap in a slow double tap.
const COOLDOWN: std::time::Duration = std::time::Duration::from_millis(900);

/// What the server knows before it draws a page, and hands on to the browser.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct InitialState {
    pub mode: Option<Mode>,
    pub viewer: Option<Viewer>,
    /// The success message of the form that redirected to this page.
    pub notice: Option<String>,
    /// The form that was posted to this page, by a browser that has no WASM yet.
    pub submission: Option<Submission>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Notice {
    /// The path of the page that shows the notice.
    pub path: String,
    pub is_good: bool,
    pub text: String,
}

/// The state that every page shares. Get it with [`app_state`].
#[derive(Clone, Copy)]
pub struct AppState {
    pub mode: Option<Mode>,
    pub viewer: RwSignal<Option<Viewer>>,
    pub notice: RwSignal<Option<Notice>>,
    pub submission: RwSignal<Option<Submission>>,
    /// The forms that are waiting for their answers.
    sending: RwSignal<Vec<Values>>,
    pub is_sending: Signal<bool>,
    /// The command that has just succeeded. Its buttons are disabled briefly, since another row's button may have moved
    /// under the same finger.
    pub cooldown: RwSignal<Option<Command>>,
    pub is_loading: RwSignal<bool>,
    /// Counts the changes made from the page that is showing, which then loads again.
    pub changes: RwSignal<u32>,
    pub path: Memo<String>,
    pub(crate) drafts: Drafts,
    navigate: Callback<(String, NavigateOptions)>,
}

pub fn app_state() -> AppState {
    expect_context()
}

fn refusal_notice(path: String, outcome: &Outcome) -> Option<Notice> {
    let Outcome::Refused { problem, .. } = outcome else { return None };
    Some(Notice { path, is_good: false, text: problem.message.clone() })
}

impl AppState {
    pub fn provide() {
        let initial: InitialState = SharedValue::new(|| use_context::<InitialState>().unwrap_or_default()).into_inner();
        let (location, navigate) = (use_location(), use_navigate());
        let path = location.pathname.get_untracked();
        let refusal = initial.submission.as_ref().and_then(|sent| refusal_notice(path.clone(), &sent.outcome));
        let sending: RwSignal<Vec<Values>> = RwSignal::new(Vec::new());
        let app_state = Self {
            mode: initial.mode,
            viewer: RwSignal::new(initial.viewer),
            notice: RwSignal::new(refusal.or(initial.notice.map(|text| Notice { path, is_good: true, text }))),
            submission: RwSignal::new(initial.submission),
            sending,
            is_sending: Signal::derive(move || sending.with(|forms| !forms.is_empty())),
            cooldown: RwSignal::new(None),
            is_loading: RwSignal::new(false),
            changes: RwSignal::new(0),
            path: location.pathname,
            drafts: Drafts::default(),
            navigate: Callback::new(move |(to, options): (String, NavigateOptions)| navigate(&to, options)),
        };
        provide_context(app_state);
        let address = move || (location.pathname.get(), location.search.get());
        Effect::watch(address, move |(path, _), before, _| app_state.moved(path, before.map(|(path, _)| path)), false);
    }

    fn moved(self, path: &String, before: Option<&String>) {
        self.submission.set(None);
        if self.notice.with_untracked(|notice| notice.as_ref().is_some_and(|notice| notice.path != *path)) {
            self.notice.set(None);
        }
        if before != Some(path) {
            self.drafts.forget_other_pages(path);
            browser::focus("#top");
        }
    }

    pub fn go_to(self, address: String) {
        self.navigate.run((address, NavigateOptions::default()));
    }

    /// Shows this page with another query, without scrolling.
    pub fn set_query(self, query: &Values) {
        let options = NavigateOptions { scroll: false, ..NavigateOptions::default() };
        self.navigate.run((query.link(&self.path.get_untracked()), options));
    }

    /// Whether the person has at least this role here.
    pub fn has_role(self, role: Role) -> bool {
        self.viewer.with_untracked(|viewer| viewer.as_ref().map_or(Role::Viewer, |viewer| viewer.role)) >= role
    }

    pub fn may(self, command: Command) -> bool {
        self.has_role(command.least_role())
    }

    /// The business that this page was drawn for.
    pub fn business_id(self) -> Option<String> {
        self.viewer.with_untracked(|viewer| viewer.as_ref().map(|viewer| viewer.business_id.to_string()))
    }

    /// Reads the last submission, if it was of `command`.
    pub fn sent<T>(self, command: Command, read: impl FnOnce(&Submission) -> Option<T>) -> Option<T> {
        self.submission
            .with(|sent| sent.as_ref().filter(|sent| Command::of(&sent.values) == Some(command)).and_then(read))
    }

    /// Closes the confirmation dialog, and keeps what was typed.
    pub fn back_out(self) {
        self.submission.update(|sent| sent.iter_mut().for_each(|sent| sent.outcome = Outcome::Withdrawn));
    }

    /// Submits a form, unless the same values are already being sent. Any other form goes at once, since it may be the
    /// one that stops agents.
    pub fn send(self, values: Values) {
        if self.sending.with_untracked(|forms| forms.contains(&values)) {
            return;
        }
        self.sending.update(|forms| forms.push(values.clone()));
        self.notice.set(None);
        spawn_local(async move {
            match submit(values.clone()).await {
                Ok((submission, viewer)) => self.receive(&values, submission, viewer),
                // The session has ended. On a reload, the server redirects to the sign-in page, and then back here.
                Err(Problem { status: 401, .. }) => drop(window().location().reload()),
                Err(problem) => self.receive(&values, unanswered(values.clone(), problem), None),
            }
        });
    }

    fn receive(self, sent: &Values, submission: Submission, viewer: Option<Viewer>) {
        let here = self.path.get_untracked();
        if let Outcome::Done { to: Some(to), .. } = &submission.outcome
            && Command::of(&submission.values).is_some_and(Command::changes_viewer)
        {
            // A fresh page, so that nothing of one person's is left in memory for the next.
            let _ = window().location().set_href(to);
            return;
        }
        // Another tab may have chosen another business, whose name must not go above this page.
        if viewer.as_ref().is_some_and(|viewer| self.business_id().as_deref() == Some(&*viewer.business_id)) {
            self.viewer.set(viewer);
        }
        self.sending.update(|forms| forms.retain(|form| form != sent));
        if let Outcome::Done { notice, to } = submission.outcome {
            self.submission.set(None);
            if let Some(command) = Command::of(sent) {
                self.drafts.forget(command);
            }
            self.cooldown.set(Command::of(sent));
            set_timeout(move || self.cooldown.set(None), COOLDOWN);
            let path = to.unwrap_or_else(|| here.clone());
            let has_notice = !notice.is_empty();
            self.notice.set(Some(Notice { path: path.clone(), is_good: true, text: notice }));
            if path == here {
                self.changes.update(|changes| *changes += 1);
                if has_notice {
                    browser::focus("#notice");
                }
            } else {
                self.go_to(path);
            }
            return;
        }
        if let Outcome::Refused { issues, .. } = &submission.outcome {
            browser::focus(if issues.0.is_empty() { "#notice" } else { "[aria-invalid=true]" });
        }
        self.notice.set(refusal_notice(here, &submission.outcome));
        self.submission.set(Some(submission));
    }
}

/// The outcome to show when `submit` itself fails. A lost reply is not reported as a plain failure, because the request
/// may have been carried out.
fn unanswered(values: Values, mut problem: Problem) -> Submission {
    if problem.status >= 500 {
        problem.message += " It is not known whether that went through.";
        if !values.get(crate::forms::IDEMPOTENCY_KEY).is_empty() {
            problem.message += " It is safe to send this form again: it cannot be acted on twice.";
        }
    }
    Submission { values, outcome: Outcome::Refused { problem, issues: Values::default() } }
}
