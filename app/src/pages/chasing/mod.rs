//! Chasing: the autopilot, approvals, the outbox and its templates, and how one customer is chased.

mod approvals;
mod autopilot;
mod customer;
mod messages;
mod settings;
mod templates;

pub use approvals::Approvals;
pub use autopilot::Autopilot;
pub use customer::{ChaseCard, Chased, CustomerChasing};
use leptos::prelude::*;
pub use messages::Messages;
pub use templates::Templates;

use crate::components::SectionTabs;

#[component]
pub fn ChasingTabs() -> impl IntoView {
    const PAGES: &[(&str, &str)] = &[
        ("/chasing", "Autopilot"),
        ("/chasing/approvals", "Approvals"),
        ("/chasing/messages", "Messages"),
        ("/chasing/templates", "Templates"),
        ("/calls", "Calls"),
    ];
    view! { <SectionTabs label="Chasing" pages=PAGES /> }
}
