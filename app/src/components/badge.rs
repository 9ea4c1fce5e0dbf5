//! Status badges: a word or two, in a colour that marks it as good, bad or in between.

use leptos::prelude::*;
use settlemate_domain::books::PaymentState;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Accent,
    Good,
    Warning,
    Bad,
}

impl Tone {
    /// The CSS classes `base`, plus the class that gives this tone's colours.
    pub fn on(self, base: &str) -> String {
        let tone = match self {
            Self::Plain => "tone-plain",
            Self::Accent => "tone-accent",
            Self::Good => "tone-good",
            Self::Warning => "tone-warning",
            Self::Bad => "tone-bad",
        };
        format!("{base} {tone}")
    }
}

#[component]
pub fn Badge(look: (Tone, &'static str)) -> impl IntoView {
    view! { <span class=look.0.on("badge")>{look.1}</span> }
}

pub fn payment_look(state: PaymentState) -> (Tone, &'static str) {
    match state {
        PaymentState::Held => (Tone::Warning, "Being sent"),
        PaymentState::Unknown => (Tone::Warning, "Not confirmed"),
        PaymentState::Scheduled => (Tone::Accent, "Scheduled"),
        PaymentState::Processing => (Tone::Accent, "With the bank"),
        PaymentState::Approved => (Tone::Good, "Cleared"),
        PaymentState::Settled => (Tone::Good, "Paid out"),
        PaymentState::Dishonoured => (Tone::Bad, "Dishonoured"),
        PaymentState::Cancelled => (Tone::Plain, "Cancelled"),
    }
}
